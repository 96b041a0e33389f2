"""Linking from the report and the feedback to the book's pages."""

import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from tutor_core.language import language, say
from tutor_kit import BOOK, KIT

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
        is_dead = not self.address or (public and self.local)
        return "" if is_dead else f"{self.address}/{language()}/"


@cache
def page_title(page: str, lang: str) -> str:
    """Return the heading of one of the book's pages."""
    if not (path := BOOK / lang / f"{page}.md").exists():
        return page
    return path.read_text("utf-8").partition("\n# ")[2].partition("\n")[0]
