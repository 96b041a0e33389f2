"""Editing and running code in the page, and the same exercise in JupyterLab."""

import json
import re
import shutil
from urllib.parse import urlparse

import pytest
from axe_playwright_python.sync_playwright import Axe
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from tests.browser.book import PAGES, PHONE, ROOT
from tests.browser.lab import PATIENCE, Lab, serve
from tests.browser.stock import firefox, webkit
from tests.exercises.bank import NEED_REAL, RIGHT, WRONG, program
from tests.exercises.students import solution
from tutor_kit.exercises import EXERCISES

E_STEP = "[data-exercise=code-e-step]"
WRONG_AXIS = solution("code-e-step", "axis=2 => axis=1")
SIZE = "e => parseFloat(getComputedStyle(e).fontSize)"
ENDLESS = "def e_step(theta, phi):\n    print('in the loop')\n    while True: pass"


def press(box, action):
    box.locator(f"[data-action={action}]").click()


def run(box, code=None):
    """Return the status that a run ends with."""
    if code is not None:
        box.get_by_role("textbox").fill(code)
    press(box, "run")
    box.page.wait_for_function("b => b.dataset.status", arg=box.element_handle(), timeout=PATIENCE)
    return box.get_attribute("data-status")


def test_every_exercise_is_judged_in_the_page_which_loads_python_only_then(page, site):
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(site + "en/coding.html", wait_until="networkidle")
    assert not [url for url in requests if "/runtime/" in url]
    box = page.locator(E_STEP)
    held = []
    page.route("**/runtime/pyodide.asm.wasm-*-0.js", lambda route: held.append(route))
    press(box, "run")
    expect(box).to_contain_text("Loading Python", timeout=PATIENCE)
    page.wait_for_function("document.querySelector('progress').value > 5", timeout=PATIENCE)
    expect(box.locator(".tutor-result")).to_contain_text(" MB")
    held[0].continue_()
    expect(box).to_contain_text("Not written yet", timeout=PATIENCE)

    for name in EXERCISES:
        each = page.locator(f"[data-exercise={name}]")
        assert run(each, solution(name)) == "correct", each.locator(".tutor-result").inner_text()
    assert run(box, WRONG_AXIS) == "wrong"
    expect(box).to_contain_text("along the wrong axis")
    output = box.locator(".tutor-result pre").first
    assert box.get_by_role("textbox").evaluate(SIZE) >= output.evaluate(SIZE)
    assert run(box, solution("code-e-step", "* phi.T => * phi.T * 0")) == "wrong"
    expect(box).to_contain_text("Line 3 is the first to give NaN")
    assert run(box, "print('<img src=x>')\ndef e_step(theta, phi):\n    return thetta") == "error"
    for words in ("line 3", "return thetta", "has no value", "<img src=x>"):
        expect(box.locator(".tutor-result")).to_contain_text(words)


def test_the_bank_of_programs_gets_the_same_verdicts_from_the_pages_numpy(page, site):
    def verdict(exercise, code):
        return page.evaluate(
            """(job) => {
                const listeners = { onLoading() {}, onRunning() {}, onPrint() {} };
                return TutorPython.run(job, { ...listeners, signal: new AbortController().signal });
            }""",
            {"exercise": exercise, "code": code},
        )

    page.goto(site + "en/coding.html")
    assert verdict("code-energy", "np.random.seed = np.linalg.svd = 0")["status"] == "error"
    for way in RIGHT:
        exercise, code = program(*way)
        found = verdict(exercise, f"np.random.seed(0)\n{code}")
        assert found["status"] == "correct", (way, found)
    for mistake, *way in WRONG:
        found = verdict(*program(*way))
        assert (found["status"], found["mistake"]) == ("wrong", mistake), (way, found)
    for way in NEED_REAL:
        assert "eigh, or else take .real" in verdict(*program(*way))["summary"], way


def test_a_pass_outlasts_stop_reset_and_later_edits(page, site):
    page.goto(site + "en/coding.html")
    box, right = page.locator(E_STEP), solution("code-e-step")
    editor, solved = box.get_by_role("textbox"), page.locator(".tutor-solved")
    handed_in = {"code-e-step": {"code": right, "status": "correct", "mistake": None}}
    expect(solved).to_contain_text("Solved: 0 of 10")
    editor.fill(ENDLESS)
    press(box, "run")
    box.locator("[data-action=stop]").dblclick()
    expect(box.locator(".tutor-result")).to_contain_text("Stopped.")
    expect(editor).to_have_value(ENDLESS)

    assert run(box, right) == "correct"
    expect(solved.locator("li", has_text="✓")).to_have_text("The E step✓ solved")
    editor.press("Enter")
    expect(box.locator(".tutor-result")).to_have_text(re.compile("^The code has changed[^C]*$"))
    expect(box).to_contain_text("The code that passed is kept")
    assert run(box, WRONG_AXIS) == "wrong"
    press(box, "reset")
    page.reload()
    expect(solved).to_contain_text("Solved: 1 of 10")
    assert page.evaluate("TutorExercises.saved()") == handed_in
    press(box, "recover")
    expect(editor).to_have_value(right)
    expect(box).to_have_attribute("data-status", "correct")


def test_code_stored_by_release_1_opens(page, site):
    old = {"code-e-step": {"code": "old", "status": "correct", "mistake": None}}
    page.goto(site + "en/coding.html")
    page.evaluate(
        "([key, exercises]) => localStorage.setItem(key, JSON.stringify({ exercises, cells: {} }))",
        [f"tutor-code-1:{urlparse(site).path}", old],
    )
    page.reload()
    editor = page.locator(E_STEP).get_by_role("textbox")
    expect(editor).to_have_value("old")
    editor.fill("new")
    assert page.evaluate("TutorExercises.saved()") == old


def test_a_right_sweep_that_prints_and_takes_longer_than_the_limit_in_all_passes(page, site):
    page.goto(site + "en/coding.html")
    slow = solution("code-sweep", "    return z =>     print(z); time.sleep(0.004); return z")
    assert run(page.locator("[data-exercise=code-sweep]"), f"import time\n{slow}") == "correct"


def test_an_endless_loop_is_stopped_and_the_next_run_works_from_disk(new_page, site_folder):
    page = new_page(offline=True)
    page.goto((site_folder / "zh" / "coding.html").as_uri())
    box = page.locator(E_STEP)
    assert run(box, ENDLESS) == "error"
    expect(box.locator(".tutor-result")).to_contain_text("运行超过 8 秒")
    expect(box.locator(".tutor-result")).to_contain_text("in the loop")
    assert run(box, "while True: print('again')") == "error"
    expect(box).to_contain_text("打印的内容超过了")
    box.get_by_role("textbox").fill(ENDLESS)
    press(box, "run")
    press(box, "stop")
    expect(box.locator(".tutor-result p")).to_have_text("已停止。")
    assert run(box, solution("code-e-step")) == "correct"


def test_a_failed_download_is_reported_and_can_be_tried_again(page, site):
    page.goto(site + "en/coding.html")
    page.route("**/runtime/checker*", lambda route: route.abort(), times=1)
    box = page.locator(E_STEP)
    assert run(box, WRONG_AXIS) == "error"
    expect(box).to_contain_text("could not be loaded")
    assert page.evaluate("TutorExercises.saved()['code-e-step'].status") is None
    assert run(box) == "wrong"

    page.goto(site + "zh/coding.html")
    expect(box.get_by_role("textbox")).to_have_value(WRONG_AXIS)
    expect(box).to_have_attribute("data-status", "wrong")
    saved = {"code-e-step": {"code": WRONG_AXIS, "status": "wrong", "mistake": "wrong_axis"}}
    assert page.evaluate("TutorExercises.saved()") == saved


def test_code_is_kept_reset_restored_and_cleared(page, site):
    page.goto(site + "en/coding.html")
    box = page.locator(E_STEP)
    editor = box.get_by_role("textbox")
    starter = editor.input_value()
    assert starter.endswith("return r")
    editor.fill("mine")
    page.reload()
    expect(editor).to_have_value("mine")
    press(box, "reset")
    expect(editor).to_have_value(starter)
    assert page.evaluate("TutorExercises.saved()") == {}
    press(box, "undo")
    expect(editor).to_have_value("mine")

    editor.fill("x" * 20_001)
    expect(box).to_contain_text("neither run nor kept")
    other = page.context.new_page()
    other.goto(site + "zh/index.html")
    assert other.evaluate("TutorExercises.saved()['code-e-step'].code") == "mine"
    other.evaluate("TutorExercises.restore({'code-e-step': {code: 'theirs', status: 7}, junk: 1})")
    expect(editor).to_have_value("theirs")
    saved = {"code-e-step": {"code": "theirs", "status": None, "mistake": None}}
    assert page.evaluate("TutorExercises.saved()") == saved
    page.evaluate("TutorExercises.clear()")
    expect(editor).to_have_value(starter)


def test_editing_by_keyboard(page, site):
    page.goto(site + "en/coding.html")
    box = page.locator(E_STEP)
    editor = box.get_by_role("textbox")
    editor.fill("")
    editor.press_sequentially("if x:\ny\n")
    editor.press("Backspace")
    page.keyboard.insert_text("“")
    expect(editor).to_have_value('if x:\n    y\n"')
    editor.press("ControlOrMeta+a")
    editor.press("Tab")
    expect(editor).to_have_value('    if x:\n        y\n    "')
    editor.press("Shift+Tab")
    editor.press("Shift+Tab")
    expect(editor).to_have_value('if x:\ny\n"')
    editor.press("ControlOrMeta+z")
    expect(editor).to_have_value('if x:\n    y\n"')
    editor.press("Escape")
    editor.press("Tab")
    expect(box.locator("[data-action=run]")).to_be_focused()
    page.keyboard.press("Shift+Tab")
    page.keyboard.press("Tab")  # passing through
    expect(box.locator("[data-action=run]")).to_be_focused()


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_editing_on_a_phone(new_page, site, scheme):
    page = new_page(**PHONE, color_scheme=scheme)
    page.goto(site + "zh/coding.html")
    box = page.locator("[data-exercise=code-sweep]")
    editor = box.get_by_role("textbox")
    editor.fill(solution("code-sweep"))
    assert editor.evaluate("e => e.scrollHeight - e.clientHeight") <= 1
    rows = box.locator(".tutor-editor pre > span")
    assert max(rows.evaluate_all("rows => rows.map(row => row.offsetHeight)")) < 30  # none wraps
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    editor.fill("x = 'one' if 2 else 3  # 四")
    box.locator("[data-action=indent]").tap()
    assert editor.input_value().startswith("    x")
    expect(editor).to_be_focused()
    found = Axe().run(page, "[data-exercise=code-sweep]", {"preload": False}).response
    assert not [fault["id"] for fault in found["violations"]]


def test_without_scripts_the_code_can_be_read(new_page, site):
    page = new_page(java_script_enabled=False)
    page.goto(site + "en/coding.html")
    expect(page.locator(".cell_input", has_text="def e_step(theta, phi):")).to_be_visible()
    expect(page.locator(".tutor-elsewhere code").first).to_have_text("book/en/coding.md")


def test_every_runnable_cell_prints_in_the_page_what_the_book_shows(page, site, site_folder):
    cells = {}
    for path in (path for path in PAGES if path[:2] == "en" and (site_folder / path).exists()):
        html = BeautifulSoup((site_folder / path).read_text("utf-8"), "html.parser")
        for cell in html.select(".tag_runnable"):
            shown = "".join(pre.text for pre in cell.select(".cell_output pre"))
            cells[cell.select_one(".cell_input pre").text] = (path, shown)
    page.goto(site + next(iter(cells.values()))[0])
    box = page.locator(".tag_runnable").first
    assert box.get_by_role("textbox").evaluate(SIZE) >= box.locator("pre").last.evaluate(SIZE)
    for code, (path, shown) in cells.items():
        assert run(box, code) == "correct", path
        assert box.locator(".tutor-result pre").text_content().split() == shown.split(), path

    run(box, "1 + 1")
    expect(box.locator(".tutor-result")).to_have_text("2")
    expect(box.locator(".cell_output")).to_be_hidden()
    page.goto(page.url.replace("/en/", "/zh/"))
    expect(box.get_by_role("textbox")).to_have_value("1 + 1")
    assert page.evaluate("TutorExercises.saved()") == {}
    press(box, "reset")
    expect(box.get_by_role("textbox")).not_to_have_value("1 + 1")
    expect(box.locator(".cell_output")).to_be_visible()


@pytest.mark.parametrize("other", [firefox, webkit], ids=["firefox", "webkit"])
def test_other_browsers_run_code_from_a_host_and_from_disk(other, site, site_folder, tmp_path):
    def run_there(code, status):
        window.evaluate(f"document.querySelector('{E_STEP} textarea').value = argument", code)
        window.type(f"{E_STEP} textarea", " ")
        window.click(f"{E_STEP} [data-action=run]")
        window.wait_for(f"document.querySelector('{E_STEP}').dataset.status")
        assert window.evaluate(f"document.querySelector('{E_STEP}').dataset.status") == status
        return window.text(f"{E_STEP} .tutor-result")

    with other(tmp_path) as window:
        window.goto(site + "en/coding.html")
        assert "wrong axis" in run_there(WRONG_AXIS, "wrong")
        window.goto((site_folder / "en" / "coding.html").as_uri())
        assert "8 seconds" in run_there(ENDLESS, "error")
        assert "Correct" in run_there(solution("code-e-step"), "correct")
        window.click(f"{E_STEP} [data-action=carry]")
        window.wait_for("location.href.endsWith('self-test.html#self-test-progress')")
        assert window.evaluate("TutorExercises.saved()['code-e-step'].status") == "correct"


def test_in_jupyterlab_a_cell_is_checked_and_kept(browser, tmp_path):
    shutil.copytree(ROOT / "book" / "en", tmp_path / "book")
    path = tmp_path / "book" / "coding.md"
    text = path.read_text("utf-8").replace("    r = ...\n", "    r = theta[:, None] * phi.T\n")
    path.write_text(text, "utf-8")
    with serve(tmp_path / "book", tmp_path / "data") as address:
        lab = Lab(browser.new_page(viewport={"width": 1300, "height": 6000}), address)
        lab.open("coding.md")
        lab.run()
        last = lab.page.locator("[data-exercise=code-perplexity]")
        expect(last).to_contain_text("Not written yet", timeout=PATIENCE)
        expect(lab.page.locator(E_STEP)).to_contain_text("not normalised")
        lab.page.close()
    saved = json.loads((tmp_path / "data/tutor/progress.json").read_bytes())["exercises"]
    assert list(saved) == ["code-e-step"]
    assert saved["code-e-step"]["mistake"] == "not_normalised"
    assert saved["code-e-step"]["code"].endswith("* phi.T\n    return r")
