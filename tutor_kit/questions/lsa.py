"""The mathematics of the questions in lsa.toml."""

from functools import partial
from itertools import permutations
from math import gcd
from typing import Any

from tutor_core import exact
from tutor_kit.questions.book.mathematics import Mathematics, Values, Working, require
from tutor_kit.quiz.question import Dice, Numbers
from tutor_kit.quiz.surd import Surd

# The energy depends on a : b alone, so each ratio comes once.
COPRIME = [pair for pair in permutations(range(1, 16), 2) if gcd(*pair) == 1]


class Energy(Mathematics):
    id = "svd-energy"

    def draw(self, dice: Dice) -> Numbers:
        a, b = dice.pick(COPRIME)
        return {"X": dice.pick([[[a, 0], [0, b]], [[0, a], [b, 0]], [[a, b], [b, a]]])}

    def calculation(self) -> partial[Any]:
        return partial(exact.energy, X=self.X, k=1)

    def solve(self) -> Working:
        require(len(self.X) == 2)
        return [(yield from self.worked())]


class TruncationError(Mathematics):
    id = "svd-error"

    def draw(self, dice: Dice) -> Numbers:
        a, b, c = sorted(dice.different(range(1, 13), 3), reverse=True)
        return {"X": [[a, 0, 0], [0, b, 0], [0, 0, c]]}

    @property
    def sigma(self) -> Values:
        return sorted((row[i] for i, row in enumerate(self.X)), reverse=True)

    def calculation(self) -> partial[Any]:
        return partial(exact.truncation_error, X=self.X, k=1)

    def solve(self) -> Working:
        off_diagonal = [x for i, row in enumerate(self.X) for j, x in enumerate(row) if i != j]
        require(len(self.X) == len(self.X[0]) > 1 and not any(off_diagonal))
        return [(yield from self.worked())]

    def spectral_error(self) -> Values:
        return self.sigma[1:2]

    def not_squared(self) -> Values:
        return [sum(self.sigma[1:])]

    def kept_part(self) -> Values:
        return self.sigma[:1]

    def relative_error(self) -> Values:
        return [self.key[0] / Surd.of(sum(s * s for s in self.sigma)).root()]
