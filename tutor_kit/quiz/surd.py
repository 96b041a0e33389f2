"""Exact numbers of the form a + b√2 + c√3 + …, with fractions for a, b and c.

Each number has one spelling, so two are equal just when their terms are. The limits keep every
operation quick, whatever was typed.
"""

from __future__ import annotations

from collections.abc import Iterable
from fractions import Fraction
from math import gcd, isqrt
from typing import Any

from sympy import integer_nthroot
from sympy.ntheory.factor_ import core as square_free_part

MAX_SIZE, MAX_RADICAND, MAX_TERMS, MAX_POWER = 10**40, 10**10, 4, 12
_SCALE, _ZERO = 10**60, Fraction(0)


class Unreadable(ValueError):
    """Text that cannot be read whole. ``reason`` names an entry of ``quiz.unreadable``."""

    def __init__(self, reason: str, **values: object) -> None:
        super().__init__(reason)
        self.reason, self.values = reason, values


class Surd:
    """``terms`` maps each square-free radicand to its coefficient; radicand 1 is the fraction."""

    __slots__ = ("_float", "terms")

    def __init__(self, terms: Iterable[tuple[int, Fraction]]) -> None:
        total: dict[int, Fraction] = {}
        for n, q in terms:
            total[n] = total[n] + q if n in total else q
        self.terms = {n: q for n, q in sorted(total.items()) if q}
        self._float: float | None = None
        if len(self.terms) > MAX_TERMS:
            raise Unreadable("roots")
        for n, q in self.terms.items():
            if max(n, abs(q.numerator), q.denominator) >= MAX_SIZE:
                raise Unreadable("size")

    @staticmethod
    def of(value: Any) -> Surd:
        """Convert an integer, a fraction, or a sympy value made of these and square roots."""
        if isinstance(value, Surd):
            return value
        if isinstance(value, Fraction):
            return Surd([(1, value)])
        if hasattr(value, "denominator"):
            return Surd([(1, Fraction(value.numerator, value.denominator))])
        squares = ((term**2, q) for term, q in value.expand().as_coefficients_dict().items())
        return sum((Surd.of(square).root() * q for square, q in squares), Surd([]))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Surd) and self.terms == other.terms

    def __neg__(self) -> Surd:
        return Surd((n, -q) for n, q in self.terms.items())

    def __add__(self, other: Any) -> Surd:
        return Surd([*self.terms.items(), *Surd.of(other).terms.items()])

    def __sub__(self, other: Any) -> Surd:
        return self + -Surd.of(other)

    def __rsub__(self, other: Any) -> Surd:
        return -self + other

    def __mul__(self, other: Any) -> Surd:
        return Surd(
            (m * n // gcd(m, n) ** 2, p * q * gcd(m, n))
            for n, q in Surd.of(other).terms.items()
            for m, p in self.terms.items()
        )

    __radd__, __rmul__ = __add__, __mul__

    def __truediv__(self, other: Any) -> Surd:
        """Divide by a + b by multiplying by (a − b) / (a² − b²)."""
        terms = list(Surd.of(other).terms.items())
        if not 1 <= len(terms) <= 2:
            raise Unreadable("roots" if terms else "zero")
        if len(terms) == 1 and terms[0][0] == 1:  # by a fraction, which is nearly always
            return Surd((n, q / terms[0][1]) for n, q in self.terms.items())
        signed = list(zip((1, -1), terms, strict=False))
        norm = sum(sign * n * q * q for sign, (n, q) in signed)
        return self * Surd((n, sign * q / norm) for sign, (n, q) in signed)

    def __pow__(self, exponent: Any) -> Surd:
        """Raise to a fractional power, provided that it leaves no root but a square root."""
        power = Surd.of(exponent).fraction()
        if power is None or max(abs(power.numerator), power.denominator) > MAX_POWER:
            raise Unreadable("power")
        if power.denominator % 2:
            base = self._exact_root(power.denominator)
        else:
            base = self._exact_root(power.denominator // 2).root()
        result = Surd.of(1)
        for _ in range(abs(power.numerator)):
            result *= base
        return result if power >= 0 else Surd.of(1) / result

    def _exact_root(self, degree: int) -> Surd:
        if degree == 1:
            return self
        q = self.fraction()
        if q is None or q < 0:
            raise Unreadable("power")
        top, bottom = (integer_nthroot(n, degree) for n in (q.numerator, q.denominator))
        if not (top[1] and bottom[1]):
            raise Unreadable("power")
        return Surd.of(Fraction(top[0], bottom[0]))

    def root(self) -> Surd:
        """Return the square root of a fraction that is not negative."""
        q = self.fraction()
        if q is None or q < 0:
            raise Unreadable("roots")
        return _root(q.numerator) / _root(q.denominator)

    def fraction(self) -> Fraction | None:
        """Return the number as a fraction, or None if it holds a root."""
        return self.terms.get(1, _ZERO) if len(self.terms) == (1 in self.terms) else None

    def approximate(self) -> Fraction:
        """Return the number with each root cut after 60 decimal places."""
        if (fraction := self.fraction()) is not None:
            return fraction
        roots = (q * Fraction(isqrt(n * _SCALE**2), _SCALE) for n, q in self.terms.items() if n > 1)
        return sum(roots, self.terms.get(1, _ZERO))

    def __float__(self) -> float:
        if self._float is None:
            self._float = float(self.approximate())
        return self._float

    def __repr__(self) -> str:
        """Write the number as it could be typed, such as ``1/2-3√5/2``."""
        text = ""
        for n, q in self.terms.items():
            top = f"{abs(q.numerator)}√{n}".removesuffix("√1")
            top = top.removeprefix("1") if top.startswith("1√") else top
            text += f"{'-' if q < 0 else '+'}{top}/{q.denominator}".removesuffix("/1")
        return text.removeprefix("+") or "0"


def _root(n: int) -> Surd:
    """Take the square factors out of √n."""
    if n > MAX_RADICAND:
        raise Unreadable("size")
    inside = int(square_free_part(n)) if n else 1
    return Surd([(inside, Fraction(isqrt(n // inside)))])
