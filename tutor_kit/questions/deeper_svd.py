"""The mathematics of the questions in deeper-svd.toml."""

from fractions import Fraction
from functools import partial
from typing import Any

from sympy import Matrix, sqrt

from tutor_core import exact
from tutor_core.exact import tex
from tutor_kit.questions.book.mathematics import Mathematics, Values, Working, require
from tutor_kit.questions.book.vectors import columns, dots
from tutor_kit.quiz.question import Dice, Numbers

# A divisor, and three vectors at right angles that have it as their length.
FRAMES = [
    (3, [(1, 2, 2), (2, 1, -2), (2, -2, 1)]),
    (7, [(2, 3, 6), (3, -6, 2), (6, 2, -3)]),
    (9, [(1, 4, 8), (4, 7, -4), (8, -4, 1)]),
]


def gram(rows: Values) -> Matrix:
    """Return XᵀX, for an X of two columns."""
    X = Matrix(rows)
    require(X.cols == 2)
    return X.T * X


def unit(vector: Matrix) -> Values:
    length = vector.norm()
    require(length != 0)
    return list(vector / length)


class SingularValues(Mathematics):
    id = "deeper-svd-values"

    def draw(self, dice: Dice) -> Numbers:
        a, (b, c) = dice.whole(1, 6), dice.different(range(8), 2)
        return {"X": dice.different([[a, a], [b, c], [c, b]], 3)}

    def calculation(self) -> partial[Any]:
        return partial(exact.singular_values, X=self.X)

    def solve(self) -> Working:
        A = gram(self.X)
        p, q = A[0, 0], A[0, 1]
        require(p == A[1, 1])
        yield "product", rf"X^\top X = {tex(A)}"
        equation = rf"({p} - \lambda)^2 - {q}^2 = 0"
        yield "eigenvalues", equation, rf"\lambda_1 = {p + q}", rf"\lambda_2 = {p - q}"
        yield "roots", rf"\sigma_1 = {tex(sqrt(p + q))}", rf"\sigma_2 = {tex(sqrt(p - q))}"
        return [sqrt(p + q), sqrt(p - q)]

    def diagonal_only(self) -> Values:
        return [sqrt(value) for value in gram(self.X).diagonal()]


class CompactShapes(Mathematics):
    id = "deeper-svd-compact"

    def draw(self, dice: Dice) -> Numbers:
        return {"D": dice.whole(8, 19), "V": dice.whole(20, 40), "r": dice.whole(2, 7)}

    def solve(self) -> Working:
        D, V, r = self.D, self.V, self.r
        require(0 < r < min(D, V))
        yield "rank", f"r = {r}"
        shapes = {"U_r": (D, r), r"\Sigma_r": (r, r), r"V_r^\top": (r, V)}
        yield "keep", *(rf"{name}: {m} \times {n}" for name, (m, n) in shapes.items())
        return [D, r, r, r, r, V]

    def rank_ignored(self) -> Values:
        return [self.D, *[min(self.D, self.V)] * 4, self.V]


class PowerStep(Mathematics):
    id = "deeper-svd-power"

    def draw(self, dice: Dice) -> Numbers:
        """Draw an X with no column of zeros, so that no start is sent to zero."""
        X = [[dice.whole(1, 4), dice.whole(1, 4)], dice.different(range(5), 2)]
        return {"X": X, "v": dice.pick([[1, 0], [0, 1], [1, 1], [2, 1], [1, 2]])}

    def calculation(self) -> partial[Any]:
        return partial(exact.power_iteration, X=self.X, start=self.v, steps=1)

    def solve(self) -> Working:
        product = gram(self.X) * Matrix(self.v)
        key = unit(product)
        yield "forward", f"Xv = {tex(Matrix(self.X) * Matrix(self.v))}"
        yield "back", rf"X^\top X v = {tex(product)}"
        yield "divide", rf"\|X^\top X v\| = {tex(product.norm())}", rf"v \leftarrow {tex(key)}"
        return key

    def not_unit_length(self) -> Values:
        return list(gram(self.X) * Matrix(self.v))

    def half_a_step(self) -> Values:
        return unit(Matrix(self.X) * Matrix(self.v))

    def left_vector(self) -> Values | None:
        product = Matrix(self.X) * Matrix(self.X).T * Matrix(self.v)
        return unit(product) if any(product) else None


class Query(Mathematics):
    id = "deeper-svd-query"

    def draw(self, dice: Dice) -> Numbers:
        length, vectors = dice.pick(FRAMES)
        columns = vectors[0], dice.pick(vectors[1:])
        return {
            "V": [[str(Fraction(x, length)) for x in row] for row in zip(*columns, strict=True)],
            "sigma": sorted(dice.different(range(2, 10), 2), reverse=True),
            "q": dice.different(range(6), 3),
        }

    def solve(self) -> Working:
        require(len(self.q) == len(self.V) and len(self.sigma) == 2 and min(self.q) >= 0)
        key = dots(columns(self.V), self.q)
        for label, column, value in zip(("first", "second"), columns(self.V), key, strict=True):
            terms = (rf"{n} \times ({tex(x)})" for n, x in zip(self.q, column, strict=True))
            yield label, " + ".join(terms), f"= {tex(value)}"
        return key

    def counts_ignored(self) -> Values:
        return dots(columns(self.V), [min(count, 1) for count in self.q])
