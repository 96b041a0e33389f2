"""The mathematics of the questions in deeper-pca.toml."""

from sympy import sqrt

from tutor_core.exact import tex
from tutor_core.exact.notation import decimal
from tutor_kit.questions.book.mathematics import Mathematics, Working, require
from tutor_kit.quiz.question import Dice, Numbers


class Loading(Mathematics):
    id = "deeper-svd-loading"

    def draw(self, dice: Dice) -> Numbers:
        """Draw a feature's variance between λv², which the component explains, and λ."""
        deviation, tenths = dice.whole(4, 12), dice.whole(2, 8)
        feature = dice.whole(deviation * tenths // 10 + 1, deviation)
        entry = dice.pick([1, -1]) * tenths / 10
        return {"component": deviation**2, "entry": str(entry), "feature": feature**2}

    def solve(self) -> Working:
        require(0 < self.component * self.entry**2 <= self.feature <= self.component)
        key = sqrt(self.component) * self.entry / sqrt(self.feature)
        above, below = tex(sqrt(self.component)), tex(sqrt(self.feature))
        yield "deviations", rf"\sqrt{{\lambda_1}} = {above}", rf"\sqrt{{C_{{jj}}}} = {below}"
        fraction = rf"\frac{{{above} \times ({decimal(self.entry)})}}{{{below}}}"
        yield "formula", rf"\rho = {fraction} = {tex(key)}"
        return [key]
