"""The settings that all of the kit's Jinja templates share."""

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
