"""The first cell of every page."""

import os
from collections.abc import Callable
from importlib.resources import files
from typing import Any

from IPython.display import display

from tutor_core.display.figures import use_style
from tutor_core.language import lookup, set_language


def is_static() -> bool:
    """Tell whether cells are being run for the site, which has no kernel behind it."""
    return bool(os.environ.get("TUTOR_STATIC"))


def style(name: str) -> str:
    """Return a style sheet for a notebook. On the site, every page links to it instead."""
    return f"<style>{(files('tutor_core.display') / 'static' / name).read_text('utf-8')}</style>"


def start(lang: str) -> Callable[..., Any]:
    """Choose the edition's language and the book's style; return ``t``, which finds labels.

    ``t("lsa.rank", k=2)`` fills in the entry ``book.lsa.rank`` of the catalogue. An entry that
    is a list comes back as it is.
    """
    set_language(lang)
    use_style()
    if not is_static():
        display({"text/html": style("display.css"), "text/plain": ""}, raw=True)

    def t(key: str, **values: object) -> Any:
        entry = lookup(f"book.{key}", lang)
        return entry.format(**values) if values else entry

    return t
