"""A topic model with all that is needed to use it again, and its file, which holds only data."""

from collections.abc import Iterable
from dataclasses import dataclass, fields, replace
from functools import cached_property
from pathlib import Path
from typing import Any, Self

import numpy as np
from msgspec import convert

from tutor_core.evaluate import heaviest
from tutor_core.language import listed, say
from tutor_core.models.base import Array
from tutor_kit.corpus.text_documents import excerpt
from tutor_kit.files.json_records import reading, write_record
from tutor_kit.topics.factors import METHODS
from tutor_kit.topics.fitting import Fit
from tutor_kit.topics.number_of_topics import MAX_TOPICS, Trial
from tutor_kit.topics.vocabulary import WordRules

VERSION = 2  # of the format tutor-topics
MAX_NAME = 80  # characters
RELEVANCE = 0.4  # 1 would rank a topic's words by probability alone, and 0 by P(topic | word)


@dataclass(frozen=True, eq=False)
class TopicModel:
    """Fitted topics with their words, names and history. In code, topics count from 0.

    Attributes:
        names: The reader's name for each topic, or "".
        documents: How many documents it was fitted on.
        trials: The numbers of topics that were compared, if several were.
        versions: Of the software that fitted it.
        keywords: For each topic, the words that stand in for a name.
        digest: Of the texts that it was fitted on.
        by: The column by which its study compared groups, if any.
    """

    fit: Fit
    vocabulary: list[str]
    word_rules: WordRules
    names: list[str]
    documents: int
    seed: int
    trials: list[Trial]
    versions: dict[str, str]
    keywords: list[list[str]]
    digest: str
    by: str | None = None

    @property
    def components_(self) -> Array:
        """K×V word probabilities, under the name that the measures and the page's views use."""
        return self.fit.topics

    @property
    def n_components(self) -> int:
        return len(self.components_)

    def named(self, names: dict[int, str]) -> Self:
        """Return a copy in which topics, counted from 1, have these names. Others keep theirs."""
        for number in names:
            if number not in range(1, self.n_components + 1):
                raise ValueError(say("study.names.no_topic", k=number, K=self.n_components))
        merged = (names.get(k, name) for k, name in enumerate(self.names, 1))
        return replace(self, names=[excerpt(name, MAX_NAME) for name in merged])

    def top_words(self, k: int, n: int = 10) -> list[tuple[str, float]]:
        """Return topic k's most probable words, each with its probability."""
        row = self.components_[k]
        return [(self.vocabulary[w], float(row[w])) for w in heaviest(row, n)]

    def particular_words(self, k: int, n: int = 10) -> list[tuple[str, float]]:
        """Return words that are both fairly common and topic k's own, with P(k | word)."""
        row = self.components_[k]
        own = self.fit.sizes[k] * row / (self.fit.sizes @ self.components_ + 1e-300)
        chosen = heaviest(row**RELEVANCE * own ** (1 - RELEVANCE), n)
        return [(self.vocabulary[w], float(own[w])) for w in chosen]

    def words(self, k: int, n: int) -> str:
        """Return topic k's n most probable words as one phrase."""
        return _phrase(dict(self.top_words(k, n)))

    @cached_property
    def titles(self) -> list[str]:
        """Each topic's name or, if it has none, its keywords."""
        return [
            name or _phrase(self.keywords[k] or dict(self.particular_words(k, 3)))
            for k, name in enumerate(self.names)
        ]

    @cached_property
    def labels(self) -> list[str]:
        """Each topic's number from 1, and its title."""
        return [f"{number} {title}" for number, title in enumerate(self.titles, 1)]

    def write(self, path: Path) -> None:
        """Write ``model.json``, in which the fit's fields stand beside the others."""
        own = {f.name: getattr(self, f.name) for f in fields(self) if f.name != "fit"}
        write_record(path, "topics", VERSION, own | vars(self.fit))

    @staticmethod
    def is_file_of_one(path: Path) -> bool:
        """Tell, from its start, whether a file is a model's, even a damaged one."""
        if not path.is_file():
            return False
        with path.open("rb") as file:
            return b"tutor-topics" in file.read(100)

    @classmethod
    def read(cls, path: Path) -> Self:
        """Read ``model.json``, of this version or of an earlier one."""
        with reading(path, "topics", VERSION, "study.refused.damaged") as data:
            if data["version"] == 1:
                data = _from_version_1(data)
            model = convert(data | {"fit": data}, cls, dec_hook=lambda _, x: np.array(x, float))
            if not model._is_sound():
                raise ValueError(path)
            return model.named({})

    def _is_sound(self) -> bool:
        """Check every shape and range that the compiled loops rely on."""
        fit, K, V = self.fit, len(self.names), len(self.vocabulary)
        is_lda, is_nmf = fit.method == "lda", fit.method == "nmf"
        return (
            fit.method in METHODS
            and 2 <= K == len(self.keywords) <= MAX_TOPICS
            and 2 <= V == len(set(self.vocabulary))
            and _fits(fit.topics, (K, V), 1e-30 if is_lda else 0, 1)
            and (_fits(fit.alpha, (K,), 1e-30, 1e30) if is_lda else fit.alpha is None)
            and (_fits(fit.idf, (V,), 1, 100) if is_nmf else fit.idf is None)
            and all(_fits(x, (K,), -1.01, 1.01) for x in (fit.sizes, fit.coherence, fit.stability))
            and (fit.size_range is None or _fits(fit.size_range, (2, K), 0, 1))
        )


def _fits(array: Any, shape: tuple[int, ...], low: float, high: float) -> bool:
    return np.shape(array) == shape and bool(((low <= array) & (array <= high)).all())


def _from_version_1(data: dict[str, Any]) -> dict[str, Any]:
    """Version 1 kept the forms of a word apart, and gave a topic to a text of one word."""
    rules = data["word_rules"] | {"merge_forms": False, "min_words": 1}
    return data | {"word_rules": rules, "keywords": [[] for _ in data["names"]], "digest": ""}


def _phrase(words: Iterable[str]) -> str:
    return listed(excerpt(word, 30) for word in words)
