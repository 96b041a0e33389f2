"""Some documents seen through a topic model: what the report, tables and figures all show."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np
from sklearn.preprocessing import normalize

from tutor_core.models.base import Array, Matrix
from tutor_kit.corpus.text_documents import Documents
from tutor_kit.topics import suggestions
from tutor_kit.topics.groups import Grouping, Shares
from tutor_kit.topics.topic_model import TopicModel

FEW_WORDS = 5  # a document this short is half as good an example as a long one of the same share


@dataclass(frozen=True, eq=False, repr=False)
class Study:
    """Documents, their counts ``X`` and their topic shares ``theta``, all in the input's order.

    Attributes:
        known: Which documents have enough known words to have a topic. The rest count in no figure.
        grouping: Of those documents alone.
        choices: What was read and decided, a line for each.
        doubts: What the reader should check.
    """

    documents: Documents
    model: TopicModel
    X: Matrix
    theta: Array
    known: Array
    grouping: Grouping | None
    choices: list[str]
    doubts: list[str]

    def named(self, names: dict[int, str]) -> Self:
        """Return a copy in which topics, numbered from 1, have these names."""
        return replace(self, model=self.model.named(names))

    @property
    def texts(self) -> dict[str, str]:
        return self.documents.texts

    @cached_property
    def digest(self) -> str:
        return self.documents.digest()

    @property
    def fitted(self) -> bool:
        """Whether the model was fitted on these documents, and not only applied to them."""
        return self.digest == self.model.digest

    @cached_property
    def sizes(self) -> Array:
        """Each topic's mean share of a document."""
        return self.theta[self.known].mean(axis=0)

    @cached_property
    def size_range(self) -> Array | None:
        """Each topic's least and greatest size in the runs, 2×K, if they were on these texts."""
        if not self.fitted or self.model.fit.size_range is None:
            return None
        least, greatest = self.model.fit.size_range
        return np.array([np.minimum(least, self.sizes), np.maximum(greatest, self.sizes)])

    @cached_property
    def leads(self) -> Array:
        """For each topic, the number of documents in which it has the largest share."""
        return np.bincount(self.theta[self.known].argmax(axis=1), minlength=len(self.sizes))

    @cached_property
    def similarity(self) -> Array:
        """The K×K cosines between topics' word probabilities."""
        directions = normalize(self.model.components_)
        return directions @ directions.T

    @cached_property
    def by_group(self) -> Shares | None:
        return self.grouping.shares(self.theta[self.known]) if self.grouping else None

    @cached_property
    def suggested(self) -> dict[str, list[str]]:
        """Stop words and terms for a next fit. A model that is only applied has none."""
        if not self.fitted:
            return {}
        known, texts = self.known, list(self.texts.values())
        return {
            "stop_words": suggestions.stop_words(
                self.X[known], self.theta[known], self.model.vocabulary
            ),
            "terms": suggestions.phrases(texts, self.model.word_rules),
        }

    def examples(self, k: int, n: int = 4) -> list[tuple[str, str, float]]:
        """Return the id, text and share of the best distinct documents that topic k leads."""
        lengths, documents = np.ravel(self.X.sum(axis=1)), list(self.texts.items())
        merit = self.theta[:, k] * lengths / (lengths + FEW_WORDS)
        found: dict[str, tuple[str, str, float]] = {}
        led = np.flatnonzero(self.known & (self.theta.argmax(axis=1) == k))
        for d in led[np.argsort(-merit[led], kind="stable")]:
            if len(found) == n:
                break
            name, text = documents[d]
            found.setdefault(text[:60], (name, text, float(self.theta[d, k])))
        return sorted(found.values(), key=lambda example: -example[2])
