"""A worked example whose numbers the reader can change, and the calculator that holds them all."""

from collections.abc import Callable
from typing import Any

from anywidget import AnyWidget
from traitlets import Unicode

from tutor_kit.calculator.calculations import CALCULATIONS
from tutor_kit.calculator.working import reply, work_out
from tutor_kit.display.page import is_static, present
from tutor_kit.templating import macros, packaged

HTML = macros("display", "example.html")


def example(calculation: Callable[..., Any], /, *, hidden: bool = False, **arguments: Any) -> None:
    """Show a calculation of ``exact``, with a field for each argument above its working.

    With ``hidden``, the reader is to try first, and then reveals the working a step at a time.
    """
    name = calculation.__name__
    if name not in CALCULATIONS:
        raise ValueError(f"{name} is not one of exact's calculations: {', '.join(CALCULATIONS)}.")
    texts = CALCULATIONS[name].texts(arguments)
    steps = work_out(name, texts)
    html = HTML.example(CALCULATIONS[name], texts, steps, hidden)
    present(html if is_static() else ExampleWidget(html), repr(steps))


def calculator() -> None:
    """Show every calculation, one at a time, each with sample numbers."""
    html = HTML.calculator(CALCULATIONS.values(), work_out)
    titles = "\n".join(calculation.title() for calculation in CALCULATIONS.values())
    present(html if is_static() else ExampleWidget(html), titles)


class ExampleWidget(AnyWidget):
    """The site's forms and script in Jupyter, where the kernel answers their requests."""

    _esm = packaged("calculator/static/example.js") + "export default TutorExample.inJupyter;"
    _css = packaged("calculator/static/example.css")
    html = Unicode().tag(sync=True)

    def __init__(self, html: str) -> None:
        super().__init__(html=html)
        self.on_msg(self._answer)

    def _answer(self, _widget: object, message: dict[str, Any], _buffers: object) -> None:
        answer = None  # which the form reports, if the kernel is interrupted or fails
        try:
            answer = reply(**message["request"])
        finally:
            self.send({"id": message["id"], "reply": answer})
