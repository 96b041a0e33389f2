"""What a page's module builds on: the base of each question's mathematics."""

from collections.abc import Generator, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, ClassVar, Self, TypeAlias

from tutor_core import exact
from tutor_core.language import say
from tutor_kit.quiz.question import Dice, Numbers

Values: TypeAlias = Sequence[Any]
# A line is a step from ``exact``, or the name of a label in the TOML file followed by formulas.
Working: TypeAlias = Generator[exact.Step | tuple[str, ...], None, Values]


class Mathematics:
    """The calculation of the question with this ``id``. Its numbers are attributes, as fractions.

    A mistake that has no ``answer`` in the TOML file is the method of the same name, and ``name_2``
    is a second way to make it. The method may use ``self.key``. It returns the wrong values, or
    None where the mistake cannot happen. If ``steps`` names the properties that lead to the answer,
    it returns ``self.but(…)`` instead, which serves both the question and its stepwise twin.
    """

    id: ClassVar[str]
    steps: ClassVar[tuple[str, ...]] = ()

    def __init__(self, **given: Any) -> None:
        vars(self).update(given, _given=given)

    if TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any: ...

    def draw(self, dice: Dice) -> Numbers:
        """Return new numbers, under the names that the example has."""
        raise NotImplementedError

    def solve(self) -> Working:
        """Yield the lines of the working, and return the key: by default, the calculation's."""
        return (yield from self.worked())

    def calculation(self) -> partial[Any] | None:
        """Return the function of ``exact`` that does this, with its arguments given by name."""
        return None

    def worked(self, first: str = "", last: str = "") -> Generator[exact.Step, None, Any]:
        """Yield the calculation's lines, or those from ``first`` to ``last``; return its value."""
        call: Any = self.calculation()
        working = call.func.steps(**call.keywords)
        yield from lines_of(working, first, last)
        return working.value

    def but(self, **changes: Any) -> Self:
        """Return the same calculation with other values for some of its numbers or steps."""
        return type(self)(**self._given | changes)

    @property
    def replaces_a_step(self) -> bool:
        """Was one of the ``steps`` changed by ``but``, rather than worked out?"""
        return any(step in self._given for step in self.steps)

    def every_step(self) -> Values:
        return [value for step in self.steps for value in getattr(self, step)]


def lines_of(working: exact.Steps[Any], first: str = "", last: str = "") -> Sequence[exact.Step]:
    """Return the lines of a working between two that are named, with both of those."""
    names = [line.label.rpartition(".")[2] for line in working.lines]
    start = names.index(first) if first else 0
    stop = names.index(last) + 1 if last else None
    return working.lines[start:stop]


def require(condition: bool) -> None:
    """Refuse numbers of a size that the question's prompt or rules were not written for."""
    if not condition:
        raise ValueError(say("quiz.errors.size"))
