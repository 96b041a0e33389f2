"""Matplotlib figures as inline SVG, in one style that suits light and dark pages.

Text stays text, so it is drawn in the reader's own fonts, Chinese included.
"""

import re
from collections.abc import Iterator
from functools import cache
from hashlib import sha256
from html import escape
from io import StringIO
from typing import Any

import matplotlib
import numpy as np
from cycler import cycler
from matplotlib.axes import Axes
from matplotlib.backends.backend_svg import FigureCanvasSVG
from matplotlib.figure import Figure
from matplotlib.lines import AxLine

from tutor_kit.chinese_font import chinese_font
from tutor_kit.display.colours import COLOURS, INK


@cache
def use_style() -> None:
    """Set matplotlib's defaults, with a font by which to measure and draw Chinese."""
    inked = ["text.color", "axes.labelcolor", "axes.edgecolor", "xtick.color", "ytick.color"]
    style = {
        **dict.fromkeys(inked, INK),
        "axes.prop_cycle": cycler(color=COLOURS),
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.titlesize": "medium",
        "font.family": ["DejaVu Sans", chinese_font()],
        "font.size": 10.5,
        "legend.frameon": False,
        "lines.linewidth": 2,
        "svg.fonttype": "none",
        "svg.hashsalt": "tutor",
    }
    for name, value in style.items():
        matplotlib.rcParams[name] = value  # type: ignore[index]


class Picture(Figure):
    """A figure with alternative text, which shows itself as inline SVG."""

    alt = ""

    def __repr__(self) -> str:
        return describe(self, self.alt)

    def _repr_html_(self) -> str:
        return svg(self, self.alt)

    def print_svg(self, buffer: StringIO) -> None:
        """Write SVG with no background. ``savefig`` would draw twice, for each slider's frame."""
        patches = [self.patch, *(axes.patch for axes in self.axes)]
        grounds = {patch: patch.get_facecolor() for patch in patches}
        for each in grounds:
            each.set_facecolor("none")
        FigureCanvasSVG(self).print_svg(buffer)
        for each, colour in grounds.items():
            each.set_facecolor(colour)


def describe(picture: Figure, alt: str) -> str:
    """Return a figure as text, with a checksum by which a snapshot notices a change in its data."""
    drawn = [np.ravel(part) for axes in picture.axes for part in _data(axes) if part is not None]
    # The odd offset keeps round numbers away from ties, which processors could break differently.
    numbers = np.round(np.concatenate([[], *drawn]).astype(float) + 1.2345e-6, 3) + 0.0
    return f"[{alt} #{sha256(repr(numbers.tolist()).encode()).hexdigest()[:6]}]"


def _data(axes: Axes) -> Iterator[Any]:
    for line in axes.lines:
        yield line.get_xydata()
        if isinstance(line, AxLine):
            yield from (line.get_xy1(), line.get_xy2(), line.get_slope())
    for patch in axes.patches:
        yield patch.get_patch_transform().transform(patch.get_path().vertices)
    for marks in axes.collections:
        yield from (marks.get_offsets(), marks.get_array(), getattr(marks, "get_sizes", list)())
        yield from (path.vertices for path in marks.get_paths())
    yield from (image.get_array() for image in axes.images)
    yield from (getattr(text, "xy", text.get_position()) for text in axes.texts)


def svg(picture: Figure, alt: str) -> str:
    buffer = StringIO()
    if isinstance(picture, Picture):
        picture.print_svg(buffer)
    else:
        picture.savefig(buffer, format="svg", transparent=True)
    whole = buffer.getvalue()
    drawing = whole[whole.index("</defs>") + len("</defs>") :]  # past the page-wide <style>
    drawing = re.sub(r'<g id="[^"]*"', "<g", drawing).replace(INK, "currentColor")
    drawing = re.sub(r"<[^>]+>\s*", lambda tag: _shorten(tag[0]), drawing)
    # Two figures on a page must not share the id of a marker or clip path.
    own = sha256(drawing.encode()).hexdigest()[:6]
    drawing = re.sub(r'( id="|href="#|url\(#)', rf"\1f{own}", drawing)
    width, height = picture.get_size_inches() * 72
    return (
        f'<svg class="tutor-figure" role="img" aria-label="{escape(alt)}" '
        f'viewBox="0 0 {width:g} {height:g}" width="{width * 1.45:.0f}">{drawing}'
    )


def _shorten(tag: str) -> str:
    return re.sub(r"(\.\d\d)\d+", r"\1", " ".join(tag.split()))


def figure(alt: str, height: float = 2.8, **settings: object) -> tuple[Picture, Axes]:
    """Return a figure narrow enough for a phone, and its axes with ``settings`` applied.

    ``alt`` says what the picture shows to a reader who cannot see it. For several panels, make
    several figures: they stand side by side where there is room.
    """
    use_style()
    picture = Picture(figsize=(3.7, height), layout="constrained")
    picture.alt = alt
    axes = picture.add_subplot()
    axes.set(**settings)
    return picture, axes
