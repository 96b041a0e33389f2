"""The mathematics of the questions in pca.toml."""

from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache, partial
from itertools import product
from math import gcd, hypot, lcm
from typing import Any

from tutor_core import exact
from tutor_kit.questions.book.mathematics import Mathematics, Values, Working, lines_of, require
from tutor_kit.quiz.question import Dice, Numbers
from tutor_kit.quiz.surd import Surd


def clouds() -> Iterator[list[tuple[int, int]]]:
    """Yield centred points along (u, v): three on a line or, where they stay small, a cross."""
    for u, v in product(range(1, 8), range(-7, 8)):
        if v and gcd(u, v) == 1:
            for line in (-1, 0, 1), (-2, 1, 1):
                yield [(t * u, t * v) for t in line]
            if max(u, abs(v)) <= 5:
                for p, q in (2, 1), (3, 1), (3, 2):
                    yield [(p * u, p * v), (-q * v, q * u), (-p * u, -p * v), (q * v, -q * u)]


CLOUDS = list(enumerate(clouds()))


@lru_cache(maxsize=1024)  # both questions are set on the same clouds
def pca_of(points: tuple[tuple[Fraction, ...], ...]) -> exact.Steps[Any]:
    require(all(len(point) == 2 and max(map(abs, point)) <= 100 for point in points))
    return exact.pca.steps(points)


class Cloud(Mathematics):
    """Points in the plane."""

    def draw(self, dice: Dice) -> Numbers:
        """Move a cloud off the origin. Each has one place, so that a class needs few solutions."""
        index, cloud = dice.pick(CLOUDS)
        x, y = 2 + index % 7, 2 + index % 4
        return {"points": [[x + dx, y + dy] for dx, dy in cloud]}

    def calculation(self) -> partial[Any]:
        return partial(exact.pca, points=self.points)

    def moment(self, i: int, j: int) -> Any:
        """Return an entry of XᵀX / (D − 1), the covariance left uncentred."""
        return sum(point[i] * point[j] for point in self.points) / (len(self.points) - 1)

    def uncentred_eigenvalues(self) -> list[Surd]:
        a, b, c = self.moment(0, 0), self.moment(0, 1), self.moment(1, 1)
        gap = Surd.of((a - c) ** 2 + 4 * b**2).root()
        return [(gap + a + c) / 2, (-gap + a + c) / 2]


class Eigenvalues(Cloud):
    id = "pca-eigenvalues"

    def solve(self) -> Working:
        pca = pca_of(tuple(map(tuple, self.points)))
        yield from lines_of(pca, last="eigenvalues")
        return pca.value.eigenvalues

    def divided_by_d(self) -> Values:
        return [value / len(self.points) for value in self.not_divided()]

    def not_divided(self) -> Values:
        return [value * (len(self.points) - 1) for value in self.key]

    def not_centred(self) -> Values:
        return self.uncentred_eigenvalues()


class Direction(Cloud):
    id = "pca-direction"

    def solve(self) -> Working:
        pca = pca_of(tuple(map(tuple, self.points)))
        first, second = pca.value.eigenvalues
        require(first.is_Rational and first != second)  # otherwise no one direction can be typed
        yield from lines_of(pca, last="direction")
        return pca.value.directions[0]

    def not_unit_length(self) -> Values:
        """Return the key's direction in whole numbers, or doubled if it is already so."""
        pivot = next(entry for entry in self.key if entry.terms)
        ratios = [(entry / pivot).approximate() for entry in self.key]
        scale = lcm(*(ratio.denominator for ratio in ratios)) if all(ratios) else 2
        return [ratio * scale for ratio in ratios]

    def not_centred(self) -> Values | None:
        """It holds nested roots, which nobody types, so nine decimal places are enough."""
        x, y = Surd.of(self.moment(0, 1)), self.uncentred_eigenvalues()[0] - self.moment(0, 0)
        if x * self.key[1] == y * self.key[0]:
            return None
        return [Fraction(f"{float(entry) / hypot(x, y):.9f}") for entry in (x, y)]
