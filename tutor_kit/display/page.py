"""A page's two homes, the site and Jupyter: which of them this is, and how each is shown things."""

import os
import sys
from typing import Any

from IPython.display import display
from ipywidgets import Widget

from tutor_core.language import say, set_language
from tutor_kit.templating import packaged


def is_static() -> bool:
    """Tell whether cells are being run for the site, which has no kernel behind it."""
    return bool(os.environ.get("TUTOR_STATIC"))


def mime_bundle(shown: str | Widget, text: str) -> dict[str, Any]:
    """Return HTML or a widget as a cell's output, with plain text for the snapshots."""
    if isinstance(shown, str):
        return {"text/html": shown, "text/plain": text}
    return Widget._repr_mimebundle_(shown) | {"text/plain": text}


def present(shown: str | Widget, text: str) -> None:
    """Show HTML or a widget under the cell."""
    display(mime_bundle(shown, text), raw=True)


def style(*sheets: str) -> str:
    """Return style sheets for a notebook. On the site, every page links to them instead."""
    return f"<style>{packaged(*sheets)}</style>"


def start(lang: str) -> None:
    """Choose the edition's language and the book's style."""
    set_language(lang)
    if is_static():
        # MyST-NB ends a line wherever the kernel sent text, so the kernel's timer must not do so.
        sys.stdout.flush_interval = 3600  # type: ignore[union-attr]
        return
    from tutor_kit.display.figures import use_style  # for a reader's own use of pyplot

    use_style()
    present(style("display/static/display.css", "display/static/pictures.css"), "")
    if "BINDER_LAUNCH_HOST" in os.environ:
        print(say("views.binder"))
