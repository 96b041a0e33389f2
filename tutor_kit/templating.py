"""The kit's Jinja templates, with the settings that they share, and its scripts and styles."""

import json
import re
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from tutor_core.language import lookup, say
from tutor_core.typeset import prose
from tutor_kit import KIT


def templates_of(part: str) -> Environment:
    """Return the templates in the ``templates`` folders of one part, such as ``"grading"``.

    A template escapes every value that is not marked ``safe``, and fails on an unknown name.
    """
    environment = Environment(
        loader=FileSystemLoader(sorted((KIT / part).glob("**/templates"))),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "ensure_ascii": False}
    environment.globals.update(say=say, lookup=lookup)
    environment.filters.update(prose=prose)
    return environment


def macros(part: str, template: str) -> Any:
    """Return an object whose methods are a template's macros, and return pieces of HTML.

    Line breaks and indents only lay the template out, so those between two tags are not written.
    """
    source = packaged(f"{part}/templates/{template}")
    source = re.sub(r"(?<=[>}])\n\s*(?=[<{])", "", source)
    return templates_of(part).from_string(re.sub(r"\n\s*", " ", source)).module


def embed(data: Any, kind: str) -> str:
    """Return data for the page's scripts, in an element that no text within it can end."""
    text = json.dumps(data, ensure_ascii=False, separators=(",", ":"))
    text = text.replace("</", "<\\/").replace("<!", "\\u003c!")
    return f'<script type="application/json" class="{kind}">{text}</script>'


def packaged(*paths: str) -> str:
    """Return the text of some of the kit's own files, one after another."""
    return "".join((KIT / path).read_text("utf-8") for path in paths)
