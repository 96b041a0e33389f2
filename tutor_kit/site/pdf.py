"""Prints an edition: the articles of its built pages, joined into one document."""

import json
import re
from collections.abc import Iterator
from copy import copy
from pathlib import Path

from bs4 import BeautifulSoup, Tag
from playwright.sync_api import sync_playwright

from tutor_core.language import lookup, say
from tutor_kit.site.chromium import launch
from tutor_kit.site.contents import pages
from tutor_kit.templating import templates_of

FOOTER = '<div style="width:100%;text-align:center;font-size:9px" class="pageNumber"></div>'
LEFT_OUT = "script:not(.tutor-frames), .headerlink, .toctree-wrapper, .tutor-code, .tutor-moved"
TASKS = "[data-question], [data-exercise]"
ANSWERS = "details:has(.tutor-hint, .tutor-solution)"


def article_of(path: Path) -> Tag:
    """Return the text of a built page, without the theme that stands round it."""
    (article,) = BeautifulSoup(path.read_text("utf-8"), "html.parser").select("article.bd-article")
    return article


def _article(path: Path) -> Tag:
    """Return a page's text with its folds open and its links turned to places in the PDF."""
    article = article_of(path)
    for slider in article.select(".tutor-slider"):
        slider.insert_after(*_frames(slider))
    for element in article.select(LEFT_OUT):
        element.decompose()
    for fold in article.select("details"):
        fold["open"] = ""
    article["id"] = ""
    for element in [article, *article.select("[id]:not(svg *)")]:  # an id may recur on another page
        element["id"] = f"{path.stem}--{element['id']}"
    for link in article.select("a[href]"):
        if target := re.fullmatch(r"(?:([\w-]+)\.html)?(?:#(.*))?", str(link["href"])):
            link["href"] = f"#{target[1] or path.stem}--{target[2] or ''}"
    return article


def _frames(slider: Tag) -> Iterator[Tag]:
    """Yield a copy of a slider at each further value to be printed, for ``sliders.js`` to draw."""
    printed = json.loads(slider.select(".tutor-frames")[0].get_text())["printed"]
    for moved, handle in enumerate(slider.select("input")):
        for position in map(str, printed[moved]):
            if position != handle["value"]:
                frame = copy(slider)
                frame.select("input")[moved]["value"] = position
                yield frame


def _take_solutions(articles: list[Tag], lang: str) -> list[tuple[str, str, list[Tag]]]:
    """Take every hint and solution out, leaving a link. Return each one's id, title and folds."""
    taken: dict[str, tuple[str, str, list[Tag]]] = {}
    for task in (task for article in articles for task in article.select(TASKS)):
        name = str(task.get("data-question") or task["data-exercise"])
        if not (folds := [fold.extract() for fold in task.select(ANSWERS)]):
            continue
        title = task.select_one(".tutor-title b") or task.find_previous(re.compile("^h[1-3]$"))
        taken.setdefault(name, (f"solution-{name}", title.get_text() if title else name, folds))
        words = say("site.see_solution", lang, number=list(taken).index(name) + 1)
        task.append(BeautifulSoup(f'<p><a href="#solution-{name}">{words}</a></p>', "html.parser"))
    return list(taken.values())


def print_edition(root: Path, lang: str) -> Path:
    """Write ``_build/pdf/topic-models-<lang>.pdf`` from the built site."""
    folder, edition = root / "_build" / "pdf", root / "_build" / "site" / lang
    folder.mkdir(exist_ok=True)
    source, target = folder / f"{lang}.html", folder / f"topic-models-{lang}.pdf"
    articles = [_article(edition / f"{page}.html") for page in pages(root)]
    html = (
        templates_of("site")
        .get_template("print.html")
        .render(
            words=lookup("site", lang),
            edition=f"../site/{lang}",
            solutions=_take_solutions(articles, lang),
            articles=articles,
        )
    )
    source.write_text(html.replace('src="_images/', f'src="../site/{lang}/_images/'), "utf-8")
    with sync_playwright() as playwright:
        page = launch(playwright).new_page()
        page.goto(source.as_uri())
        page.evaluate("document.fonts.ready")
        page.pdf(
            path=target,
            prefer_css_page_size=True,
            print_background=True,
            outline=True,
            tagged=True,
            display_header_footer=True,
            header_template="<span></span>",
            footer_template=FOOTER,
        )
    return target
