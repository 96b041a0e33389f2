"""What a student fills in for a question, on the site, in Jupyter, on a sheet or on paper."""

import re

from tutor_core.language import lookup
from tutor_kit.quiz.form import Form
from tutor_kit.templating import macros

BOXES = macros("quiz", "boxes.html")
PARAGRAPH_LINES = 6  # of the box for an open question


def box_labels(form: Form, lang: str | None = None) -> list[str]:
    """Return a label for each step of a stepwise question, or for the one box of any other."""
    if form.kind != "steps":
        return [lookup("answering.question.your_answer", lang)]
    return [f"{i}. {_capital(part.label(lang))}" for i, part in enumerate(form.parts, 1)]


def controls_html(form: Form, lang: str | None = None) -> str:
    """Return the labelled boxes and a sentence on what to type, or the buttons of a yes or no."""
    if form.kind == "yes_no":
        return BOXES.yes_or_no(*lookup("quiz.yes_no", lang))
    lines = PARAGRAPH_LINES if form.kind == "open" else 1
    return BOXES.boxes(box_labels(form, lang), lines, form.advice(lang))


def sheet_controls_html(form: Form, name: str, lang: str) -> str:
    """Return the controls for a sheet, where the options are radio buttons of this name."""
    return BOXES.radios(form.data(lang)["options"], name) or controls_html(form, lang)


def _capital(label: str) -> str:
    """Start with a capital, but leave a symbol such as θ as it is."""
    return re.sub(r"^[a-z](?=[a-z ])", lambda letter: letter[0].upper(), label)
