"""Filling in the templates, each of which makes one whole file, and linking to the book."""

import re
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from jinja2 import Environment

from tutor_core.language import SPACE, language, say
from tutor_kit import BOOK, KIT
from tutor_kit.files import write_bytes
from tutor_kit.grading.text import number, plain
from tutor_kit.quiz.answer_boxes import PARAGRAPH_LINES, box_labels, sheet_controls_html
from tutor_kit.quiz.browser_scripts import sheet_scripts
from tutor_kit.quiz.form import Form
from tutor_kit.quiz.read import reader_settings
from tutor_kit.templating import templates_of

BUILT_SITE = KIT.parent / "_build" / "site"  # in a checkout, after `make book`


@dataclass(frozen=True)
class Book:
    """Where the book is: on the web, in a folder that only the instructor can open, or unknown."""

    address: str = ""
    local: bool = False

    @classmethod
    def at(cls, place: str | None) -> "Book":
        if place and place.lower().startswith(("http://", "https://")):
            # People paste the address of whichever page they have open.
            return cls(re.sub(r"(/(zh|en))?(/[^/]*\.html)?/?([#?].*)?$", "", place, count=1))
        folder = Path(place or BUILT_SITE)
        if (folder / language() / "index.html").is_file():
            return cls(folder.resolve().as_uri(), local=True)
        if place:
            raise ValueError(say("grading.choice.book", place=place))
        return cls()

    def edition(self, *, public: bool) -> str:
        """Return what goes before a passage's link, or nothing if the link would be dead."""
        return (
            f"{self.address}/{language()}/" if self.address and not (public and self.local) else ""
        )


@cache
def page_title(page: str, lang: str) -> str:
    """Return the heading of one of the book's pages."""
    if not (path := BOOK / lang / f"{page}.md").exists():
        return page
    return path.read_text("utf-8").partition("\n# ")[2].partition("\n")[0]


@cache
def _templates() -> Environment:
    environment = templates_of("grading")
    environment.filters.update(number=number, plain=plain)
    environment.globals.update(
        t=lambda key, **values: say(f"grading.{key}", **values),
        page_title=lambda page: page_title(page, language()),
        paragraph_lines=PARAGRAPH_LINES,
        box_labels=box_labels,
        controls=lru_cache(1024)(sheet_controls_html),
        form_data=lru_cache(1024)(Form.data),
        reader_settings=reader_settings,
        sheet_scripts=cache(sheet_scripts),
    )
    return environment


def render(template: str, **values: Any) -> bytes:
    edition = {"lang": language(), "space": SPACE[language()]}
    return _templates().get_template(template).render(values, **edition).encode()


def write_page(path: Path, template: str, **values: Any) -> None:
    write_bytes(path, render(template, **values))
