"""The search index: every passage's prose, in a script that also loads from disk.

Sphinx's own search finds whole pages, quotes their code, and cuts Chinese words differently in a
sentence and in a query. The book is short enough for ``ranking.js`` to read all of its text.
"""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from bs4 import BeautifulSoup, Tag
from sphinx.application import Sphinx

from tutor_core.language import LANGUAGES, language, lookup
from tutor_kit.display.passages import ANCHOR, page_html

NOT_PROSE = "pre, div.math, .tutor-reveal > summary"
HEADINGS = "h1, h2, h3, h4"


def write_index(app: Sphinx, error: Exception | None) -> None:
    """Write ``passages.js`` from the pages' Markdown, in both languages."""
    if error:
        return
    book = Path(app.env.doc2path(app.config.root_doc)).parents[1]
    titles, passages = {}, []
    for page in app.env.collect_relations():  # in reading order
        found = list(_passages(book, page))
        titles[page] = found[0]["heading"]
        passages += found
    words = lookup("site.found")
    index = {"titles": titles, "passages": passages, "terms": _terms(book), "words": words}
    script = f"globalThis.TutorIndex = {json.dumps(index, ensure_ascii=False)};"
    Path(app.outdir, "passages.js").write_text(script, "utf-8")


def _passages(book: Path, page: str) -> Iterator[dict[str, Any]]:
    """Yield a page's passages. ``twin`` is the headings and bold terms of the other edition's."""
    (other,) = set(LANGUAGES) - {language()}
    own, twins = (_cut(book / lang / f"{Path(page).name}.md") for lang in (language(), other))
    heading = ""
    for anchor, prose in own.items():
        if title := prose.select_one(HEADINGS):
            heading = _words(title.extract())
        translated = twins[anchor].select(f"{HEADINGS}, strong") if anchor in twins else []
        yield {
            "page": page,
            "id": anchor,
            "heading": heading,
            "text": _words(prose),
            "bold": list(map(_words, prose.select("strong"))),
            "twin": "; ".join(map(_words, translated)),
        }


def _cut(path: Path) -> dict[str, Tag]:
    """Return the prose that follows each anchor of a page."""
    pieces = [f"{path.stem}-top", *ANCHOR.split(page_html(path))]
    found: dict[str, Tag] = {}
    for anchor, html in zip(pieces[::2], pieces[1::2], strict=True):
        if html:  # or another anchor follows at once
            found[anchor] = BeautifulSoup(html, "html.parser")
            for element in found[anchor].select(NOT_PROSE):
                element.extract()
    return found


def _terms(book: Path) -> list[dict[str, Any]]:
    """Return each term's passage, and all its names from the glossaries of both editions."""
    html = "".join(page_html(book / lang / "glossary.md") for lang in sorted(LANGUAGES))
    terms: list[dict[str, Any]] = []
    for link in BeautifulSoup(html, "html.parser").select("td:first-child > a:first-child"):
        own, translated = link.find_parents("tr")[0].select("td")[:2]
        spellings = re.split("[、,，;；()（）/]", f"{_words(own)};{_words(translated)}")
        names = {name.strip() for name in spellings} - {""}
        page, _, anchor = str(link["href"]).partition(".md")
        anchor = anchor.removeprefix("#") or f"{page}-top"
        twins = (each for each in terms if each["id"] == anchor and names & set(each["names"]))
        if twin := next(twins, None):
            twin["names"] = sorted({*twin["names"], *names})
        else:
            terms.append({"names": sorted(names), "page": page, "id": anchor})
    return terms


def _words(tag: Tag) -> str:
    return " ".join(tag.get_text().split())
