"""The rules by which texts become counts, and thresholds that suit a corpus's size."""

import warnings
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse

from tutor_core.language import say
from tutor_core.models.base import Array, Matrix
from tutor_kit import files
from tutor_kit.corpus.counting import WordFinder, count_words
from tutor_kit.corpus.text_documents import protect
from tutor_kit.corpus.words import Segmenter, spelling

MIN_DOCUMENTS = 10
MAX_WORDS = 50_000
MAX_DF = 0.5
MIN_WORDS = 3  # with fewer, as in "no comments" or 没有意见, a text is too short to have a topic


@dataclass(frozen=True)
class WordRules:
    """How texts become counts.

    Attributes:
        stop_words, terms, merge_forms: As for ``count_words``.
        min_df, max_df: The fewest and the most documents that a word may be in.
        min_words: The fewest words, besides stop words, that a text must have.
    """

    stop_words: list[str]
    terms: list[str]
    min_df: int | float = 1
    max_df: int = 0
    min_words: int = MIN_WORDS
    merge_forms: bool = True

    def long_enough(self, texts: Mapping[str, str]) -> Array:
        """Tell, for each text, whether it has enough words to have a topic."""
        finder = WordFinder(self.terms, merge_forms=self.merge_forms)
        is_stop = cache(finder.stop_test(self.stop_words, builtin=self.merge_forms))
        kept = (
            (w for _, _, w in finder.segment(text) if not is_stop(w)) for text in texts.values()
        )
        return np.array(
            [len(list(islice(words, self.min_words))) == self.min_words for words in kept]
        )


class Counts(NamedTuple):
    """A matrix and its words; which texts are long enough; and the words too rare or too common."""

    X: Matrix
    long_enough: Array
    vocabulary: list[str]
    rules: WordRules
    rare: int
    common: list[str]


def read_word_list(path: str | Path) -> list[str]:
    """Return a file's words or phrases, parted by lines or commas. A # starts a remark."""
    path = Path(path).expanduser()
    lines = files.read_text(path).split("\n")
    protect(path)
    text = ",".join(line for line in lines if not line.lstrip().startswith("#"))
    entries = text.translate(dict.fromkeys(map(ord, "，、;；\t"), ",")).split(",")
    return list(dict.fromkeys(filter(None, (entry.strip().strip('"') for entry in entries))))


def check_enough(documents: int) -> None:
    if documents < MIN_DOCUMENTS:
        facts = {"n": documents, "least": MIN_DOCUMENTS, "words": MIN_WORDS}
        raise ValueError(say("study.refused.few", **facts))


def count_known(texts: Mapping[str, str], vocabulary: list[str], rules: WordRules) -> Matrix:
    """Count an earlier vocabulary's words."""
    return _count(texts, terms=rules.terms, vocabulary=vocabulary, merge_forms=rules.merge_forms)[0]


def _count(texts: Mapping[str, str], **options: Any) -> tuple[Matrix, list[str]]:
    with warnings.catch_warnings(action="ignore", category=UserWarning):  # of empty rows
        X, words = count_words(texts, **options)
    return sparse.csr_array(X), words


def count(
    texts: Mapping[str, str],
    stop_words: Sequence[str],
    terms: Sequence[str],
    min_df: int | None,
    max_df: float,
) -> Counts:
    """Count the words that are neither too rare to link texts nor too common to part them."""
    if not 0 < max_df <= 1 or (min_df is not None and min_df < 1):
        raise ValueError(say("study.refused.thresholds"))
    for name, words in (("stop_words", stop_words), ("terms", terms)):
        if isinstance(words, str):
            raise TypeError(say("corpus.not_a_list", name=name))
    # A stop word that would be cut in pieces must first be kept whole, or it would never go.
    cut = Segmenter(terms)
    terms = [*terms, *(w for w in stop_words if [s[2] for s in cut(w)] not in ([], [spelling(w)]))]
    rules = WordRules(list(stop_words), terms)
    try:
        X, words = _count(texts, stop_words=stop_words, terms=terms)
    except ValueError:
        raise ValueError(say("study.refused.no_words")) from None
    enough = np.ravel(X.sum(axis=1)) >= rules.min_words
    D, df = int(enough.sum()), np.bincount(X[enough].indices, minlength=len(words))
    check_enough(D)
    if min_df is None:
        min_df = 2 if D < 5000 else 3 if D < 15_000 else 5
    if len(df) > MAX_WORDS:
        min_df = max(min_df, int(np.sort(df)[-MAX_WORDS - 1]) + 1)
    rules = replace(rules, min_df=min_df, max_df=int(round(max_df * D, 6)))
    keep = np.flatnonzero((df >= rules.min_df) & (df <= rules.max_df))
    if len(keep) < 2:
        raise ValueError(say("study.refused.vocabulary", documents=D, **vars(rules)))
    common = [words[w] for w in np.flatnonzero(df > rules.max_df)]
    return Counts(
        X[:, keep], enough, [words[w] for w in keep], rules, int(np.sum(df < min_df)), common
    )
