"""Our rules for a typed decimal, as the ranges that a learning platform can compare with."""

from collections.abc import Iterable, Iterator
from decimal import ROUND_HALF_DOWN, ROUND_HALF_UP, Context, Decimal
from typing import NamedTuple

from tutor_core.language import SPACE, language, lookup
from tutor_kit.quiz import Problem
from tutor_kit.quiz.closeness import FULL, ROUGH
from tutor_kit.quiz.key import TOLERANCE, Slip
from tutor_kit.quiz.surd import Surd

DIGITS = 12  # a platform compares floating-point numbers, which hold a few more


class Band(NamedTuple):
    """What a number within ``margin`` of ``centre`` earns. The first band that holds it counts."""

    centre: Decimal
    margin: Decimal
    credit: float
    message: str

    def holds(self, number: Decimal) -> bool:
        return abs(number - self.centre) <= self.margin


def decimal(value: Surd) -> Decimal:
    fraction = value.approximate()
    return Context(DIGITS).divide(fraction.numerator, fraction.denominator)


def bands(problem: Problem, place: int) -> list[Band]:
    """Return the bands for one number of an answer: the key's, and each known mistake's."""
    key = problem.key[place]
    alone = problem.question.form.optional or len(problem.key) == 1  # a mistake is a whole answer
    slips: dict[Decimal, list[Slip]] = {}
    for slip in problem.slips:
        if slip.values[place] != key:
            slips.setdefault(decimal(slip.values[place]), []).append(slip)
    named = [
        (value, alone * min(slip.mistake.credit for slip in same), _message(same))
        for value, same in slips.items()
    ]
    # Whatever fits to three digits comes before whatever fits to two.
    found = [
        Band(*near, credit, message)
        for value, credit, message in [(decimal(key), FULL, ""), *named]
        for near in _near(value, problem.question.form.digits)
    ] + [
        Band(rounded, Decimal(0), credit, message)
        for value, credit, message in [
            (decimal(key), ROUGH, lookup("quiz.remarks.rounded")),
            *named,
        ]
        for rounded in _rounded(value, 2)
    ]
    return [
        band
        for index, band in enumerate(found)
        if band.margin or not any(earlier.holds(band.centre) for earlier in found[:index])
    ]


def credit(number: Decimal, listed: Iterable[Band]) -> float:
    return next((band.credit for band in listed if band.holds(number)), 0.0)


def _message(slips: list[Slip]) -> str:
    between = SPACE[language()] + lookup("quiz.remarks.or")
    return between.join(dict.fromkeys(slip.mistake.message() for slip in slips))


def _near(value: Decimal, places: int | None) -> Iterator[tuple[Decimal, Decimal]]:
    """Yield what counts as this value in full. No tolerance reaches another whole number."""
    margin = Context(6).divide(abs(value) * TOLERANCE.numerator, TOLERANCE.denominator)
    yield value, min(margin, Decimal("0.5"))
    wanted = [3] if places is None else range(value.adjusted() + 1 + places, 4)
    for digits in wanted:
        yield from ((rounded, Decimal(0)) for rounded in _rounded(value, digits))


def _rounded(value: Decimal, digits: int) -> list[Decimal]:
    """Round to this many significant digits, but never to tens. A tie may go either way."""
    if digits < 1 or value.adjusted() >= digits:
        return []
    return [Context(digits, way).plus(value) for way in (ROUND_HALF_UP, ROUND_HALF_DOWN)]
