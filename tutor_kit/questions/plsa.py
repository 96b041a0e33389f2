"""The mathematics of the questions in plsa.toml."""

from collections.abc import Callable
from functools import cached_property, partial
from typing import Any, Self

from tutor_core import exact
from tutor_core.exact import tex
from tutor_kit.questions.book.mathematics import Mathematics, Values, Working, require
from tutor_kit.questions.book.vectors import shares, times
from tutor_kit.quiz.question import Dice, Numbers

SHARES = [10, 20, 25, 30, 40, 60, 70, 75, 80, 90]  # in hundredths


class MStep(Mathematics):
    id = "plsa-m-step"

    def draw(self, dice: Dice) -> Numbers:
        counts = dice.different(range(1, 6), 3)
        return {"counts": counts, "r": dice.different(["0.2", "0.25", "0.5", "0.75", "0.8"], 3)}

    def soft_counts(self, write: Callable[[Any], str] = tex) -> Working:
        """Share out the tokens between two topics, by topic 1's responsibilities."""
        require(max(self.r) <= 1)
        first, total = sum(times(self.counts, self.r)), sum(self.counts)
        terms = (rf"{c} \times {write(r)}" for c, r in zip(self.counts, self.r, strict=True))
        yield "first", f"{' + '.join(terms)} = {write(first)}"
        yield "second", f"{total} - {write(first)} = {write(total - first)}"
        return [first, total - first]

    def solve(self) -> Working:
        soft = yield from self.soft_counts()
        yield "divide", rf"\theta_d = {tex(soft)} \div {sum(soft)} = {tex(shares(soft))}"
        return shares(soft)


class Responsibility(Mathematics):
    id = "plsa-responsibility"
    steps = ("contributions", "total", "responsibilities")

    def draw(self, dice: Dice) -> Numbers:
        first, phi = dice.pick(SHARES), dice.different([5, 10, 20, 30, 40, 50, 60, 80], 2)
        theta = [first, 100 - first]
        return {"theta": [str(x / 100) for x in theta], "phi": [str(x / 100) for x in phi]}

    @cached_property
    def contributions(self) -> Values:
        return times(self.theta, self.phi)

    @cached_property
    def total(self) -> Values:
        return [sum(self.contributions)]

    @cached_property
    def responsibilities(self) -> Values:
        return shares(self.contributions)

    def calculation(self) -> partial[Any]:
        return partial(exact.responsibility, theta=self.theta, phi=self.phi)

    def not_normalised(self) -> Self:
        return self.but(responsibilities=self.contributions)

    def theta_alone(self) -> Self:
        return self.but(contributions=self.theta)

    def phi_alone(self) -> Self:
        return self.but(contributions=self.phi)

    def pairs_crossed(self) -> Self:
        return self.but(phi=self.phi[::-1])

    def added(self) -> Self:
        return self.but(contributions=[a + b for a, b in zip(self.theta, self.phi, strict=True)])

    def other_topic(self) -> Self:
        return self.but(responsibilities=self.responsibilities[::-1])


class WordProbability(Responsibility):
    id = "plsa-mixture"

    def solve(self) -> Working:
        yield from self.worked(last="sum")
        return self.total
