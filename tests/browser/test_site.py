"""The built site, as a reader meets it."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.book import PAGES, PHONE, gzipped_weight

OUR_CONTROLS = (
    ".tutor-slider, .tutor-table, .tutor-bars, .tutor-twin, .tutor-code > summary, .tutor-ways, "
    ".tutor-factorisation, [data-figure], [data-example], [data-question], blockquote"
)
# What a phone must show whole, with no scrolling sideways.
CUT_OFF = """() => [...document.querySelectorAll(
    ".tutor-controls, .tutor-picture, .tutor-factorisation, .tutor-bars, .tutor-steps div, " +
    ".tutor-equation, article pre, #glossary-terms table"
  )].filter((e) => e.scrollWidth > e.clientWidth + 2 || e.getBoundingClientRect().right > 375)
  .filter((e) => !e.closest(".tutor-editor")).map((e) => e.textContent.slice(0, 60))"""
# Contrast is slow to measure, and is the same for texts that look the same. So of each kind of
# element in each colour and size, on each stack of backgrounds, the longest text is measured.
SERIOUS_FAULTS = """async ([within, onlyContrast]) => {
  const ground = (e) => {
    if (!e) return "";
    const { backgroundColor, backgroundImage, opacity } = getComputedStyle(e);
    return `${ground(e.parentElement)} ${backgroundColor} ${backgroundImage} ${opacity}`;
  };
  const ownText = (e) =>
    [...e.childNodes].map((node) => node.data ?? "").join("").trim() || String(e.value ?? "");
  const texts = [...document.querySelectorAll(`:is(${within}), :is(${within}) *`)]
    .filter((e) => ownText(e) && e.checkVisibility())
    .sort((a, b) => ownText(a).length - ownText(b).length);
  const samples = new Map(texts.map((e) => {
    const { color, fontSize, fontWeight } = getComputedStyle(e);
    return [[e.tagName, e.disabled, color, fontSize, fontWeight, ground(e)].join(), e];
  }));
  const options = { preload: false, resultTypes: ["violations"] };  // listing the passes is slow
  const runs = [
    samples.size && [[...samples.values()], { runOnly: ["color-contrast"] }],
    !onlyContrast && [within, { rules: { "color-contrast": { enabled: false } } }],
  ];
  const found = [];
  for (const [context, rules] of runs.filter(Boolean)) {
    found.push(...(await axe.run(context, { ...options, ...rules })).violations);
  }
  return found.filter(({ impact }) => ["serious", "critical"].includes(impact))
    .flatMap(({ id, nodes }) => nodes.map(({ html }) => [id, html.slice(0, 200)]));
}"""


def assert_accessible_in_both_themes(page, within):
    page.evaluate(Axe().axe_script)
    assert not page.evaluate(SERIOUS_FAULTS, [within, False])
    page.add_style_tag(content="* { transition: none !important; }")
    page.emulate_media(color_scheme="dark")
    page.wait_for_function("/^rgb\\(\\d\\d,/.test(getComputedStyle(document.body).backgroundColor)")
    assert not page.evaluate(SERIOUS_FAULTS, [within, True])  # all that a theme changes


@pytest.mark.parametrize("path", PAGES)
def test_page_is_light_typeset_accessible_and_fits_a_phone(new_page, site, path):
    page = new_page(**PHONE)
    assert gzipped_weight(page, site + path) <= 800_000
    assert not page.evaluate("performance.getEntries().some((e) => /fontawesome/.test(e.name))")
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    assert not page.evaluate(CUT_OFF)
    assert page.locator("html").get_attribute("lang").startswith(path[:2])
    assert not page.locator("merror, .stderr").count()
    assert not page.locator(".cell_input", has_text=f'start("{path[:2]}")').count()
    if path.startswith("zh"):  # the editions have the same controls
        assert_accessible_in_both_themes(page, OUR_CONTROLS)
    page.evaluate("document.querySelectorAll('pre, code').forEach((code) => code.remove())")
    assert not re.findall(
        r"\*\*|\$|\\[a-zA-Z(]+|it/s", page.locator("article.bd-article").inner_text()
    )


def test_wrapped_code_stays_to_the_right_of_its_indent(new_page, site):
    page = new_page(**PHONE)
    page.goto(site + "en/lsa.html")
    page.evaluate("document.querySelectorAll('.tutor-code').forEach((d) => (d.open = true))")
    gaps = page.locator(".tutor-code .tutor-line").evaluate_all(
        """(lines) => lines.flatMap((line) => {
          const [first, ...rest] = [...line.children].flatMap((e) => [...e.getClientRects()]);
          return rest.filter((box) => box.top > first.top + 5).map((box) => box.left - first.left);
        })"""
    )
    assert min(gaps) > 0


@pytest.mark.parametrize(("locale", "lang"), [("zh-CN", "zh"), ("fr-FR", "en")])
def test_front_page_has_a_picture_and_ways_in(new_page, site, locale, lang):
    page = new_page(**PHONE, locale=locale)
    page.goto(site)
    share = page.locator("[data-value=share]")
    before = share.inner_text()
    page.locator("[data-handle]").first.press("Shift+ArrowUp")
    assert share.inner_text() != before
    assert page.locator(".tutor-invitation").inner_text().isascii() == (lang == "en")
    ways = page.locator(".ways a").evaluate_all("all => all.map((a) => a.getAttribute('href'))")
    assert ways == [f"{lang}/{name}.html" for name in ("orientation", "teaching", "lab")]
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    assert_accessible_in_both_themes(page, "main")


@pytest.mark.parametrize("lang", ["zh", "en"])
def test_phone_menu_leads_to_another_page(new_page, site, lang):
    page = new_page(**PHONE)
    page.goto(f"{site}{lang}/lsa.html")
    page.locator(".bd-header-article .primary-toggle").tap()
    page.locator("a[href='pca.html']:visible").first.tap()
    page.wait_for_url(f"{site}{lang}/pca.html")


def test_front_page_and_twin_links_stay_in_the_tab(page, site):
    page.goto(site)
    page.get_by_role("link", name="Read in English").click()
    page.wait_for_url(site + "en/index.html")
    page.goto(site + "en/lda.html")
    page.get_by_role("link", name="中文").click()
    page.wait_for_url(site + "zh/lda.html")
    page.get_by_role("link", name="English").click()
    page.wait_for_url(site + "en/lda.html")


def test_works_from_a_folder_with_the_network_off(new_page, site_folder):
    page = new_page(offline=True)
    page.goto((site_folder / "zh" / "plsa.html").as_uri())
    slider = page.locator("[data-slider=responsibility]")
    slider.locator("input").first.press("Home")
    expect(slider.locator("output").first).to_have_text("0")
    assert page.evaluate("document.fonts.load('1em \"Book Math\"').then((found) => found.length)")
    page.goto((site_folder / "zh" / "search.html").as_uri() + "?q=责任度")
    expect(page.locator("#search-results a[href^='plsa.html']").first).to_be_visible()


def test_chinese_interface_is_in_chinese(page, site):
    page.goto(site + "zh/lsa.html")
    labels = page.evaluate(
        """[...document.querySelectorAll("body *")].filter((e) => !e.closest("div.cell")).flatMap(
          (e) => ["title", "aria-label", "placeholder", "data-bs-title", "data-bs-original-title"]
            .map((name) => e.getAttribute(name)).filter(Boolean))"""
    )
    assert len(labels) > 10
    assert not [label for label in labels if label.isascii()]


def test_a_question_in_the_book_checks_an_answer(page, site):
    page.goto(site + "zh/self-test.html")
    question = page.locator("[data-question=lda-gibbs]")
    for typed, status in [("2/3", "wrong"), ("十一分之八", "correct")]:
        question.locator("input[type=text]").first.fill(typed)
        question.locator("input[type=text]").first.press("Enter")
        expect(question).to_have_attribute("data-status", status)
