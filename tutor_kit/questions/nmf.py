"""The mathematics of the questions in nmf.toml."""

from functools import partial
from typing import Any

from tutor_core import exact
from tutor_core.exact import tex
from tutor_kit.questions.book.mathematics import Mathematics, Values, Working
from tutor_kit.questions.book.vectors import columns, times
from tutor_kit.quiz.question import Dice, Numbers


class Product(Mathematics):
    id = "nmf-product"

    def draw(self, dice: Dice) -> Numbers:
        W = [[dice.whole(1, 2), 0], [0, dice.whole(1, 2)], [dice.whole(1, 3), dice.whole(2, 3)]]
        return {"W": W, "H": [dice.different(range(5), 4) for _ in range(2)]}

    def calculation(self) -> partial[Any]:
        return partial(exact.nmf_product, W=self.W, H=self.H)

    def solve(self) -> Working:
        row_three = exact.nmf_product.steps(self.W[2:], self.H)
        yield "add", *row_three.lines[1].formulas
        return list(row_three.value)

    def largest_part(self) -> Values:
        return [max(times(self.W[2], column)) for column in columns(self.H)]


class Rescale(Mathematics):
    id = "nmf-rescale"

    def draw(self, dice: Dice) -> Numbers:
        return {"h": dice.different([0, 1, 2, 3, 4, 6], 4), "c": dice.whole(2, 4)}

    def calculation(self) -> partial[Any]:
        return partial(exact.nmf_rescale, W=[[1]], H=[self.h], c=self.c)

    def solve(self) -> Working:
        _, H = self.calculation()()
        yield "divide", rf"{tex(self.h)} \div {self.c} = {tex(list(H))}"
        return list(H)
