"""What can be checked by reading the built pages: their numbers and their links."""

import re
from functools import cache
from urllib.parse import unquote, urlparse

import pytest
from bs4 import BeautifulSoup

from tests.browser.book import PAGES
from tutor_core import exact

NUMBER = re.compile(r"(?<![\d./])(?:\d+/\d+|(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?%?)(?![\d/])")

# Numbers that the prose gives in another form than the output beside it.
CONTRIBUTIONS = [exact.rational(a) * exact.rational(b) for a, b in [(0.75, 0.4), (0.25, 0.1)]]
PINNED = {
    "deeper-measures": {"10/16", "2/16", "1/16", "5/16"},  # entries of φ
    "calculator": {"33/100", "400"},  # a decimal as a fraction, and a limit
    "deeper-pca": {"178"},  # the number of wines
    "lab": {"1900"},  # a year
    "today": {"25", "3.25"},  # checked in tests/notebooks/test_today.py
    "revision": set(map(str, range(25))),  # the numbers of chapters and questions
    "index": {"35", "112", "16.4"},  # minutes of reading, and versions of browsers
    "teaching": {"3.11", "3.14"},  # versions of Python
    "plsa": {f"{float(value):g}" for value in [*CONTRIBUTIONS, sum(CONTRIBUTIONS)]},
}


@cache
def read(path):
    return BeautifulSoup(path.read_text("utf-8"), "html.parser")


def flatten(html):
    html = re.sub(r"<mfrac><mn>(\d+)<\\?/mn><mn>(\d+)<\\?/mn>", r" \1/\2 ", html)
    return re.sub(r"<[^>]*>", " ", html)


# The glossary has no cells, and the checker's tests run the examples that `coding` talks through.
@pytest.mark.parametrize("path", [p for p in PAGES if p[3:-5] not in ("glossary", "coding")])
def test_every_number_in_the_prose_is_in_a_cell(site_folder, path):
    html = (site_folder / path).read_text("utf-8")
    article = BeautifulSoup(html, "html.parser").select_one("article.bd-article")
    cells = [cell.extract() for cell in article.select("div.cell")]
    for other in [
        *article.select("pre, code, script"),
        *(q for c in cells for q in c.select("[data-question]")),
    ]:
        other.extract()
    computed = set(NUMBER.findall(flatten("".join(map(str, cells)))))
    written = set(NUMBER.findall(flatten(str(article))))
    assert not written - computed - PINNED.get(path[3:-5], set())


def test_no_internal_link_is_broken_and_nothing_loads_from_elsewhere(site_folder):
    broken, checked = [], 0
    for path in [site_folder / "index.html", *(site_folder / page for page in PAGES)]:
        for element in read(path).select("[href], [src]"):
            link = urlparse(element.get("href") or element.get("src") or "")
            if link.scheme:
                assert element.name == "a" or link.scheme == "data", element
                continue
            target = (path.parent / unquote(link.path)).resolve() if link.path else path
            checked += 1
            if not target.exists() or (link.fragment and not read(target).find(id=link.fragment)):
                broken.append((path.name, link.geturl()))
    assert checked > 500
    assert not broken
