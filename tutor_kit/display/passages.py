"""Where a link leads in Jupyter: a page beside the notebook, or a copy of its text."""

import re
from functools import cache
from html import escape
from pathlib import Path
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.front_matter import front_matter_plugin

from tutor_core.language import language, say
from tutor_core.typeset import formula
from tutor_kit import BOOK

ANCHOR = re.compile(r'<p><span id="([^"]+)"></span></p>\n')


def files_beside() -> dict[str, str]:
    """Return the file name of each page that lies in the notebook's folder."""
    found = (*Path().glob("*.ipynb"), *Path().glob("*.md"))
    return {path.stem: path.name for path in found if (BOOK / "en" / f"{path.stem}.md").exists()}


def passage_html(link: str) -> str:
    """Return the section that holds a link's anchor, or nothing if the book has no such anchor."""
    page, _, anchor = link.partition(".html#")
    for section in _sections(BOOK / language() / f"{page}.md"):
        if f'data-anchor="{anchor}"' in section:
            note = say("answering.question.copy", page=page)
            return f'{section}<p class="tutor-format">{note}</p>'
    return ""


@cache
def _sections(path: Path) -> list[str]:
    """Return a page's text and code as HTML, cut before each main heading and its anchors."""
    html = re.sub(r"</?a\b[^>]*>|<img [^>]*>", "", page_html(path))  # their files are absent
    html = html.replace("<span id=", "<span data-anchor=")
    return re.sub(r"(<p><span [^>]*></span></p>\s*)*<h2>", "\0\\g<0>", html).split("\0")


def page_html(path: Path) -> str:
    """Return a page's text and code as HTML with no outputs, or nothing if it does not exist."""
    markdown = MarkdownIt(options_update={"typographer": True}).enable(["table", "smartquotes"])
    markdown.use(front_matter_plugin).use(dollarmath_plugin, renderer=_typeset)
    markdown.add_render_rule("fence", _code)
    return markdown.render(path.read_text("utf-8")) if path.is_file() else ""


def _typeset(tex: str, options: dict[str, Any]) -> str:
    return formula(tex, block=options["display_mode"])


def _code(_renderer: object, tokens: list[Token], index: int, *_: object) -> str:
    """Show a cell's code without its options, unless they hide it."""
    options, _rule, code = tokens[index].content.rpartition("\n---\n")
    code = re.sub(r"\A:tags:.*\n+", "", code)
    return "" if "-input" in options else f"<pre>{escape(code)}</pre>"
