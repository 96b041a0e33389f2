"""The mathematics of the questions in deeper-measures.toml."""

from collections import defaultdict
from fractions import Fraction
from functools import cache, partial
from itertools import combinations_with_replacement
from math import isqrt, prod
from typing import Any

from tutor_core import exact
from tutor_core.exact import tex
from tutor_kit.questions.book.mathematics import Mathematics, Values, Working, require
from tutor_kit.quiz.question import Dice, Numbers

ODDS = (2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 14, 15, 16, 18, 20, 24, 25, 30, 32, 40, 50)


def log2(value: Fraction) -> int:
    """Return the logarithm of a power of two. Any other number would have no exact key."""
    power = value.numerator.bit_length() - value.denominator.bit_length()
    require(value == Fraction(2) ** power)
    return power


@cache
def by_perplexity() -> list[list[tuple[int, int, int, int]]]:
    """Group sets of four odds by their product, which is a square so that the key is a surd."""
    groups = defaultdict(list)
    for four in combinations_with_replacement(ODDS, 4):
        if isqrt(prod(four)) ** 2 == prod(four) and len(set(four)) > 2 and prod(four) <= 90_000:
            groups[prod(four)].append(four)
    return list(groups.values())


@cache
def by_npmi() -> list[list[tuple[int, int, int]]]:
    """Group the values of −log₂ P for a, for b and for both by the NPMI that they give."""
    groups = defaultdict(list)
    for both in range(3, 11):
        for a, b in combinations_with_replacement(range(1, both + 1), 2):
            groups[Fraction(a + b - both, both)].append((a, b, both))
    return list(groups.values())


class Perplexity(Mathematics):
    id = "deeper-measures-perplexity"

    def draw(self, dice: Dice) -> Numbers:
        four = dice.pick(dice.pick(by_perplexity()))
        return {"p": [f"1/{odds}" for odds in dice.different(four, 4)]}

    def calculation(self) -> partial[Any]:
        return partial(exact.perplexity, probabilities=self.p)

    def solve(self) -> Working:
        perplexity = yield from self.worked()
        require((perplexity**2).is_Rational)
        return [perplexity]


class Npmi(Mathematics):
    id = "deeper-measures-npmi"

    def draw(self, dice: Dice) -> Numbers:
        a, b, both = dice.pick(dice.pick(by_npmi()))
        D = 2 ** (both + dice.whole(1, 3))
        return {"D": D, "a": D >> a, "b": D >> b, "both": D >> both}

    @property
    def ratio(self) -> Fraction:
        return self.both * self.D / (self.a * self.b)

    def solve(self) -> Working:
        require(self.both <= min(self.a, self.b) and self.a + self.b - self.both <= self.D)
        pmi, most = log2(self.ratio), -log2(self.both / self.D)
        key = Fraction(pmi, most)
        a, b, both = (tex(count / self.D) for count in (self.a, self.b, self.both))
        yield "probabilities", f"P(a) = {a}", f"P(b) = {b}", f"P(a, b) = {both}"
        definition = r"\log_2 \frac{P(a, b)}{P(a) P(b)}"
        yield "pmi", rf"{definition} = \log_2 {tex(self.ratio)}", f"= {pmi}"
        yield "normalise", rf"-\log_2 P(a, b) = {most}", rf"{pmi} \div {most} = {tex(key)}"
        return [key]

    def not_normalised(self) -> Values:
        return [log2(self.ratio)]


class Ppmi(Mathematics):
    id = "deeper-measures-ppmi"

    def draw(self, dice: Dice) -> Numbers:
        """Draw three words, of which one meets the given word less often than by chance."""
        D, own = 1024, dice.pick([32, 64])
        pmis = dice.different([-dice.whole(1, 2), *dice.different(range(5), 2)], 3)
        others = [dice.pick([128, 256] if pmi < 0 else [32, 64]) for pmi in pmis]
        both = [int(own * other * 2**pmi / D) for other, pmi in zip(others, pmis, strict=True)]
        return {"D": D, "own": own, "others": others, "both": both}

    @property
    def ratios(self) -> Values:
        pairs = zip(self.others, self.both, strict=True)
        return [both * self.D / (self.own * other) for other, both in pairs]

    def solve(self) -> Working:
        pmis = [*map(log2, self.ratios)]
        key = [max(pmi, 0) for pmi in pmis]
        fractions = [
            rf"\frac{{{both} \times {self.D}}}{{{self.own} \times {other}}} = {tex(ratio)}"
            for other, both, ratio in zip(self.others, self.both, self.ratios, strict=True)
        ]
        yield "ratios", *fractions
        yield "logarithms", tex(pmis)
        yield "positive", tex(key)
        return key

    def negative_kept(self) -> Values:
        return [*map(log2, self.ratios)]

    def absolute_value(self) -> Values:
        return [abs(log2(ratio)) for ratio in self.ratios]
