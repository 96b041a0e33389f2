"""The mathematics of the questions in deeper-mcmc.toml."""

from functools import partial
from typing import Any

from tutor_core import exact
from tutor_core.exact import tex
from tutor_core.exact.notation import decimal
from tutor_kit.questions.book.mathematics import Mathematics, Values, Working, require
from tutor_kit.questions.book.vectors import columns, dots, shares, times
from tutor_kit.quiz.question import Dice, Numbers


def tenths(*counts: int) -> list[str]:
    return [f"{count / 10:g}" for count in counts]


class TwoSteps(Mathematics):
    id = "deeper-mcmc-steps"

    def draw(self, dice: Dice) -> Numbers:
        pairs = [(dice.whole(1, 5), dice.whole(1, 4)) for _ in range(3)]
        return {"P": [tenths(first, second, 10 - first - second) for first, second in pairs]}

    def solve(self) -> Working:
        require(all(sum(row) == 1 for row in self.P))
        first, sums = self.P[0], []
        key = dots(columns(self.P), first)
        for column, total in zip(columns(self.P), key, strict=True):
            paths = zip(map(decimal, first), map(decimal, column), strict=True)
            sums.append(" + ".join(map(r" \times ".join, paths)) + f" = {decimal(total)}")
        yield "one", rf"\pi^{{(1)}} = {decimal(first)}"
        yield "two", *sums
        return key


class Stationary(Mathematics):
    id = "deeper-mcmc-stationary"

    def draw(self, dice: Dice) -> Numbers:
        """Return a chain that moves only between neighbours, which is quick to solve by hand."""
        up, down = dice.whole(1, 6), dice.whole(1, 6)
        left, right = dice.whole(1, 5), dice.whole(1, 4)
        middle = tenths(left, 10 - left - right, right)
        return {"P": [tenths(10 - up, up, 0), middle, tenths(0, down, 10 - down)]}

    def calculation(self) -> partial[Any]:
        return partial(exact.stationary, P=self.P)

    def solve(self) -> Working:
        return (yield from self.worked(last="stationary"))


def capped(ratio: Any) -> Values:
    """Return the chances of accepting a move with this ratio, and the move back."""
    return [min(1, ratio), min(1, 1 / ratio)]


class Acceptance(Mathematics):
    id = "deeper-mcmc-acceptance"

    def draw(self, dice: Dice) -> Numbers:
        forth, back = tenths(*dice.different(range(1, 9), 2))
        return {"w": dice.different(range(1, 10), 2), "forth": forth, "back": back}

    def solve(self) -> Working:
        require(min(self.w) > 0 and 0 < self.forth <= 1 and 0 < self.back <= 1)
        forth, back = times(self.w, [self.forth, self.back])
        key = capped(back / forth)
        yield "flows", f"w_1 q_{{12}} = {tex(forth)}", f"w_2 q_{{21}} = {tex(back)}"
        moves = zip(["12", "21"], [back / forth, forth / back], key, strict=True)
        yield "ratios", *(rf"a_{{{ij}}} = \min(1, {tex(x)}) = {tex(a)}" for ij, x, a in moves)
        return key

    def no_proposal(self) -> Values:
        return capped(self.w[1] / self.w[0])

    def proposal_upside_down(self) -> Values:
        return capped(self.w[1] * self.forth / (self.w[0] * self.back))


class FullConditional(Mathematics):
    id = "deeper-mcmc-conditional"

    def draw(self, dice: Dice) -> Numbers:
        return {"w": [dice.different(range(1, 10), 2) for _ in range(3)]}

    def solve(self) -> Working:
        column = columns(self.w)[0]
        yield "column", tex(column)
        yield "normalise", rf"{tex(column)} \div {sum(column)} = {tex(shares(column))}"
        return shares(column)
