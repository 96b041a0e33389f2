"""How well typed numbers fit given values: the rules for decimals, rounding and follow-through.

``static/closeness.js`` does the same.
"""

from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction
from typing import Any

from tutor_kit.quiz.arithmetic import TOLERANCE, Number, evaluate
from tutor_kit.quiz.form import Form, Part
from tutor_kit.quiz.notation import symbols
from tutor_kit.quiz.read import Typed
from tutor_kit.quiz.surd import Surd, Unreadable

FULL, ROUGH = 1.0, 0.5  # the credit for a right number, and for one with too few digits
NEAR = Fraction(1, 100)  # a decimal that misses by no more than this share is told so

Measure = Callable[[Number, Surd, Form], float]


def fit(typed: Number, value: Surd, form: Form) -> float:
    """Return the credit that a number earns as this value: ``FULL``, ``ROUGH`` or none."""
    wanted = form.digits
    if wanted is None and abs(float(typed.value) - float(value)) > abs(float(value)) / 9 + 1e-8:
        return 0  # further than any rule below allows, and far quicker to see
    if wanted is not None and typed.places is not None and typed.places < wanted:
        enough = typed._replace(places=wanted).stands_for(value)  # 0.9 may be 0.90
    elif typed.value == value or typed.within(TOLERANCE, value):
        enough = True
    else:
        enough = typed.stands_for(value) and (wanted is not None or typed.digits >= 3)
    if enough:
        return FULL
    return ROUGH if typed.stands_for(value) and typed.digits >= 2 else 0


def is_near(typed: Number, value: Surd, form: Form) -> bool:
    """Could this be the value, rounded too far or too early, or cut short?"""
    if not typed.inexact:
        return bool(fit(typed, value, form))
    return typed.within(NEAR, value) or typed.stands_for(value) or typed.begins(value)


def lacks_percent(typed: Number, value: Surd, form: Form) -> bool:
    """Is the value a share, which this number would fit with a % after it?"""
    with suppress(Unreadable):
        return 0 < float(value) < 1 and bool(fit(typed.percent(), value, form))
    return False


def fit_all(typed: list[Any], values: list[Surd], form: Form, measure: Measure = fit) -> float:
    """Return the worst fit among the numbers. A direction may have either sign."""
    signed = [values, [-value for value in values]] if form.kind == "direction" else [values]
    return max(
        min(measure(number, value, form) for number, value in zip(typed, each, strict=False))
        for each in signed
    )


def is_parallel(typed: list[Any], values: list[Surd]) -> bool:
    """Do these numbers point along the values, at any length but zero?"""
    pairs = [(number.value, value) for number, value in zip(typed, values, strict=True)]
    with suppress(Unreadable):
        crossed = all(a * y == b * x for a, x in pairs for b, y in pairs)
        return crossed and any(a.terms for a, _ in pairs)
    return False


def carried(part: Part, given: list[Any], typed: Typed, form: Form) -> float:
    """Return how well a whole step follows from the student's own earlier numbers."""
    pairs = zip(given, part.follows, strict=False)
    with suppress(Unreadable):
        return min((_follows(number, formula, typed, form) for number, formula in pairs), default=0)
    return 0


def _follows(given: Number, formula: str, typed: Typed, form: Form) -> float:
    """Return how well a number fits a formula over the earlier ones.

    A calculator keeps digits that were not written down, so the result may be off by as much as
    the rounding of each earlier number could move it.
    """
    earlier = [number and number.value for number in typed]
    value = _work_out(formula, earlier)
    credit = fit(given, value, form)
    if credit == FULL or given.places is None or not any(n and n.inexact for n in typed):
        return credit
    gap = abs(given.value.approximate() - value.approximate()) - given.margin(form.digits)
    for i, number in enumerate(typed):
        if gap > 0 and number and f"{{{i}}}" in formula:
            moved = [*earlier[:i], number.value + number.margin(form.digits), *earlier[i + 1 :]]
            gap -= abs(_work_out(formula, moved).approximate() - value.approximate())
    return credit if gap > 0 else FULL


def _work_out(formula: str, earlier: list[Surd | None]) -> Surd:
    text = formula.format(*("?" if value is None else f"({value})" for value in earlier))
    return evaluate(symbols(text, "steps"))[0].value
