"""All that a slider's function shows, in whichever way a student has made it show it."""

import sys
from base64 import b64encode
from collections.abc import Callable
from typing import Any

import numpy as np
from IPython.utils.capture import capture_output

from tutor_core.language import say
from tutor_kit.display.views import View, is_exact, printed, view


def everything_from(function: Callable[..., Any], arguments: dict[str, Any]) -> list[View]:
    """Call a function; return views of what it printed, displayed, returned and left drawn."""
    before = _open_figures()
    try:
        with capture_output(stderr=False) as captured:
            result = function(**arguments)
    finally:
        drawn = [figure for figure in _open_figures() if figure not in before]
        for figure in drawn:  # or Jupyter would show it again under the cell
            sys.modules["matplotlib.pyplot"].close(figure)
    views = [printed(captured.stdout.rstrip())] if captured.stdout.strip() else []
    views += [_displayed(output.data) for output in captured.outputs]
    figures = set()
    for part in _parts(result) + drawn:
        if not _is_drawn(part):
            views.append(view(part))
        elif (figure := part.get_figure(root=True)) not in figures:
            figures.add(figure)  # it is shown once, however many of its lines came
            views.append(view(figure))
    return views


def _is_drawn(part: Any) -> bool:
    """Tell whether this is a matplotlib figure or a part of one, without importing matplotlib."""
    return hasattr(part, "get_figure")


def _parts(result: Any) -> list[Any]:
    """Return the things to show side by side. A list or array of plain values is one thing."""
    if isinstance(result, tuple) and not is_exact(result):
        return [part for each in result for part in _parts(each)]
    if isinstance(result, list | np.ndarray):
        items = result if isinstance(result, list) else list(result.flat)
        if any(_is_drawn(each) or isinstance(each, View) for each in items):
            return items
    return [] if result is None else [result]


def _open_figures() -> list[Any]:
    pyplot = sys.modules.get("matplotlib.pyplot")
    return list(map(pyplot.figure, pyplot.get_fignums())) if pyplot else []


def _displayed(data: dict[str, Any]) -> View:
    text = data.get("text/plain", "")
    if png := data.get("image/png"):  # from plt.show()
        png = b64encode(png).decode() if isinstance(png, bytes) else png
        return View(f'<img alt="{say("views.figure")}" src="data:image/png;base64,{png}">', text)
    return View(data["text/html"], text) if "text/html" in data else printed(text)
