"""What the site shows of a page's code: not the set-up, and display code only when asked."""

import re

from docutils import nodes
from sphinx.application import Sphinx

from tutor_core.language import say

SET_UP = re.compile(r"^start\(", re.MULTILINE)
CODE = re.compile(r'(?<=<div class="highlight"><pre>).*?(?=</pre>)', re.DOTALL)


def fold_code(app: Sphinx, doctree: nodes.document) -> None:
    """Leave out the code that calls ``start``, and fold ``hide-input`` code below its output."""
    label = say("site.show_code")
    for code in list(doctree.findall(nodes.container)):
        if code.get("nb_element") != "cell_code_source":
            continue
        cell = code.parent
        if SET_UP.search(code.astext()):
            cell.remove(code)
            if not cell.children:
                cell.parent.remove(cell)
        elif cell.get("hide_mode") == "input":
            del cell["hide_mode"]  # or MyST-NB would put its own bar above the output
            cell.remove(code)
            opening = f'<details class="tutor-code"><summary>{label}</summary>'
            cell += [_html(opening), code, _html("</details>")]


def _html(text: str) -> nodes.raw:
    return nodes.raw("", text, format="html")


def hang_lines(html: str) -> str:
    """Mark each line of code with its indent, so that a phone wraps it to the right of that."""

    def hung(line: str) -> str:
        code = re.sub("<[^>]*>", "", line)
        indent = len(code) - len(code.lstrip(" "))
        return f'<span class="tutor-line" style="--indent:{indent}">{line}</span>' if code else line

    return CODE.sub(lambda block: "\n".join(map(hung, block[0].split("\n"))), html)
