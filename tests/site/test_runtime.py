"""Fetching and packing the Python that runs in the page."""

import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace
from zipfile import ZipFile

import pytest
from docutils import nodes

from tutor_kit.site import runtime
from tutor_kit.site.runtime import fetch, install_runtime, libraries
from tutor_kit.site.runtime.pages import point_to_notebook

ROOT = Path(__file__).parents[2]


@pytest.fixture
def outside_ci(monkeypatch):
    monkeypatch.delenv("CI", raising=False)
    monkeypatch.delenv("TUTOR_RUNTIME_CACHE", raising=False)


@pytest.mark.slow
def test_the_runtime_is_small_licensed_and_fetched_once(tmp_path, monkeypatch):
    monkeypatch.delenv("CI", raising=False)
    if not (first := install_runtime(ROOT, tmp_path)):
        pytest.skip("the runtime could not be fetched")
    for kind, unwanted in (("exercises", "sympy"), ("examples", "numpy")):
        assert sum(first["parts"][name] for name in first["needs"][kind]) < 13_000_000
        assert unwanted not in "".join(first["needs"][kind])
    licences = tmp_path / "runtime" / "licences"
    assert "Mozilla Public License" in (licences / "MPL-2.0.txt").read_text("utf-8")
    assert "NumPy Developers" in (licences / "numpy" / "LICENSE.txt").read_text("utf-8")
    notice = (licences / "NOTICE.txt").read_text("utf-8")
    assert all(f"{name}.txt" in notice for name in libraries.LICENCES)
    for name in ("sympy", "mpmath", "temml"):
        assert f"{name}.txt" in notice
        assert "Copyright" in (licences / f"{name}.txt").read_text("utf-8")
    monkeypatch.setenv("PATH", "")
    assert install_runtime(ROOT, tmp_path) == first


def test_without_npm_one_line_says_so_but_ci_stops(tmp_path, monkeypatch, capsys, outside_ci):
    monkeypatch.setenv("PATH", "")
    assert install_runtime(tmp_path, tmp_path / "site") == {}
    (line,) = capsys.readouterr().out.splitlines()
    assert "npm was not found" in line
    monkeypatch.setenv("CI", "true")
    with pytest.raises(SystemExit, match="npm was not found"):
        install_runtime(tmp_path, tmp_path / "site")


def test_a_failed_download_is_explained_and_not_kept(tmp_path, monkeypatch, capsys, outside_ci):
    def refuse(command, **options):
        raise subprocess.CalledProcessError(1, command, stderr=b"warn\nnpm error code EINTEGRITY")

    monkeypatch.setattr(fetch.shutil, "which", str)
    monkeypatch.setattr(fetch.subprocess, "run", refuse)
    assert install_runtime(tmp_path, tmp_path / "site") == {}
    assert "npm failed (npm error code EINTEGRITY)" in capsys.readouterr().out
    assert not [path for path in (tmp_path / ".runtime").iterdir() if path.is_dir()]


def test_everything_is_pinned_by_hash_and_names_no_host():
    lock = (fetch.HERE / "pins" / "package-lock.json").read_text("utf-8")
    assert lock.count('"node_modules/') == lock.count('"integrity": "sha512-') > 0
    assert '"resolved"' not in lock
    assert "--hash=sha256:" in (fetch.HERE / "pins" / "numpy.txt").read_text("utf-8")


def test_without_the_runtime_a_cell_points_to_the_notebook():
    config = SimpleNamespace(tutor_runtime={})
    app = SimpleNamespace(config=config, env=SimpleNamespace(doc2path="a/book/en/{}.md".format))
    page = nodes.section("", nodes.container(classes=["cell", "tag_runnable"]), nodes.container())
    point_to_notebook(app, page, "lda")
    assert len(page) == 3
    assert page[1].astext().startswith("<p ")
    assert "<code>book/en/lda.md</code> in JupyterLab" in page[1].astext()


@pytest.mark.slow
def test_the_packed_checker_needs_numpy_alone(tmp_path):
    (tmp_path / "checker.zip").write_bytes(runtime.own_code(runtime.CHECKER))
    with ZipFile(tmp_path / "checker.zip") as packed:
        packed.extractall(tmp_path)
    script = """
import sys
before = set(sys.modules)
from tutor_kit.exercises import EXERCISES, editor_cell
for name, exercise in EXERCISES.items():
    assert '"correct"' in editor_cell.run(exercise.words()["solution"], name, "zh", len)
loaded = (m for n, m in sys.modules.items() if n not in before and hasattr(m, "__path__"))
packages = {m.__name__.split(".")[0] for m in loaded} - sys.stdlib_module_names
print(editor_cell.__file__, *sorted(packages))
"""
    done = subprocess.run(
        [sys.executable, "-c", script], cwd=tmp_path, capture_output=True, text=True
    )
    assert done.stdout.startswith(str(tmp_path)), done.stderr
    assert done.stdout.endswith("editor_cell.py numpy tutor_core tutor_kit\n")
