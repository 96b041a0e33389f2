"""Lets a page run its worked examples, exercises and runnable cells."""

from html import escape
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx

from tutor_core.language import language, lookup, say
from tutor_kit.templating import embed

SCRIPTS = Path(__file__).with_name("scripts")
PYTHON = ("runner-worker.js", "runner-python.js")
EDITORS = ("runner-editor.js", "runner-cells.js")
TAGS = {"tag_runnable", "tag_exercise"}


def _cells(doctree: nodes.document) -> list[nodes.container]:
    return [cell for cell in doctree.findall(nodes.container) if TAGS & set(cell["classes"])]


def _notebook(app: Sphinx, page: str) -> str:
    return "/".join(Path(app.env.doc2path(page)).parts[-3:])


def point_to_notebook(app: Sphinx, doctree: nodes.document, page: str) -> None:
    """Say under each cell where it can be run, for a reader who cannot run it here."""
    runtime = app.config.tutor_runtime
    path = f"<code>{escape(_notebook(app, page))}</code>"
    text = say("exercises.page.no_script" if runtime else "exercises.page.no_runtime", path=path)
    note = f'<p class="tutor-elsewhere">{text}</p>'
    html = f"<noscript>{note}</noscript>" if runtime else note
    for cell in _cells(doctree):
        cell.parent.insert(cell.parent.index(cell) + 1, nodes.raw("", html, format="html"))


def add_runner(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: nodes.document | None
) -> None:
    """Link the scripts from just the pages that use them. They load the runtime on demand."""
    has_cells = bool(doctree and _cells(doctree))
    has_examples = '<form class="tutor-example"' in context.get("body", "")
    if not (app.config.tutor_runtime and (has_cells or has_examples)):
        return
    own = {"lang": language(), "notebook": _notebook(app, page), "words": lookup("exercises.page")}
    context["body"] += embed(app.config.tutor_runtime | own, "tutor-runtime")
    for name in PYTHON + EDITORS if has_cells else PYTHON:
        app.add_js_file(name, priority=800, loading_method="defer")
