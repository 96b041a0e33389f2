"""How a number is written in the working: exactly, with a decimal beside it, or as a decimal.

3/5 and √2/2 are *tidy*: a reader takes them in at a glance. (5 + √17)/2 is *readable*, but says
more with 4.5616 beside it. The root of a cubic is neither, so only its decimal is shown.
"""

from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from typing import Any

from sympy import Add, CRootOf, MatrixBase, Rational, S, latex, sympify

PLACES = 4  # after the decimal point, and more for a number below 0.01
PRECISION = 60  # digits that are carried on the way to a decimal
TIDY_INTEGERS = 1000
TIDY_ROOTS = 100
READABLE_INTEGERS = 10**6


class Rounded(str):
    """A formula that gives only a decimal, because the exact value is not fit to read."""


def tex(value: Any) -> str:
    """Return TeX for a number, a tuple of numbers or a matrix.

    A root of a cubic or higher has no form fit to read, so it is shown as a marked decimal.
    """
    return _arrange(value, _number)


def equals(left: str, value: Any) -> str:
    """Return the formula "left = value", with a decimal beside the value or in its place.

    One number with a root always gets its decimal. A tidy vector or matrix needs none.
    """
    entries = _entries(value)
    if not is_readable(value):
        return Rounded(rf"{left} \approx {decimal(value)}")
    lone_root = len(entries) == 1 and not entries[0].is_Rational
    if lone_root or not all(map(_is_tidy, entries)):
        return rf"{left} = {tex(value)} \approx {decimal(value)}"
    return f"{left} = {tex(value)}"


def brief(value: Any) -> str:
    """Return one form of a value, for use within a longer formula."""
    return tex(value) if is_readable(value) else decimal(value)


def decimal(value: Any) -> str:
    """Return TeX for a number, tuple or matrix in decimals, all rounded at the same place."""
    largest = max(abs(approximate(entry)) for entry in _entries(value))
    zeros_after_point = -largest.adjusted() - 1 if largest else 0
    places = PLACES + max(0, zeros_after_point - 1)

    def rounded(entry: Any) -> str:
        text = f"{approximate(entry):.{places}f}".rstrip("0").removesuffix(".")
        return "0" if text == "-0" else text  # Pyodide's Decimal lacks the format's z option

    return _arrange(value, rounded)


@lru_cache(maxsize=4096)
def approximate(number: Any) -> Decimal:
    """Return the value of a number, far more closely than it will be shown."""
    number = sympify(number, strict=True)
    roots = {root: _approximate_root(root) for root in number.atoms(CRootOf)}
    return Decimal(str(number.xreplace(roots).evalf(PRECISION // 2)))


@lru_cache(maxsize=256)
def _approximate_root(root: CRootOf) -> Any:
    return root.eval_approx(PRECISION)  # much quicker than evalf, which narrows an interval


def is_readable(value: Any) -> bool:
    """Tell whether each entry has a short exact form. One number may be the root of such a form."""
    entries = _entries(value)
    if len(entries) == 1 and entries[0].is_Pow and entries[0].exp == S.Half:
        entries = [entries[0].base]
    return all(map(_is_short_sum, entries))


def _is_short_sum(number: Any) -> bool:
    terms = Add.make_args(number)
    return len(terms) <= 2 and all(
        _is_multiple_of_root(term, READABLE_INTEGERS, READABLE_INTEGERS) for term in terms
    )


def _is_tidy(number: Any) -> bool:
    return _is_multiple_of_root(number, TIDY_INTEGERS, TIDY_ROOTS)


def _is_multiple_of_root(number: Any, integers_below: int, roots_below: int) -> bool:
    """Tell whether a number is whole, or is p/q × √n with small enough p, q and n."""
    if number.is_Integer:
        return True
    fraction, root = number.as_coeff_Mul(rational=True)
    is_root = root.is_Pow and root.exp == S.Half and root.base.is_Integer
    if root != 1 and not (is_root and root.base < roots_below):
        return False
    return fraction.q < integers_below and abs(fraction.p) < 100 * integers_below


def _entries(value: Any) -> list[Any]:
    listed = value if isinstance(value, MatrixBase | tuple | list) else [value]
    return [sympify(entry, strict=True) for entry in listed]


def _arrange(value: Any, write: Callable[[Any], str]) -> str:
    """Lay out a matrix or a tuple, and leave each number in it to ``write``."""
    if isinstance(value, MatrixBase):
        rows = r" \\ ".join(" & ".join(map(write, row)) for row in value.tolist())
        return rf"\begin{{bmatrix}}{rows}\end{{bmatrix}}"
    if isinstance(value, tuple | list):
        inside = r",\ ".join(_arrange(entry, write) for entry in value)
        return rf"\left({inside}\right)"
    return write(value)


def _number(value: Any) -> str:
    if isinstance(value, int | Fraction | Rational):  # the common case; sympy's printer is slow
        above, below = value.numerator, value.denominator
        sign = "-" if above < 0 else ""
        return str(above) if below == 1 else rf"{sign}\frac{{{abs(above)}}}{{{below}}}"
    if value.has(CRootOf):
        return rf"{value.evalf(5)}\ldots"
    return latex(value)
