"""The build itself, on a tiny book with the real configuration."""

import os
import shutil
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest
from jupyter_book.cli.main import main as jupyter_book

from tutor_kit.site import outputs
from tutor_kit.site.contents import contents, pages
from tutor_kit.site.editions import Edition
from tutor_kit.site.preview import rebuild

pytestmark = pytest.mark.slow
ROOT = Path(__file__).parents[2]
FRONT = (ROOT / "book" / "zh" / "lsa.md").read_text("utf-8").split("\n# ")[0]
COUNT_RUNS = "# tutor_kit.display\nwith open('runs', 'a') as file:\n    file.write('x')"


@pytest.fixture
def book(tmp_path, monkeypatch):
    monkeypatch.setenv("TUTOR_RUNTIME_CACHE", os.getenv("TUTOR_RUNTIME_CACHE", f"{ROOT}/.runtime"))
    for name in ("TUTOR_REPOSITORY", "TUTOR_STATIC", "TQDM_DISABLE", "OPENBLAS_NUM_THREADS"):
        monkeypatch.setenv(name, "")  # a build sets these, and they are put back afterwards
    monkeypatch.setenv("TUTOR_CORPUS_CACHE", "")
    monkeypatch.chdir(tmp_path)
    shutil.copy(ROOT / "_config.yml", tmp_path)
    toc = "format: jb-book\nroot: book/zh/index\nchapters:\n  - file: book/zh/page\n"
    (tmp_path / "_toc.yml").write_text(toc)
    (tmp_path / "book" / "zh").mkdir(parents=True)
    (tmp_path / "book" / "zh" / "index.md").write_text("# Index\n")
    return tmp_path


@pytest.fixture
def packages(tmp_path_factory):
    """A copy of the two packages, to edit."""
    root = tmp_path_factory.mktemp("packages")
    for name in ("tutor_core", "tutor_kit"):
        shutil.copytree(ROOT / name, root / name, ignore=shutil.ignore_patterns("__pycache__"))
    return root


def write_page(book, prose="", code=""):
    cell = f"```{{code-cell}} ipython3\n{code}\n```\n" if code else ""
    (book / "book" / "zh" / "page.md").write_text(f"{FRONT}\n# Page\n\n{prose}\n\n{cell}", "utf-8")


def edit(path):
    with path.open("a") as source:
        source.write("# changed\n")


def plain_build():
    jupyter_book(["build", "."], standalone_mode=False)


def test_plain_build_gives_the_chinese_edition_with_no_dead_link(book):
    write_page(book, "$x^2$")
    plain_build()
    html = (book / "_build" / "html" / "book" / "zh" / "page.html").read_text("utf-8")
    assert 'lang="zh-CN"' in html
    assert "<msup>" in html
    assert "binder" not in html
    assert "tutor-twin" not in html


def test_a_pause_within_a_printed_line_does_not_break_it(book):
    code = "import time; from tutor_kit.display import start\nstart('zh')\n"
    write_page(book, code=code + "print(12, end=''); time.sleep(0.5); print(34)")
    plain_build()
    assert ">1234<" in (book / "_build" / "html" / "book" / "zh" / "page.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("prose", "code", "cause"),
    [
        ("[gone](gone.md)", "", "gone.md"),
        ("", "1 / 0", "ZeroDivisionError"),
        ("", "import warnings; warnings.warn('careful')", "stderr"),
        (r"$\nosuchcommand$", "", "nosuchcommand"),
    ],
)
def test_a_fault_stops_even_the_plain_build(book, capsys, prose, code, cause):
    write_page(book, prose, code)
    with pytest.raises(RuntimeError, match="error in building"):
        plain_build()
    assert cause in "".join(capsys.readouterr())


def test_a_preview_runs_cells_again_only_when_what_they_use_changes(book, packages, monkeypatch):
    monkeypatch.setattr(outputs, "Sources", partial(outputs.Sources, packages))
    edition, site = Edition(book, "zh", ["page"]), book / "site"
    edition.configure(runtime={})

    def shown():
        rebuild(edition, site)
        html = (site / "zh" / "page.html").read_text("utf-8")
        return "Second." in html, (book / "book" / "zh" / "runs").read_text()

    write_page(book, "First.", COUNT_RUNS)
    assert shown() == (False, "x")
    write_page(book, "[A fault](gone.md) leaves the last draft. Second.", COUNT_RUNS + "\n1 / 0")
    assert shown() == (False, "xx")
    write_page(book, "Second.", COUNT_RUNS)
    edit(packages / "tutor_kit" / "grading" / "__init__.py")
    assert shown() == (True, "xx")
    edit(packages / "tutor_kit" / "display" / "__init__.py")
    assert shown() == (True, "xxx")


@pytest.mark.parametrize(
    ("changed", "run_again"),
    [
        ("tutor_kit/grading/scoring/pipeline.py", {"teaching"}),
        ("tutor_kit/site/search.py", set()),
        ("tutor_core/__pycache__/language.pyc", set()),
        ("tutor_core/messages/zh/exact.toml", {"lsa", "lab", "teaching"}),
        ("tutor_kit/files/encoding.py", {"lsa", "lab", "teaching"}),
        ("tutor_kit/questions/lsa.toml", {"lsa", "lab", "teaching"}),
    ],
)
def test_an_edit_outdates_the_pages_that_use_it(packages, changed, run_again):
    texts = {n: (ROOT / "book" / "en" / f"{n}.md").read_bytes() for n in ("lsa", "lab", "teaching")}
    before = outputs.Sources(packages)
    (packages / changed).parent.mkdir(exist_ok=True)
    edit(packages / changed)
    after = outputs.Sources(packages)
    found = {n for n, text in texts.items() if before.fingerprint(text) != after.fingerprint(text)}
    assert found == run_again


def test_the_command_keeps_parts_and_sections_in_order_and_links_to_binder(book, monkeypatch):
    (book / "_toc.yml").write_text(
        """
        format: jb-book
        root: book/zh/index
        parts:
          - caption: 上篇 | First
            chapters:
              - file: book/zh/page
                sections:
                  - file: book/zh/a-b.md
                    sections: [{file: book/zh/deep}]
          - chapters: [{file: book/zh/last}]
        """,
        "utf-8",
    )
    for name in ("a-b", "deep", "last"):
        (book / "book" / "zh" / f"{name}.md").write_text(
            f'# T\n\n<span id="{name}-x"></span>\n\nText.\n'
        )
    assert pages(book) == ["index", "page", "a-b", "deep", "last"]
    assert contents(book, "en")["parts"][0]["caption"] == "First"
    write_page(book, "[there](a-b.md#a-b-x)")
    monkeypatch.setenv("TUTOR_REPOSITORY", "https://github.com/owner/name")
    subprocess.run([sys.executable, "-m", "tutor_kit.site", "html", "--lang", "zh"], check=True)
    html = (book / "_build" / "site" / "zh" / "page.html").read_text("utf-8")
    assert all(
        part in html for part in (">上篇<", '"deep.html"', '"last.html"', '"a-b.html#a-b-x"')
    )
    assert "https://mybinder.org/v2/gh/owner/name/main?urlpath=lab/tree/book/zh/page.md" in html
    assert "在 Binder 中运行本页" in html
