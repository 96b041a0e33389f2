"""The marks that an instructor enters by hand."""

import re
import unicodedata
from dataclasses import dataclass, replace
from typing import TypeAlias

from tutor_core.language import say
from tutor_kit.grading.safe_text import number

_DECIMAL = r"((?:\d{1,9}\.?\d{0,20}|\.\d{1,20})(?:[eE][-+]?0?\d)?)"
_NUMBER = re.compile(rf"{_DECIMAL}(?:(%)|/{_DECIMAL})?")


@dataclass(frozen=True)
class Mark:
    """What the instructor entered: points, a note or both, and the answer that they were for."""

    value: float | None
    out_of: float
    note: str
    answer: str | None  # None in a row that the instructor added
    replaces: "Mark | None" = None  # the review file's own, if this is from another copy

    def worth(self, points: float) -> float | None:
        """Return the mark, in proportion if the question's points have changed since."""
        return None if self.value is None else round(self.value * points / self.out_of, 4)

    def over(self, earlier: "Mark | None") -> "Mark":
        """Return this mark, with whichever of the points and the note it lacks from another."""
        if earlier is None:
            return self
        marked = earlier if self.value is None else self
        return replace(marked, note=self.note or earlier.note, replaces=earlier)


Marks: TypeAlias = dict[str, dict[str, Mark]]  # by student, then by question


def read_number(typed: str) -> tuple[float, str, float]:
    """Read 0.5, 0,5, 50% or 1/2 as a number, the sign after it if any, and a denominator."""
    text = re.sub(r"\s|分$|^'|(pts?|points?)$", "", unicodedata.normalize("NFKC", typed))
    found = _NUMBER.fullmatch(re.sub("[,。]", ".", text).replace("⁄", "/"))
    if not found or float(found[3] or 1) == 0:
        raise ValueError(say("grading.mark.not_number", text=typed))
    return float(found[1]), "/" if found[3] else found[2] or "", float(found[3] or 1)


def read_mark(typed: str, points: float, *, fractions_are_points: bool = False) -> float:
    """Return the points that a typed mark gives, out of a question's ``points``.

    On a question of 2 points, 1/2 may be half a point or half of the points. It is refused, unless
    it was typed under the rule that ``fractions_are_points``.
    """
    top, sign, bottom = read_number(typed)
    value, share = top / bottom, top / bottom * points
    if sign == "%":
        value = share / 100
    elif sign and value != share and "/" in unicodedata.normalize("NFKC", typed):  # not ½
        if bottom == points and (top >= bottom or not top.is_integer()):
            value = top
        elif not fractions_are_points and (bottom == points or top >= bottom or bottom > 4):
            either = {"points": number(value), "share": number(share), "most": number(points)}
            raise ValueError(say("grading.mark.ambiguous", text=typed, **either))
    if round(value, 6) > points:
        raise ValueError(say("grading.mark.too_high", mark=value, points=points))
    return value
