"""Pictures to drag. Each is one JavaScript module, which the site and Jupyter both run."""

import json
import re
from collections.abc import Sequence
from typing import Any

import numpy as np
from anywidget import AnyWidget
from matplotlib.ticker import MaxNLocator

from tutor_core.language import lookup, say
from tutor_kit.display.colours import COLOURS, INK
from tutor_kit.display.figures import figure
from tutor_kit.display.page import is_static, mime_bundle
from tutor_kit.display.views import View, bars, show
from tutor_kit.templating import packaged

CLOUD = ((1, 2.5), (1.5, 4.5), (3.5, 3), (3.5, 6), (6, 4.5), (5.5, 7), (7, 6.5))
MAX_POINTS = 50
KEPT, LOST = COLOURS[:2]


class Draggable:
    """A script with its settings, and a still picture for wherever scripts do not run."""

    def __init__(self, name: str, settings: dict[str, Any], still: View) -> None:
        words = lookup(f"pictures.{name}") | {"reset": say("views.reset")}
        settings = settings | {"name": name, "words": words}
        # The one import is written out, because a page on disk may import nothing.
        source = packaged("display/pictures/plane.js", f"display/pictures/{name}.js")
        source = re.sub(r'import \{[^}]*\} from "./plane.js";', "", source)
        self.script = f"{source}const render = ({{ el }}) => mount(el, {json.dumps(settings)});"
        self.name, self.still = name, still

    def html(self) -> str:
        """Return the still, and a script that puts the live picture in its place."""
        return (
            f'<div data-still="{self.name}">{self.still.html}</div>'
            f'<script type="module">{self.script}\n'
            f"const el = document.querySelector('[data-still={self.name}]');\n"
            'el.removeAttribute("data-still"); render({ el });</script>'
        )

    def _repr_mimebundle_(self, **_: Any) -> dict[str, Any]:
        if is_static():
            return mime_bundle(self.html(), self.still.text)
        widget = AnyWidget(_esm=f"{self.script} export default {{ render }};")
        return mime_bundle(widget, self.still.text) | {"text/html": self.still.html}


def _pairs(rows: Any, counts: range, fault: str) -> np.ndarray:
    """Return rows of two finite numbers each, or raise the message ``fault``."""
    try:
        array = np.array(rows, dtype=float)
    except (TypeError, ValueError):
        raise ValueError(fault) from None
    if array.shape[1:] != (2,) or len(array) not in counts or not np.isfinite(array).all():
        raise ValueError(fault)
    return array


def _square(low: np.ndarray, high: np.ndarray) -> dict[str, Any]:
    """Return a square of the plane that holds this box with room to spare, and its grid's step."""
    extent = float(max(high - low)) or 1.0
    ticks = MaxNLocator(8, steps=[1, 2, 5, 10]).tick_values(0, extent)
    tick = float(f"{ticks[1] - ticks[0]:.3g}")
    width = tick * (np.ceil(extent / tick) + 3)
    corner = tick * (np.floor((low + high - width) / 2 / tick) + 0.5)
    return {"corner": corner.tolist(), "width": float(width), "tick": tick}


def pca_points(points: Sequence[Sequence[Any]] = CLOUD) -> Draggable:
    """Return points in the plane to drag, which their mean, axes and projections follow."""
    words = lookup("pictures.pca-points")
    X = _pairs(points, range(2, MAX_POINTS + 1), words["refusal"].format(most=MAX_POINTS))
    mean = X.mean(axis=0)
    _, sigma, (along, _) = np.linalg.svd(X - mean)
    feet = mean + np.outer((X - mean) @ along, along)

    picture, axes = figure(words["alt"], aspect=1)
    axes.axline(mean, mean + along * np.sign(along[np.abs(along).argmax()]), color=KEPT)
    axes.plot(*np.stack([X.T, feet.T], axis=1), color=LOST)
    axes.plot(*X.T, "o", color=INK)
    names = [words["centred"]["along"], words["centred"]["across"]]
    still = show(picture, bars(sigma**2 / (len(X) - 1), names, digits=2))
    view = _square(X.min(axis=0, initial=0), X.max(axis=0, initial=0))
    return Draggable("pca-points", view | {"points": X.tolist()}, still)


def svd_circle(matrix: Sequence[Sequence[Any]] = ((2, 0.5), (0.5, 1.5))) -> Draggable:
    """Return a 2×2 matrix's columns to drag, and the ellipse that it makes of the unit circle."""
    words = lookup("pictures.svd-circle")
    X = _pairs(matrix, range(2, 3), words["refusal"])
    U, sigma, _ = np.linalg.svd(X)
    angles = np.linspace(0, 2 * np.pi, 73)
    circle = np.array([np.cos(angles), np.sin(angles)])

    picture, axes = figure(words["alt"], aspect=1)
    axes.plot(*circle, ":", color=INK, linewidth=1)
    axes.plot(*X @ circle, color=KEPT, linewidth=1)
    for u, length, colour in zip(U.T, sigma, (KEPT, LOST), strict=True):
        tip = length * u * np.sign(u[np.abs(u).argmax()])
        axes.plot([0, tip[0]], [0, tip[1]], color=colour)
    still = show(picture, bars(sigma, [words["long"], words["short"]], digits=2))
    reach = np.full(2, max(np.linalg.norm(X, axis=1).max(), 1))
    view = _square(-reach, reach)
    view["corner"] = [-view["width"] / 2] * 2
    return Draggable("svd-circle", view | {"columns": X.T.tolist()}, still)
