"""Small pieces of output, each as HTML for the reader and as plain text for the snapshots."""

import inspect
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal, localcontext
from html import escape
from textwrap import dedent
from typing import Any

import numpy as np
from markupsafe import Markup
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer
from sympy import Basic, Expr, Float, Matrix, MatrixBase, Rational

from tutor_core.exact import tex
from tutor_core.language import listed, say
from tutor_core.typeset import formula, prose
from tutor_kit.display.colours import COLOURS, colour
from tutor_kit.templating import macros

HTML = macros("display", "views.html")


@dataclass(frozen=True, repr=False)
class View:
    html: str
    text: str

    def __post_init__(self) -> None:
        # A macro returns Markup, which would escape any HTML that a reader adds to it.
        object.__setattr__(self, "html", str(self.html))

    def _repr_html_(self) -> str:
        return self.html

    def __repr__(self) -> str:
        return self.text


def view(part: Any) -> View:
    """Return a view of anything. A string is an author's sentence, with TeX between ``$`` signs."""
    if isinstance(part, str):
        return View(f'<p class="tutor-note">{prose(part)}</p>', part)
    if html := getattr(part, "_repr_html_", str)():
        return View(html, repr(part))
    if hasattr(part, "savefig"):
        from tutor_kit.display.figures import describe, svg  # only a page that draws needs it

        return View(svg(part, say("views.figure")), describe(part, say("views.figure")))
    if is_exact(part):
        return _displayed(tex(part), str(part))
    return printed(str(part))


def _displayed(source: str, text: str) -> View:
    return View(f'<div class="tutor-equation">{formula(source, block=True)}</div>', text)


def is_exact(value: Any) -> bool:
    """Tell whether this is a sympy value, or a list of them."""
    if isinstance(value, tuple | list):
        return bool(value) and all(map(is_exact, value))
    return isinstance(value, Expr | MatrixBase)


def printed(text: str) -> View:
    return View(f'<pre class="tutor-printed">{escape(text)}</pre>', text)


def show(*parts: Any) -> View:
    """Put several parts together: side by side where there is room, else one under another."""
    views = [view(part) for part in parts]
    html = "".join(each.html for each in views)
    return View(f'<div class="tutor-row">{html}</div>', "\n".join(each.text for each in views))


def _symbolic(value: Any) -> Any:
    if isinstance(value, np.ndarray | np.generic):
        entries = _symbolic(value.tolist())
        return Matrix(entries) if value.ndim == 2 else entries
    if isinstance(value, list | tuple):
        return list(map(_symbolic, value))
    return Float(round(value, 3)) if isinstance(value, float) else value


def equation(name: str, value: Any) -> View:
    """Typeset ``name = value``, where ``name`` is TeX. Floats keep three decimals."""
    source = f"{name} = {tex(_symbolic(value))}"
    return _displayed(source, source)


def plain(value: Any, digits: int = 3) -> str:
    """Return a value as text. A float is rounded as on paper, halves up, and is never −0."""
    if isinstance(value, float | np.floating):
        with localcontext(rounding=ROUND_HALF_UP):
            text = format(Decimal(f"{value:.13g}"), f"z,.{digits}f")
    elif isinstance(value, int | np.integer):
        text = f"{value:,}"
    elif isinstance(value, Rational):
        text = str(value)
    else:
        return str(value)
    return text.replace("Infinity", "∞").replace("-", "−")


def _check_labels(labels: Sequence[Any], count: int) -> None:
    if len(labels) != count:
        names = listed(map(str, labels))
        raise ValueError(say("views.labels", count=count, given=len(labels), names=names))


def table(
    rows: Iterable[Iterable[Any]],
    columns: Sequence[Any],
    index: Sequence[Any] | None = None,
    *,
    title: str = "",
    digits: int = 3,
    shade: Callable[[Any], str] | None = None,
) -> View:
    """Return a table in which all text stays text. ``shade`` gives a cell's background."""
    cells = [list(row) for row in rows]
    columns = list(map(str, columns))
    texts = [[plain(value, digits) for value in row] for row in cells]
    if index is not None:
        index = list(map(str, index))
        _check_labels(index, len(cells))
        texts = [[name, *row] for name, row in zip(index, texts, strict=True)]
    if cells and columns:
        _check_labels(columns, max(map(len, cells)))

    def cell_html(value: Any) -> str:
        is_formula = isinstance(value, Basic) and not isinstance(value, Rational)
        return Markup(formula(tex(value))) if is_formula else plain(value, digits)

    text = "\n".join([title, *map(" | ".join, [columns, *texts])])
    return View(HTML.table(cells, columns, index, title, shade, cell_html), text.strip())


def heatmap(
    matrix: Any,
    columns: Sequence[Any],
    index: Sequence[Any],
    *,
    title: str = "",
    digits: int = 2,
    top: float | None = None,
) -> View:
    """Return a table shaded blue above zero and orange below it, most deeply at ``top``."""
    rows = matrix.tolist() if hasattr(matrix, "tolist") else matrix
    deepest = top or max(abs(float(value)) for row in rows for value in row) or 1

    def shade(value: Any) -> str:
        depth = min(1, abs(float(value)) / deepest)
        return f"{COLOURS[float(value) < 0]}{round(150 * depth):02x}"

    return table(rows, columns, index, title=title, digits=digits, shade=shade)


def bars(
    values: Iterable[Any],
    labels: Sequence[Any],
    *,
    title: str = "",
    digits: int = 3,
    top: float | None = None,
    topic: int | None = None,
) -> View:
    """Return labelled bars, full at ``top``: in one ``topic``'s colour, or else one to a topic."""
    values = list(values)
    _check_labels(labels, len(values))
    full = top or max(abs(float(value)) for value in values) or 1
    rows = []
    for k, (label, value) in enumerate(zip(labels, values, strict=True)):
        width, reading = min(1, abs(float(value)) / full), plain(value, digits)
        if isinstance(value, Rational) and value.q > 1:
            decimal = plain(float(value), digits)
            reading += f" ≈ {decimal}" if 10**digits % value.q else f" = {decimal.rstrip('0')}"
        rows.append((str(label), reading, f"{width:.1%}", colour(k if topic is None else topic)))
    text = ", ".join(f"{label} {reading}" for label, reading, *_ in rows)
    return View(HTML.bars(rows, title, any(map(is_exact, values))), f"{title} {text}".strip())


def tokens(documents: Iterable[Iterable[tuple[str, int | None]]]) -> View:
    """Return a line for each document of (text, topic) pairs, coloured and numbered by topic.

    Text whose topic is None is left as it is.
    """
    lines, texts = list(map(list, documents)), []
    for line in lines:
        texts.append("".join(word if k is None else f"{word}[{k + 1}]" for word, k in line))
    return View(HTML.tokens(lines, colour), "\n".join(texts))


def coloured(code: str) -> str:
    """Return Python's source as HTML, with the classes by which a theme colours it."""
    return highlight(code, PythonLexer(), HtmlFormatter())


def listing(*functions: Any) -> View:
    """Return the source of the very functions that run, folded away."""
    source = "\n\n".join(dedent(inspect.getsource(function)) for function in functions)
    title = say("views.source", names=", ".join(function.__name__ for function in functions))
    code = coloured(source)
    return View(f'<details class="tutor-fold"><summary>{title}</summary>{code}</details>', title)
