"""One function and its ranges, as live widgets in Jupyter and as ready frames on the site."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from itertools import product
from math import prod
from typing import Any, TypeVar

import ipywidgets
from sympy import Rational

from tutor_core.exact import rational
from tutor_core.language import say
from tutor_kit.display.capture import everything_from
from tutor_kit.display.page import is_static, present
from tutor_kit.display.views import View, printed, show
from tutor_kit.templating import embed, macros

HTML = macros("display", "slider.html")
MAX_FRAMES = 1000

F = TypeVar("F", bound=Callable[..., Any])


class Slider:
    """A labelled range of values, which a mapping can give names to.

    It begins at ``start``, or at the nearest value to it. The PDF shows that frame, and one for
    each value in ``printed``. If none of the names is a number, they are shown as buttons.
    """

    def __init__(
        self, label: str, values: Iterable[Any], start: Any = None, printed: Iterable[Any] = ()
    ) -> None:
        values = values if isinstance(values, Iterable) else [values]
        named = values if isinstance(values, Mapping) else {_name(value): value for value in values}
        self.label, self.names, self.values = label, list(map(_name, named)), list(named.values())
        if len(named) < 2:
            raise ValueError(say("views.slider.too_few", label=label))
        numbers = list(map(_number, self.values))
        # "1/4" is meant for arithmetic. Texts such as "1999" are more likely to be labels.
        if None not in numbers and any(number.q > 1 for number in numbers):
            pairs = zip(self.values, numbers, strict=True)
            self.values = [number if isinstance(value, str) else value for value, number in pairs]
        self.is_choice = all(_number(name) is None for name in self.names)
        self.start = 0 if start is None else self.position(start)
        self.printed = list(map(self.position, printed))

    def position(self, wanted: Any) -> int:
        """Return the place of a value or a name, or else of the nearest number, or else 0."""
        for among in (self.values, self.names):
            if str(wanted) in (spelt := list(map(str, among))):
                return spelt.index(str(wanted))
        target, numbers = _number(wanted), list(map(_number, self.values))
        if target is None:
            return 0
        gaps = {i: abs(number - target) for i, number in enumerate(numbers) if number is not None}
        return min(gaps, key=gaps.__getitem__, default=0)


def _name(value: Any) -> str:
    return str(float(f"{value:.12g}") if isinstance(value, float) else value)


def _number(value: Any) -> Any:
    with suppress(ValueError):
        return rational(value)
    return None


def fractions(low: Any, high: Any, step: Any) -> list[Any]:
    """Return the exact fractions from ``low`` to ``high``, both included."""
    low, high, step = rational(low), rational(high), rational(step)
    return [low + i * step for i in range((high - low) // step + 1)]


def sliders(**ranges: Slider | Iterable[Any]) -> Callable[[F], F]:
    """Show the decorated function under one slider for each of its arguments.

    Whatever the function prints, draws or returns is shown. A tuple's parts stand side by side.
    A bare range is labelled with its argument's name.
    """

    def decorate(function: F) -> F:
        controls = [r if isinstance(r, Slider) else Slider(name, r) for name, r in ranges.items()]

        def frame(positions: Sequence[int]) -> list[View]:
            chosen = zip(ranges, controls, positions, strict=True)
            return _call(function, {name: s.values[i] for name, s, i in chosen})

        first = show(*frame([slider.start for slider in controls]))
        text = [f"{s.label} = {s.names[s.start]} ({' '.join(s.names)})" for s in controls]
        home = _frames if is_static() else _widgets
        present(home(function.__name__, controls, frame, first), "\n".join([*text, first.text]))
        return function

    return decorate


def _call(function: Callable[..., Any], arguments: dict[str, Any]) -> list[View]:
    """Try exact fractions first, then floats, without which ``np.log`` and its like fail."""
    floats = {name: float(x) for name, x in arguments.items() if isinstance(x, Rational)}
    if floats:
        with suppress(TypeError):
            return everything_from(function, arguments)
    return everything_from(function, arguments | floats)


Frame = Callable[[Sequence[int]], list[View]]


def _widgets(name: str, controls: list[Slider], frame: Frame, first: View) -> ipywidgets.VBox:
    picture = ipywidgets.HTML(first.html)
    reset = ipywidgets.Button(description=say("views.reset"))
    handles = [
        (ipywidgets.ToggleButtons if slider.is_choice else ipywidgets.SelectionSlider)(
            options=slider.names,
            index=slider.start,
            description=slider.label,
            style={"description_width": "initial"},
            layout={"width": "min(100%, 36em)"},
        )
        for slider in controls
    ]

    def redraw(_: object) -> None:
        try:
            picture.value = show(*frame([handle.index for handle in handles])).html
        except Exception as error:  # Jupyter would hide it, and the student has edited this code
            picture.value = printed(f"{name}: {error!r}").html

    def restart(_: object) -> None:
        for handle, slider in zip(handles, controls, strict=True):
            handle.index = slider.start

    for handle in handles:
        handle.observe(redraw, "index")
    reset.on_click(restart)
    return ipywidgets.VBox([*handles, reset, picture])


def _frames(name: str, controls: list[Slider], frame: Frame, first: View) -> str:
    sizes = [len(slider.values) for slider in controls]
    if prod(sizes) > MAX_FRAMES:
        raise ValueError(f"{name} needs {prod(sizes)} frames, and the limit is {MAX_FRAMES}.")
    parts: dict[str, int] = {}  # frames share the parts that they have in common
    frames = [
        [parts.setdefault(part.html, len(parts)) for part in frame(positions)]
        for positions in product(*map(range, sizes))
    ]
    data = {
        "names": [slider.names for slider in controls],
        "parts": list(parts),
        "frames": frames,
        "printed": [slider.printed for slider in controls],
    }
    return HTML.sliders(name, controls, first, embed(data, "tutor-frames"))
