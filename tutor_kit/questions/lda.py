"""The mathematics of the questions in lda.toml."""

from functools import cached_property, partial
from typing import Any, Self

from tutor_core import exact
from tutor_core.exact import tex
from tutor_kit.questions.book.mathematics import Mathematics, Values, Working, require
from tutor_kit.questions.book.vectors import shares, times
from tutor_kit.quiz.question import Dice, Numbers

COUNTS = {"doc_topic": "n_{dk}", "word_topic": "n_{kw}", "topic_total": "n_k"}


def moved(counts: Values, topic: Any, by: int) -> Values:
    """Return counts by topic with a token put into one topic, or taken out. Topics count from 1."""
    require(topic in (1, 2))
    return [count + by * (k == topic) for k, count in enumerate(counts, 1)]


def shown(counts: Numbers, superscript: str = "") -> list[str]:
    return [f"{COUNTS[name]}{superscript} = {tex(values)}" for name, values in counts.items()]


class Gibbs(Mathematics):
    """One token's conditional. Each step works from ``counts``, which leave the token out."""

    steps = ("document_factor", "word_factor", "scores", "probabilities")

    def draw(self, dice: Dice) -> Numbers:
        V, eta = dice.pick([(3, "1"), (4, "1"), (5, "1"), (4, "1/2"), (6, "1/2"), (3, "2")])
        return {
            "doc_topic": dice.different(range(1, 5), 2),
            "word_topic": dice.different(range(4), 2),
            "topic_total": dice.different(range(5, 10), 2),
            "V": V,
            "alpha": dice.pick(["1", "1", "2", "1/2"]),
            "eta": eta,
        }

    def counts_moved(self, topic: Any, by: int) -> Numbers:
        return {name: moved(getattr(self, name), topic, by) for name in COUNTS}

    @cached_property
    def counts(self) -> Numbers:
        return {name: getattr(self, name) for name in COUNTS}

    @cached_property
    def prior_total(self) -> Any:
        return self.V * self.eta

    @cached_property
    def document_factor(self) -> Values:
        return [count + self.alpha for count in self.counts["doc_topic"]]

    @cached_property
    def word_factor(self) -> Values:
        pairs = zip(self.counts["word_topic"], self.counts["topic_total"], strict=True)
        return [(count + self.eta) / (total + self.prior_total) for count, total in pairs]

    @cached_property
    def scores(self) -> Values:
        return times(self.document_factor, self.word_factor)

    @cached_property
    def probabilities(self) -> Values:
        return shares(self.scores)

    def calculation(self) -> partial[Any]:
        priors = {"vocab_size": self.V, "alpha": self.alpha, "eta": self.eta}
        return partial(exact.gibbs_conditional, **self.counts, **priors)

    def no_alpha(self) -> Self:
        return self.but(alpha=0)

    def no_v_eta(self) -> Self:
        return self.but(prior_total=0)

    def eta_for_v_eta(self) -> Self:
        return self.but(prior_total=self.eta)

    def k_eta_for_v_eta(self) -> Self:
        return self.but(prior_total=2 * self.eta)

    def v_for_v_eta(self) -> Self | None:
        return None if self.eta == 1 else self.but(prior_total=self.V)

    def no_denominator(self) -> Self:
        return self.but(word_factor=[count + self.eta for count in self.counts["word_topic"]])

    def document_factor_alone(self) -> Self:
        return self.but(scores=self.document_factor)

    def word_factor_alone(self) -> Self:
        return self.but(scores=self.word_factor)

    def priors_swapped(self) -> Self | None:
        return None if self.alpha == self.eta else self.but(alpha=self.eta, eta=self.alpha)

    def not_normalised(self) -> Self:
        return self.but(probabilities=self.scores)

    def largest_taken(self) -> Self:
        return self.but(probabilities=[1, 0] if self.scores[0] >= self.scores[1] else [0, 1])

    def other_topic(self) -> Self:
        return self.but(probabilities=self.probabilities[::-1])


class Conditional(Gibbs):
    id = "lda-gibbs"

    def not_excluded(self) -> Self:
        return self.but(counts=self.counts_moved(topic=1, by=1))

    def not_excluded_2(self) -> Self:
        return self.but(counts=self.counts_moved(topic=2, by=1))


class TokenStillCounted(Gibbs):
    id = "lda-gibbs-exclude"

    def draw(self, dice: Dice) -> Numbers:
        numbers = Estimates().draw(dice)
        return numbers | self.but(**numbers).counts_moved(numbers["topic"], by=1)

    @cached_property
    def counts(self) -> Numbers:
        return self.counts_moved(self.topic, by=-1)

    def solve(self) -> Working:
        yield "take_out", *shown(self.counts, "^{-i}")
        return (yield from self.worked())

    def left_in(self, *names: str) -> Self:
        return self.but(counts=self.counts | {name: getattr(self, name) for name in names})

    def not_excluded(self) -> Self:
        return self.left_in(*COUNTS)

    def left_in_doc_topic(self) -> Self:
        return self.left_in("doc_topic")

    def left_in_word_topic(self) -> Self:
        return self.left_in("word_topic")

    def left_in_topic_total(self) -> Self:
        return self.left_in("topic_total")

    def excluded_from_both(self) -> Self | None:
        lowered = {name: [count - 1 for count in getattr(self, name)] for name in COUNTS}
        return None if min(map(min, lowered.values())) < 0 else self.but(counts=lowered)


class Estimates(Mathematics):
    id = "lda-estimates"

    def draw(self, dice: Dice) -> Numbers:
        return Gibbs().draw(dice) | {"topic": dice.whole(1, 2)}

    @cached_property
    def counts(self) -> Numbers:
        return {name: moved(getattr(self, name), self.topic, by=1) for name in COUNTS}

    def estimates(self, topics: int = 2) -> Values:
        """Return θ and φ for the topic drawn."""
        document, word, total = self.counts.values()
        k = int(self.topic) - 1
        theta = (document[k] + self.alpha) / (sum(document) + topics * self.alpha)
        return [theta, (word[k] + self.eta) / (total[k] + self.V * self.eta)]

    def calculation(self) -> partial[Any]:
        priors = {"vocab_size": self.V, "alpha": self.alpha, "eta": self.eta}
        return partial(exact.lda_estimates, **self.counts, **priors)

    def solve(self) -> Working:
        yield "put_back", *shown(self.counts)
        yield from self.worked()
        return self.estimates()

    def not_put_back(self) -> Values:
        return self.but(counts={name: getattr(self, name) for name in COUNTS}).estimates()

    def no_priors(self) -> Values:
        return self.but(alpha=0, eta=0).estimates()

    def priors_swapped(self) -> Values | None:
        swapped = self.but(alpha=self.eta, eta=self.alpha)
        return None if self.alpha == self.eta else swapped.estimates()

    def alpha_for_k_alpha(self) -> Values:
        return self.estimates(topics=1)

    def eta_for_v_eta(self) -> Values:
        return self.but(V=1).estimates()
