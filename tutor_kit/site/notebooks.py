"""Each page as an ``.ipynb`` to hand out, and the package that it needs."""

import mimetypes
import re
from base64 import b64encode
from pathlib import Path
from typing import Any

import jupytext
import nbformat
from hatchling.builders.wheel import WheelBuilder
from sphinx.application import Sphinx

from tutor_core.language import language, say
from tutor_kit import KIT

FOLDER = "_notebooks"


def write_wheel(app: Sphinx) -> None:
    """Put the package beside the notebooks, so that readers get the one that built these pages."""
    folder = Path(app.outdir, FOLDER)
    for old in folder.glob("*.whl"):
        old.unlink()
    folder.mkdir(parents=True, exist_ok=True)
    list(WheelBuilder(str(KIT.parent)).build(directory=str(folder), versions=["standard"]))


def notebook(page: Path, lang: str, wheel: str) -> Any:
    """Return a page with its pictures inside it, under a note on how to run it."""
    found = jupytext.read(page)
    del found.metadata["jupytext"]
    for cell in found.cells:
        if cell.cell_type == "markdown":
            cell.source = re.sub(r"(\]\([\w-]+)\.md(?=[#)])", r"\1.ipynb", cell.source)
            for picture in re.findall(r"!\[[^\]]*\]\(([^):]+)\)", cell.source):
                name, data = Path(picture).name, b64encode((page.parent / picture).read_bytes())
                cell.setdefault("attachments", {})[name] = {
                    mimetypes.guess_type(name)[0]: data.decode()
                }
                cell.source = cell.source.replace(f"({picture})", f"(attachment:{name})")
    note = say("site.notebook.install", lang, wheel=wheel)
    found.cells.insert(0, nbformat.v4.new_markdown_cell(note))
    for number, cell in enumerate(found.cells):
        cell["id"] = f"cell-{number}"
    return found


def offer(app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: object) -> None:
    """Write a page's notebook, and put it and the package first in the menu of downloads."""
    menus = [b for b in context.get("header_buttons", []) if b.get("label") == "download-buttons"]
    if not (menus and "kernelspec" in app.env.metadata[page]):
        return
    folder = Path(app.outdir, FOLDER)
    name, wheel = f"{Path(page).name}.ipynb", next(folder.glob("*.whl")).name
    nbformat.write(notebook(Path(app.env.doc2path(page)), language(), wheel), folder / name)
    links = [
        {
            "type": "link",
            "url": context["pathto"](f"{FOLDER}/{file}", 1),
            "text": say(f"site.notebook.{what}"),
            "tooltip": say(f"site.notebook.{what}_tip"),
            "icon": f"fas fa-{icon}",
            "label": f"download-{what}-button",
        }
        for file, what, icon in ((name, "notebook", "code"), (wheel, "package", "box"))
    ]
    menus[0]["buttons"] = links + [b for b in menus[0]["buttons"] if b["text"] != ".ipynb"]
