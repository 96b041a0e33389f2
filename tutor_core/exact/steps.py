"""The working of a calculation: labelled lines of TeX."""

from collections.abc import Callable, Generator
from dataclasses import dataclass
from functools import update_wrapper
from typing import Any, Generic, ParamSpec, TypeAlias, TypeVar

from sympy import CRootOf, MatrixBase, Rational, latex

from tutor_core.language import lookup
from tutor_core.typeset import working

P = ParamSpec("P")
T = TypeVar("T")


def tex(value: Any) -> str:
    """Return TeX for a number, a tuple of numbers or a matrix.

    A root of a cubic or higher has no form fit to read, so it is shown as a marked decimal.
    """
    if isinstance(value, int):
        return str(value)
    if isinstance(value, Rational):  # the common case, and sympy's printer is slow
        sign = "-" if value.p < 0 else ""
        return str(value.p) if value.q == 1 else rf"{sign}\frac{{{abs(value.p)}}}{{{value.q}}}"
    if isinstance(value, MatrixBase):
        rows = r" \\ ".join(" & ".join(map(tex, row)) for row in value.tolist())
        return rf"\begin{{bmatrix}}{rows}\end{{bmatrix}}"
    if isinstance(value, tuple | list):
        inside = r",\ ".join(map(tex, value))
        return rf"\left({inside}\right)"
    return rf"{value.evalf(5)}\ldots" if value.has(CRootOf) else latex(value)


@dataclass(frozen=True)
class Step:
    """One line of working: the catalogue key of its label, and its formulas in TeX."""

    label: str
    formulas: tuple[str, ...]


def step(label: str, *formulas: str) -> Step:
    return Step(f"exact.steps.{label}", formulas)


@dataclass(frozen=True, repr=False)
class Steps(Generic[T]):
    """A result, as ``value``, with the lines that lead to it."""

    value: T
    lines: tuple[Step, ...]

    def html(self, lang: str | None = None) -> str:
        """Return the lines as an ordered list with MathML, in which long lines can wrap."""
        return working((lookup(line.label, lang), line.formulas) for line in self.lines)

    def _repr_html_(self) -> str:
        return self.html()

    def __repr__(self) -> str:
        return "\n".join(f"{lookup(line.label)}: {'; '.join(line.formulas)}" for line in self.lines)


Working: TypeAlias = Generator[Step, None, T]


class worked(Generic[P, T]):
    """Turn a generator that yields its steps into a function that returns its result."""

    def __init__(self, calculation: Callable[P, Working[T]]) -> None:
        self._calculation = calculation
        update_wrapper(self, calculation)

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> T:
        return self.steps(*args, **kwargs).value

    def steps(self, *args: P.args, **kwargs: P.kwargs) -> Steps[T]:
        """Return the result together with its working."""
        calculation, lines = self._calculation(*args, **kwargs), []
        while True:
            try:
                lines.append(next(calculation))
            except StopIteration as finished:
                return Steps(finished.value, tuple(lines))
