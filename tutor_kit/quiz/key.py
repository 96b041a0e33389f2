"""What a question's numbers lead to: the right answer, its working, and each known mistake's."""

import operator
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, partial
from types import SimpleNamespace
from typing import Any, NamedTuple

from tutor_core.exact import Step
from tutor_core.language import say
from tutor_kit.quiz.arithmetic import TOLERANCE
from tutor_kit.quiz.form import Form, Text
from tutor_kit.quiz.surd import Surd, Unreadable

Numbers = dict[str, Any]


@dataclass(frozen=True)
class Mistake:
    """A known wrong turn.

    ``rule`` takes the question's numbers as attributes, with the key as ``key``, and returns what
    this mistake gives, or None where it cannot happen. ``step`` is the part that it spoils in a
    stepwise question, and ``anchor`` a passage other than the question's own.

    A draw is rejected if the mistake could pass for its key. Where ``every_draw`` is false, the
    draw stands, and the mistake goes unrecognised in it.
    """

    name: str
    rule: Callable[[Any], Sequence[Any] | None]
    label: Text
    message: Text
    credit: float = 0
    step: int = 0
    anchor: str = ""
    every_draw: bool = True


class Solution(NamedTuple):
    """The key, and the working: steps from ``exact``, or your own as (label, formula, …)."""

    key: Sequence[Any]
    steps: Sequence[Step | tuple[Any, ...]]


class Slip(NamedTuple):
    """A mistake with the values that it gives for one set of numbers."""

    mistake: Mistake
    values: list[Surd]


class Key:
    """The right ``values`` and their ``steps``. The mistakes are worked out when first needed.

    ``given`` has the numbers as attributes, in fractions.
    """

    def __init__(
        self,
        numbers: Numbers,
        solve: Callable[[Any], Solution],
        form: Form,
        mistakes: Sequence[Mistake],
    ) -> None:
        self.numbers, self._form, self._mistakes = numbers, form, mistakes
        self.given = SimpleNamespace(**{name: _exact(value) for name, value in numbers.items()})
        values, self.steps = solve(self.given)
        self.values = self.given.key = [Surd.of(value) for value in values]
        if form.kind != "open" and len(self.values) != form.counts[-1]:
            raise ValueError(say("quiz.errors.size"))

    @cached_property
    def slips(self) -> list[Slip]:
        """The mistakes that these numbers can show, with their values."""
        slips = self._slips_of(self._mistakes)
        return [s for s in slips if not self._passes_for_key(s, exactly=s.mistake.every_draw)]

    @cached_property
    def tells_mistakes_apart(self) -> bool:
        """Does every mistake differ from the key, even when both are rounded to two digits?"""
        heeded = [mistake for mistake in self._mistakes if mistake.every_draw]
        return not any(self._passes_for_key(slip, exactly=False) for slip in self._slips_of(heeded))

    def _slips_of(self, mistakes: Sequence[Mistake]) -> Iterator[Slip]:
        for mistake in mistakes:
            with suppress(ZeroDivisionError, Unreadable):  # the mistake leads to no answer at all
                if (values := mistake.rule(self.given)) is not None:
                    yield Slip(mistake, [Surd.of(value) for value in values])

    def _passes_for_key(self, slip: Slip, *, exactly: bool) -> bool:
        form = self._form
        by_part = form.optional or form.kind == "steps"
        key = self.values[form.spans[slip.mistake.step]] if by_part else self.values
        keys = [key, [-value for value in key]] if form.kind == "direction" else [key]
        same = operator.eq if exactly else partial(alike, places=form.digits)
        return any(all(map(same, slip.values, each)) for each in keys)


def alike(a: Surd, b: Surd, places: int | None = None) -> bool:
    """Could one decimal, of two digits or more or of these places, be taken for both?"""
    x, y = float(a), float(b)
    if places is not None and round(x, places) == round(y, places):
        return True
    return f"{x:.2g}" == f"{y:.2g}" or abs(x - y) <= 2 * float(TOLERANCE) * abs(y)


def _exact(value: Any) -> Any:
    return [_exact(entry) for entry in value] if isinstance(value, list) else Fraction(str(value))
