"""The pages in a real JupyterLab."""

import json
import shutil
import time
import tomllib

import jupytext
import pytest
from playwright.sync_api import expect

from tests.browser.answering import download, graded
from tests.browser.book import ROOT
from tests.browser.lab import PATIENCE, Lab, serve
from tutor_core import exact
from tutor_kit.display.progress_file import Progress
from tutor_kit.questions import MIXED


@pytest.fixture
def lab(browser, tmp_path):
    """Serve a copy of the Chinese pages, with the files that the wheel gives to Jupyter."""
    shutil.copytree(ROOT / "book" / "zh", tmp_path / "book")
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    shared = project["tool"]["hatch"]["build"]["targets"]["wheel"]["shared-data"]
    for source, target in shared.items():
        shutil.copytree(ROOT / source, tmp_path / "data" / target.removeprefix("share/jupyter/"))
    with serve(tmp_path / "book", tmp_path / "data") as address:
        page = browser.new_page(viewport={"width": 1300, "height": 900})
        yield Lab(page, address)
        page.close()


def test_a_page_starts_folded_slides_and_is_saved_unchanged(lab, tmp_path):
    path = tmp_path / "book" / "index.md"
    picture = "from tutor_kit.display import svd_circle\n\nsvd_circle([[3, 0], [0, 1]])"
    path.write_text(
        f"{path.read_text('utf-8')}\n```{{code-cell}} ipython3\n{picture}\n```\n", "utf-8"
    )
    before, written = path.read_bytes(), path.stat().st_mtime_ns
    lab.open("index.md")
    folded = [
        bool({"hide-input", "remove-input"} & set(cell.metadata.get("tags", [])))
        for cell in jupytext.read(path).cells
    ]
    cells = "jupyterapp.shell.currentWidget.content.widgets"
    assert any(folded)
    lab.page.wait_for_function(
        f"folded => {cells}.every((cell, i) => cell.inputHidden === folded[i])", arg=folded
    )

    lab.run()
    bars = lab.notebook.locator(".tutor-bars")
    expect(bars).to_contain_text("12/13", timeout=PATIENCE)
    lab.notebook.locator(".noUi-handle").press("ArrowLeft")
    moved = exact.responsibility([0.7, 0.3], [0.4, 0.1])[0]
    expect(bars).to_contain_text(str(moved), timeout=PATIENCE)
    lab.notebook.get_by_role("button", name="复位").first.click()
    expect(bars).to_contain_text("12/13", timeout=PATIENCE)
    lab.notebook.locator("[data-handle]").last.press("Shift+ArrowUp")
    expect(lab.notebook.locator("[data-value=sigma2]")).to_have_text("2.00")

    lab.page.evaluate("jupyterapp.shell.currentWidget.context.save()")
    assert path.stat().st_mtime_ns > written
    assert path.read_bytes() == before


def test_answers_cross_notebooks_and_kernels_and_are_handed_in(lab, tmp_path):
    def question(name):
        return lab.notebook.locator(f"[data-question={name}]")

    def answer(name, text, status):
        question(name).locator("input").fill("")
        question(name).locator("input").press_sequentially(text + "\n")
        expect(question(name)).to_have_attribute("data-status", status)

    def score(points):
        lab.notebook.get_by_text(f"自测得分：{points} 分").wait_for()

    def wait_until_stored(holds):
        deadline = time.monotonic() + PATIENCE / 1000
        while not holds(stored.read()):
            assert time.monotonic() < deadline, stored.work
            lab.page.wait_for_timeout(200)

    # The file as version 1 left it, and a page that practises as the chapters do.
    stored = Progress(tmp_path / "data" / "tutor" / "progress.json")
    stored.path.parent.mkdir()
    old = {"student_id": "", "name": "", "answers": {"svd-energy": {"text": "90%"}}}
    stored.path.write_text(json.dumps(old | {"exercises": {}}))
    cell = 'from tutor_kit.display import ask, start\nstart("zh")\nask("svd-energy", "svd-error")'
    source = (tmp_path / "book" / "self-test.md").read_text("utf-8")
    chapter = source[: source.index("\n# ")] + f"\n```{{code-cell}} ipython3\n{cell}\n```\n"
    (tmp_path / "book" / "chapter.md").write_text(chapter, "utf-8")
    (tmp_path / "book" / "lsa.md").unlink()  # as for a notebook that was downloaded alone

    lab.open("chapter.md")
    lab.run()
    expect(question("svd-energy").locator("input")).to_have_value("90%", timeout=PATIENCE)
    answer("svd-energy", "3/4", "wrong")
    question("svd-energy").get_by_text("重读相关段落").click()
    expect(question("svd-energy").locator("[data-anchor=lsa-energy]")).to_be_attached()
    expect(question("svd-energy").locator(".tutor-passage math").first).to_be_visible()

    # With no kernel, an answer is marked, said to be unsaved, and saved by the next kernel.
    lab.page.evaluate("jupyterapp.shell.currentWidget.sessionContext.shutdown()")
    answer("svd-error", "north", "unreadable")
    question("svd-error").get_by_text("还没有保存").wait_for()
    lab.open("self-test.md")
    lab.run()
    score(1)
    wait_until_stored(
        lambda work: [a["text"] for a in work["practice"].values()] == ["3/4", "north"]
    )
    expect(lab.notebook.get_by_text("还没有保存")).to_have_count(0, timeout=PATIENCE)
    expect(question("svd-energy").locator("input")).to_have_value("90%")

    answer("lda-gibbs", "2/3", "wrong")
    question("lda-gibbs").get_by_role("link", name="重读相关段落").click()
    lab.wait_for("lda.md")
    lab.page.wait_for_function(
        """() => {
            const anchor = document.querySelector("[data-jupyter-id=lda-gibbs]");
            const top = anchor?.getBoundingClientRect().top;
            return 0 < top && top < 200;
        }"""
    )
    assert len(lab.page.context.pages) == 1

    # What another kernel stores appears here, and goes into the file.
    lab.open("self-test.md")
    code = {"code-energy": {"code": "pass", "status": "correct", "mistake": None}}
    stored.change({"exercises": code})
    lab.notebook.get_by_text("1 道编程练习，其中 1 道已通过").wait_for()
    question("lsa-negative").get_by_role("button", name="否").press("Enter")
    for student_id in ("007", "008"):
        lab.notebook.get_by_label("学号").fill(student_id)
        file = download(lab.page, lab.notebook.get_by_role("button", name="下载我的答案"))
        assert json.loads(file.read_bytes())["student_id"] == student_id
    assert graded(file, tmp_path / "results") == ["2", str(len(MIXED))]

    lab.page.once("dialog", lambda dialog: dialog.accept())
    lab.notebook.get_by_role("button", name="清除进度").click()
    wait_until_stored(lambda work: not any(work.values()))
    expect(question("svd-energy").locator("input")).to_have_value("")
    lab.notebook.locator(".tutor-summary [type=file]").set_input_files(file)
    score(2)
    expect(lab.notebook.get_by_text("已导入 6 题")).to_be_visible()
    wait_until_stored(lambda work: (work["student_id"], work["exercises"]) == ("008", code))
