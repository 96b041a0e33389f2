"""The mathematics of the questions in deeper-em.toml."""

from functools import partial
from typing import Any

from tutor_core import exact
from tutor_core.exact import tex
from tutor_core.exact.notation import decimal
from tutor_kit.questions.book.mathematics import Mathematics, Values, Working, require
from tutor_kit.questions.book.vectors import columns, dots, shares
from tutor_kit.quiz.question import Dice, Numbers

RESPONSIBILITIES = ["0.1", "0.2", "0.25", "0.4", "0.5", "0.6", "0.75", "0.8"]


class Update(Mathematics):
    id = "deeper-em-update"

    def draw(self, dice: Dice) -> Numbers:
        W = [dice.different(range(1, 4), 2), dice.different(range(4), 2)]
        return {"W": W, "x": dice.different(range(1, 10), 2), "h": dice.different(range(1, 4), 2)}

    def sides(self, across: Values) -> tuple[Values, Values]:
        """Return the numerator and denominator, which are Wᵀx and WᵀWh if ``across`` is Wᵀ."""
        return dots(across, self.x), dots(across, dots(self.W, self.h))

    def scaled(self, above: Values, below: Values) -> Values:
        return [h * a / b for h, a, b in zip(self.h, above, below, strict=True)]

    def last_line(self, above: Values, below: Values) -> Working:
        key = self.scaled(above, below)
        entries = zip(self.h, above, below, key, strict=True)
        lines = (rf"{h} \times \frac{{{tex(a)}}}{{{b}}} = {tex(new)}" for h, a, b, new in entries)
        yield "scale", *lines
        return key

    def solve(self) -> Working:
        above, below = self.sides(columns(self.W))
        yield "numerator", rf"W^\top x = {tex(above)}^\top"
        reconstruction = dots(self.W, self.h)
        yield "denominator", rf"Wh = {tex(reconstruction)}^\top", rf"W^\top W h = {tex(below)}^\top"
        return (yield from self.last_line(above, below))

    def no_transpose(self) -> Values:
        return self.scaled(*self.sides(self.W))


class Multiplier(Mathematics):
    id = "deeper-em-multiplier"

    def draw(self, dice: Dice) -> Numbers:
        X = [dice.different(range(2, 11), 2) for _ in range(2)]
        return {"X": X, "r": [dice.different(RESPONSIBILITIES, 2) for _ in range(2)]}

    def solve(self) -> Working:
        X, r = self.X, self.r
        require(max(map(max, r)) <= 1)
        soft = [sum(X[d][w] * r[d][w] for d in (0, 1)) for w in (0, 1)]
        sums = [" + ".join(rf"{X[d][w]} \times {decimal(r[d][w])}" for d in (0, 1)) for w in (0, 1)]
        yield "soft_counts", *(f"{sums[w]} = {decimal(soft[w])}" for w in (0, 1))
        yield "multiplier", rf"\mu = {decimal(soft[0])} + {decimal(soft[1])} = {decimal(sum(soft))}"
        yield "divide", rf"\phi_1 = {tex(shares(soft))}"
        return [*soft, sum(soft), *shares(soft)]


class Symmetric(Mathematics):
    id = "deeper-em-symmetric"

    def draw(self, dice: Dice) -> Numbers:
        lengths = dice.different(range(10, 70, 10), 2)
        return {"lengths": lengths, "shares": dice.different(RESPONSIBILITIES, 2)}

    def calculation(self) -> partial[Any]:
        theta = [[share, 1 - share] for share in self.shares]
        return partial(exact.symmetric_form, lengths=self.lengths, theta=theta)

    def solve(self) -> Working:
        topics, documents = yield from self.worked()
        return [topics[0], documents[0, 0]]


class DivergenceUpdate(Update):
    id = "deeper-em-divergence"

    def solve(self) -> Working:
        reconstruction = dots(self.W, self.h)
        quotients = [x / fitted for x, fitted in zip(self.x, reconstruction, strict=True)]
        above, below = dots(columns(self.W), quotients), [*map(sum, columns(self.W))]
        yield "quotient", rf"{tex(self.x)} \div {tex(reconstruction)} = {tex(quotients)}"
        yield "numerator", tex(above)
        yield "denominator", tex(below)
        return (yield from self.last_line(above, below))

    def squared_error(self) -> Values:
        return self.scaled(*self.sides(columns(self.W)))


class MixtureFromNmf(Mathematics):
    id = "deeper-em-mixture"

    def draw(self, dice: Dice) -> Numbers:
        H = [dice.different(range(7), 3) for _ in range(2)]
        return {"H": H, "w": dice.different(range(1, 8), 2)}

    def calculation(self) -> partial[Any]:
        return partial(exact.nmf_as_plsa, W=[self.w], H=self.H)

    def solve(self) -> Working:
        model = yield from self.worked()
        return list(model.theta)

    def divided_by_sums(self) -> Values:
        return shares(w / sum(row) for w, row in zip(self.w, self.H, strict=True))
