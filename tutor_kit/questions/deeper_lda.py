"""The mathematics of the questions in deeper-lda.toml."""

from fractions import Fraction
from functools import partial
from math import comb, factorial, prod
from typing import Any

from tutor_core import exact
from tutor_core.exact import tex
from tutor_kit.questions.book.mathematics import Mathematics, Values, Working, require
from tutor_kit.questions.book.vectors import shares
from tutor_kit.quiz.question import Dice, Numbers

MAX_COUNT = 12  # keeps the factorials and the sums of fractions short enough to type


def beta(alpha: Values) -> Fraction:
    """Return the Dirichlet's normalising constant B(α), for whole α."""
    return Fraction(prod(factorial(int(a) - 1) for a in alpha), factorial(int(sum(alpha)) - 1))


def updated(alpha: Values, counts: Values) -> Values:
    """Return the posterior's parameters."""
    return [a + count for a, count in zip(alpha, counts, strict=True)]


def rise(a: Any, count: Any) -> Fraction:
    """Return ψ(a + count) − ψ(a)."""
    return sum((1 / (a + j) for j in range(int(count))), Fraction(0))


class Density(Mathematics):
    id = "deeper-lda-density"

    def draw(self, dice: Dice) -> Numbers:
        first, second = dice.whole(1, 4), dice.whole(1, 5)
        theta = [str(tenths / 10) for tenths in (first, second, 10 - first - second)]
        return {"alpha": [dice.whole(1, 3), dice.whole(2, 3), dice.whole(1, 3)], "theta": theta}

    def calculation(self) -> partial[Any]:
        return partial(exact.dirichlet, alpha=self.alpha, theta=self.theta)

    def solve(self) -> Working:
        require(max(self.alpha) <= MAX_COUNT)
        found = yield from self.worked(last="dirichlet_density")
        return [found.density]

    def no_constant(self) -> Values:
        return [self.key[0] * beta(self.alpha)]

    def exponent_alpha(self) -> Values:
        return [self.key[0] * prod(self.theta)]

    def gamma_as_factorial(self) -> Values:
        return [self.key[0] * sum(self.alpha) / prod(self.alpha)]


class PosteriorMean(Mathematics):
    id = "deeper-lda-posterior"

    def draw(self, dice: Dice) -> Numbers:
        return {"alpha": dice.different(range(1, 5), 3), "counts": dice.different(range(10), 3)}

    def solve(self) -> Working:
        require(min(self.alpha) > 0)
        posterior = updated(self.alpha, self.counts)
        yield "posterior", rf"\alpha + n = {tex(posterior)}"
        yield "divide", rf"{tex(posterior)} \div {sum(posterior)} = {tex(shares(posterior))}"
        return shares(posterior)

    def mode_for_mean(self) -> Values:
        return shares(a - 1 for a in updated(self.alpha, self.counts))


class Evidence(Mathematics):
    id = "deeper-lda-evidence"

    def draw(self, dice: Dice) -> Numbers:
        alpha = [dice.whole(1, 6), dice.whole(1, 6)]
        return {"alpha": alpha, "counts": [dice.whole(1, 3), dice.whole(1, 3)]}

    def calculation(self) -> partial[Any]:
        return partial(exact.dirichlet_update, alpha=self.alpha, counts=self.counts)

    def solve(self) -> Working:
        require(max(self.alpha + self.counts) <= MAX_COUNT)
        posterior = yield from self.worked(first="dirichlet_sequence")
        return [posterior.evidence]

    def any_order(self) -> Values:
        return [self.key[0] * comb(int(sum(self.counts)), int(self.counts[0]))]

    def no_constant(self) -> Values:
        return [beta(updated(self.alpha, self.counts))]


class FixedPoint(Mathematics):
    id = "deeper-lda-alpha"

    def draw(self, dice: Dice) -> Numbers:
        alpha = [dice.whole(2, 4), dice.whole(1, 3)]
        counts = [[dice.whole(1, 3), dice.whole(0, 1)], [dice.whole(0, 2), dice.whole(1, 2)]]
        return {"alpha": alpha, "counts": counts}

    def above(self) -> Any:
        return sum(rise(self.alpha[0], row[0]) for row in self.counts)

    def below(self, start: Any) -> Any:
        return sum(rise(start, sum(row)) for row in self.counts)

    def solve(self) -> Working:
        require(all(len(row) == 2 and max(row) <= MAX_COUNT for row in [self.alpha, *self.counts]))
        require(min(self.alpha) > 0)
        first, total = self.alpha[0], sum(self.alpha)
        above, below = self.above(), self.below(total)
        key = first * above / below
        in_topic, lengths = [row[0] for row in self.counts], map(sum, self.counts)
        yield "numerator", *(f"S({first}, {n}) = {tex(rise(first, n))}" for n in in_topic)
        yield "denominator", *(f"S({total}, {n}) = {tex(rise(total, n))}" for n in lengths)
        yield "scale", rf"{first} \times {tex(above)} \div {tex(below)} = {tex(key)}"
        return [key]

    def alpha_not_summed(self) -> Values:
        return [self.alpha[0] * self.above() / self.below(self.alpha[0])]
