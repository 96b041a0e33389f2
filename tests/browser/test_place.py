"""The reader keeps her place, by touch and by keyboard."""

import json
import tomllib

import nbformat
import pytest
from playwright.sync_api import expect

from tests.browser.book import PHONE, ROOT
from tutor_kit.site.pdf import article_of

RELEASED = json.loads((ROOT / "tests" / "released" / "links.json").read_text("utf-8"))
TO_EYE = "e => scrollTo({top: e.getBoundingClientRect().top + scrollY - 100, behavior: 'instant'})"


def press(page, selector):
    """Click without the scrolling that Playwright does first."""
    box = page.locator(selector).first.bounding_box()
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


@pytest.mark.parametrize("options", [{}, PHONE], ids=["keyboard", "phone"])
def test_the_other_language_and_back_keep_the_passage_sliders_and_folds(new_page, site, options):
    page = new_page(**options)
    page.goto(site + "en/lsa.html")
    slider, fold = page.locator(".tutor-slider").last, page.locator(".tutor-reveal").first
    fold.locator("summary").click()
    slider.locator("input").first.press("End")
    value = slider.locator("output").first.text_content()
    slider.evaluate(TO_EYE)
    if options:
        press(page, ".tutor-twin")
    else:
        page.locator("#pst-skip-link a").focus()  # where Tab begins
        for _ in range(60):
            page.keyboard.press("Tab")
            if page.locator(".tutor-twin:focus").count():
                break
        page.evaluate("new Promise((done) => setTimeout(done, 300))")  # any scrolling is smooth
        page.keyboard.press("Enter")
    page.wait_for_url("**/zh/lsa.html?*#lsa-*")
    for leave in (page.go_back, page.close):
        expect(slider.locator("output").first).to_have_text(value)
        expect(fold).to_have_attribute("open", "")
        page.wait_for_function(
            "e => Math.abs(e.getBoundingClientRect().top - 100) < 25", arg=slider.element_handle()
        )
        leave()


def test_an_old_link_follows_its_passage_to_another_page(page, site):
    table = tomllib.loads((ROOT / "book" / "old-links.toml").read_text("utf-8"))
    name, old, new = next(
        (name, old, new)
        for name, links in table.items()
        for old, new in links.get("moved", {}).items()
        if "#" in new and not new.startswith(f"{name}#")
    )
    page.goto(f"{site}zh/{name}.html#{old}", wait_until="commit")
    page.wait_for_url(f"{site}zh/{new.replace('#', '.html#')}")


@pytest.mark.parametrize(("across", "down", "moves"), [(2, -15, False), (15, 1, True)])
def test_only_a_sideways_drag_moves_a_slider(new_page, site, across, down, moves):
    page = new_page(**PHONE, is_mobile=True)
    page.goto(site + "en/index.html")
    handle, readout = page.locator("input[type=range]"), page.locator(".tutor-slider output")
    handle.evaluate("e => e.scrollIntoView({block: 'center', behavior: 'instant'})")
    box, before, finger = (
        handle.bounding_box(),
        readout.text_content(),
        page.context.new_cdp_session(page),
    )
    for step, kind in enumerate(["touchStart", *["touchMove"] * 6]):
        point = {"x": box["x"] + 30 + across * step, "y": box["y"] + 15 + down * step}
        finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
    finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    page.evaluate("new Promise((done) => setTimeout(() => requestAnimationFrame(done)))")
    assert (readout.text_content() != before) == moves
    assert (handle.input_value() != handle.get_attribute("value")) == moves


def test_the_drawer_makes_way_for_the_section_chosen(new_page, site):
    page = new_page(**PHONE)
    page.goto(site + "zh/lsa.html")
    page.locator(".secondary-toggle").tap()
    page.locator("dialog[open] a[href='#lsa-real']").tap()
    expect(page.locator("dialog[open]")).to_have_count(0)
    expect(page.locator("#lsa-real > h2")).to_be_in_viewport()


@pytest.mark.parametrize(
    "name", [".primary-toggle", ".dropdown-download-buttons > button", ".theme-switch-button"]
)
def test_the_headers_buttons_show_and_keep_the_focus(page, site, name):
    page.goto(site + "en/lsa.html")
    button = page.locator(f".bd-header-article {name}")
    page.keyboard.press("Tab")
    button.focus()
    expect(button).to_have_css("outline-style", "solid")
    page.keyboard.press("Enter")
    expect(button).to_be_focused()


@pytest.mark.parametrize("path", RELEASED)
def test_released_links_to_passages_still_lead_somewhere(site_folder, path):
    ids = [element["id"] for element in article_of(site_folder / path).select("[id]")]
    assert [name for name in RELEASED[path] if ids.count(name) != 1] == []


def test_a_page_downloads_as_a_notebook_that_names_its_package(page, site):
    page.goto(site + "zh/lsa.html")
    files = []
    for kind in ("notebook", "package"):
        page.locator(".dropdown-download-buttons").hover()
        with page.expect_download() as started:
            page.locator(f".btn-download-{kind}-button").click()
        files.append(started.value)
    notebook = nbformat.read(files[0].path(), 4)
    nbformat.validate(notebook)
    wheel = files[1].suggested_filename
    assert f'pip install --force-reinstall --no-deps "./{wheel}"' in notebook.cells[0].source
    assert f'pip install "./{wheel}[notebook]"' in notebook.cells[0].source
    assert not [cell.source for cell in notebook.cells if ".md)" in cell.source]
