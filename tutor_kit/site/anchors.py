"""Makes a page's ``<span id>`` anchors, which JupyterLab also follows, into Sphinx's own.

An anchor before a heading becomes that section's address, which is then the same in both editions.
"""

import re
import tomllib
from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.errors import SphinxError

from tutor_core.language import language, say

OLD_LINKS = "old-links.toml"  # beside the editions' folders


def _anchor(node: nodes.Node) -> str | None:
    found = re.fullmatch(r'<span id="([^"]+)"></span>', node.astext())
    return found[1] if found and isinstance(node, nodes.paragraph) else None


def place_anchors(app: Sphinx, doctree: nodes.document) -> None:
    """Give each anchor to what follows it, and let links such as ``lda.md#lda-gibbs`` find it."""
    page = Path(app.env.doc2path(app.env.docname))
    if not (top := doctree.next_node(nodes.section)):
        return
    for section in doctree.findall(nodes.section):
        # Numbered ids, which Chinese headings get, would lead elsewhere once a heading is added.
        section["ids"] = [name for name in section["ids"] if not re.fullmatch(r"id\d+", name)]
    top["ids"].insert(0, f"{page.stem}-top")
    places: dict[str, nodes.Element] = {"": top}
    for span in list(doctree.findall(nodes.paragraph)):
        if name := _anchor(span):
            target = span.next_node(lambda node: not _anchor(node), descend=False, ascend=True)
            if isinstance(target, nodes.section):
                span.parent.remove(span)
            else:
                target = nodes.target()
                span.replace_self(target)
            target["ids"].insert(0, name)
            places[name] = target
    app.env.metadata[app.env.docname]["myst_slugs"] = {name: (0, name, name) for name in places}
    for section in doctree.findall(nodes.section):
        section["ids"] = section["ids"] or [f"{page.stem}-{section.line}"]
    _keep_old_links(page, places)


def _keep_old_links(page: Path, places: dict[str, nodes.Element]) -> None:
    """Give each address that a release had to its passage, or to a link to where that has gone."""
    table = page.parents[1] / OLD_LINKS
    old = tomllib.loads(table.read_text("utf-8")).get(page.stem, {}) if table.exists() else {}
    moved = old.get("moved", {})
    for address, name in (old.get(language(), {}) | {name: name for name in moved}).items():
        other, _, anchor = moved.get(name, f"{page.stem}#{name}").partition("#")
        if other != page.stem:
            target = f"{other}.html#{anchor}".rstrip("#")
            link = f'<a class="tutor-moved" id="{address}" href="{target}">'
            places[""] += nodes.raw("", f"{link}{say('site.moved')}</a>", format="html")
        elif anchor not in places:
            raise SphinxError(f"{OLD_LINKS}: {page.stem} has no {anchor}. Say where it has moved.")
        elif address not in places[anchor]["ids"]:
            places[anchor]["ids"].append(address)
