"""The mathematics of the questions in deeper-variational.toml."""

from fractions import Fraction
from math import log2

from tutor_core.exact import tex
from tutor_core.exact.notation import decimal
from tutor_kit.questions.book.mathematics import Mathematics, Values, Working, require
from tutor_kit.questions.book.vectors import times
from tutor_kit.questions.deeper_lda import MAX_COUNT, rise, updated
from tutor_kit.questions.plsa import MStep
from tutor_kit.quiz.question import Dice, Numbers

# Two pairs of weights with the same total, whose ratios are powers of 2.
HALVINGS = [([3, 4], [6, 1]), ([7, 8], [14, 1]), ([7, 24], [28, 3])]


class Divergence(Mathematics):
    id = "deeper-variational-kl"

    def draw(self, dice: Dice) -> Numbers:
        shared, order = dice.whole(1, 12), dice.different(range(3), 3)
        rows = [[*pair, shared] for pair in dice.different(dice.pick(HALVINGS), 2)]
        q, p = ([str(Fraction(row[i], sum(row))) for i in order] for row in rows)
        return {"q": q, "p": p}

    def solve(self) -> Working:
        require(sum(self.q) == sum(self.p) == 1 and min(self.q + self.p) > 0)
        ratios = [ours / theirs for ours, theirs in zip(self.q, self.p, strict=True)]
        powers = [round(log2(ratio)) for ratio in ratios]
        require(ratios == [Fraction(2) ** power for power in powers])
        forth, back = times(self.q, powers), times(self.p, [-power for power in powers])
        yield "powers", tex(powers)
        for name, terms in {"forth": forth, "back": back}.items():
            written = " + ".join(map(tex, terms)).replace("+ -", "- ")
            yield name, f"{written} = {tex(sum(terms))}"
        return [sum(forth), sum(back)]


class ExpectedLogarithms(Mathematics):
    id = "deeper-variational-logs"

    def draw(self, dice: Dice) -> Numbers:
        return {name: [dice.whole(1, 6), dice.whole(1, 3)] for name in ("gamma", "lam")}

    def solve(self) -> Working:
        for name, row in {"theta": self.gamma, "phi": self.lam}.items():
            require(0 < min(row) <= max(row) <= MAX_COUNT)
            first, rest = row
            terms = " - ".join(tex(1 / (first + j)) for j in range(int(rest)))
            yield name, rf"\psi({first}) - \psi({first + rest}) = -{terms} = {tex(-rise(*row))}"
        return [-rise(*self.gamma), -rise(*self.lam)]

    def off_by_one(self) -> Values:
        return [-rise(first + 1, rest) for first, rest in (self.gamma, self.lam)]


class NewGamma(MStep):
    id = "deeper-variational-gamma"

    def draw(self, dice: Dice) -> Numbers:
        r = [f"0.{digit}" for digit in dice.different(range(1, 10), 3)]
        alpha, counts = dice.different(range(1, 4), 2), dice.different(range(1, 8), 3)
        return {"alpha": alpha, "counts": counts, "r": r}

    def solve(self) -> Working:
        require(min(self.alpha) > 0)
        soft = yield from self.soft_counts(write=decimal)
        key = updated(self.alpha, soft)
        yield "add", rf"\gamma_d = {tex(self.alpha)} + {decimal(soft)} = {decimal(key)}"
        return key
