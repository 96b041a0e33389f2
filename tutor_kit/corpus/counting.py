"""From texts to the D×V matrix of counts."""

import warnings
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from itertools import compress
from numbers import Integral, Real
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.feature_extraction.text import CountVectorizer

from tutor_core.language import listed, say
from tutor_kit.corpus.stop_words import STOP_WORDS
from tutor_kit.corpus.word_forms import commonest_forms, family, form_finder, with_plurals
from tutor_kit.corpus.words import Segmenter, Words, simplified, spelling

Text = str | Sequence[str]  # or its words, already cut
Texts = Mapping[Any, Text] | Iterable[Text]


def by_id(texts: Texts) -> dict[Any, str]:
    """Return id → text. Texts that come without ids are numbered from 1."""
    pairs = texts.items() if isinstance(texts, Mapping) else enumerate(_several(texts, "texts"), 1)
    return {name: _text(name, text) for name, text in pairs}


def _text(name: object, text: object) -> str:
    if isinstance(text, str):
        return text
    if isinstance(text, list | tuple | np.ndarray) and all(isinstance(w, str) for w in text):
        return Words(text)
    raise TypeError(say("corpus.not_text", name=name, kind=type(text).__name__))


class WordFinder:
    """Finds a text's words as the vocabulary spells them. The arguments are ``count_words``'s."""

    def __init__(self, terms: Iterable[str], tidy: bool = True, merge_forms: bool = True) -> None:
        self.terms = {spelling(term) for term in _several(terms, "terms")}
        self.segment = Segmenter(with_plurals(self.terms) if merge_forms else self.terms, tidy)
        self.merge_forms = merge_forms
        # A term of one word is how a reader keeps AIDS apart from aid.
        self.apart = STOP_WORDS | {term for term in self.terms if term.isalpha()}

    def stop_test(self, stop_words: Iterable[str], builtin: bool) -> Callable[[str], bool]:
        """Return the test of whether a word is left out. A term escapes the built-in list."""
        fold = (lambda word: simplified(spelling(word))) if self.segment.tidy else spelling
        own = set(map(fold, _several(stop_words, "stop_words")))
        stop = own | (STOP_WORDS - set(map(fold, self.terms))) if builtin else own
        as_listed = self.forms_in({family(word): word for word in own - self.apart}.values())
        return lambda word: as_listed(fold(word)) in stop

    def forms_in(self, vocabulary: Iterable[str]) -> Callable[[str], str]:
        """Return word → the form of it that a vocabulary has."""
        return form_finder(vocabulary, self.apart) if self.merge_forms else str


def count_words(
    texts: Texts,
    min_df: float = 1,
    max_df: float = 1.0,
    stop_words: Iterable[str] = (),
    terms: Iterable[str] = (),
    *,
    builtin_stop_words: bool = True,
    vocabulary: Iterable[str] | None = None,
    tidy: bool = True,
    merge_forms: bool = True,
) -> tuple[Any, list[str]]:
    """Return the sparse D×V counts, a row for every text, and the V words in sorted order.

    A text left with no word keeps its row of zeros, and a warning names it.

    Args:
        texts: A list of texts, or a dict of id → text, in Chinese, English or both. A text
            may be a list of words, which are then neither cut nor respelt.
        min_df, max_df: Keep the words found in at least, and at most, this many texts.
            An integer is a number of texts; a float is a share of them.
        stop_words: Words to leave out, besides the built-in Chinese and English function words.
        terms: Words and phrases to keep whole, such as 主题模型, "New York" or "C++".
            A term is kept even if it is a built-in stop word.
        builtin_stop_words: Whether to leave out the built-in stop words.
        vocabulary: Count just these words, in this order, with no filter. This gives new
            texts the columns of an earlier matrix; pass the same ``terms`` too.
        tidy: Whether to pass over links, HTML tags, copyright notices and the like, and to treat
            traditional Chinese as simplified when cutting words and finding stop words.
        merge_forms: Whether to count the forms of an English word, such as hospital and hospitals,
            together under the commonest. A word among the ``terms`` stays apart.
    """
    named = by_id(texts)
    if not named:
        raise ValueError(say("corpus.no_texts"))
    already_cut = any(isinstance(text, Words) for text in named.values())
    finder = WordFinder(terms, tidy, merge_forms and not already_cut)
    X, words = _count_all(named.values(), finder.segment)
    if vocabulary is not None:
        columns = list(_several(vocabulary, "vocabulary"))
        X, words = _add_columns(X, map(finder.forms_in(columns), words), columns), columns
    else:
        if not words:
            raise ValueError(say("corpus.emptied.segmenting"))
        is_stop = finder.stop_test(stop_words, builtin_stop_words)
        totals = zip(words, np.ravel(X.sum(axis=0)).tolist(), strict=True)
        kept = {word: total for word, total in totals if not is_stop(word)}
        if not kept:
            raise ValueError(say("corpus.emptied.stop_words"))
        forms = commonest_forms(kept, finder.apart if finder.merge_forms else kept)
        columns = sorted(set(forms.values()))
        X = _add_columns(X, map(forms.get, words), columns)
        X, words = _within_limits(X, columns, min_df, max_df)
    X.sort_indices()

    empty = [str(name) for name, size in zip(named, np.diff(X.indptr), strict=True) if not size]
    if empty:
        names = listed(empty, 10)
        warnings.warn(say("corpus.empty_rows", count=len(empty), names=names), stacklevel=2)
    return X, words


def _count_all(texts: Collection[str], segment: Segmenter) -> tuple[Any, list[str]]:
    if not any(any(segment(text)) for text in texts):
        return sparse.csr_matrix((len(texts), 0), dtype=np.int64), []
    counter = CountVectorizer(analyzer=lambda text: [word for _, _, word in segment(text)])
    return counter.fit_transform(texts), counter.get_feature_names_out().tolist()


def _add_columns(X: Any, targets: Iterable[str | None], vocabulary: list[str]) -> Any:
    """Add each column of X to that of its target word. Drop those whose target has no column."""
    place = {word: w for w, word in enumerate(vocabulary)}
    if not place or len(place) < len(vocabulary):
        raise ValueError(say("corpus.bad_vocabulary"))
    columns = np.array([place.get(word or "", -1) for word in targets], int)
    rows = np.flatnonzero(columns >= 0)
    ones = np.ones(len(rows), np.int64)
    return X @ sparse.csr_matrix((ones, (rows, columns[rows])), (X.shape[1], len(place)))


def _within_limits(X: Any, words: list[str], min_df: float, max_df: float) -> tuple[Any, list[str]]:
    D, df, keep = X.shape[0], np.bincount(X.indices), np.ones(len(words), bool)
    filters = {
        "min_df": df >= _texts_meant(min_df, "min_df", D),
        "max_df": df <= _texts_meant(max_df, "max_df", D),
    }
    for step, passed in filters.items():
        if not (keep & passed).any():
            facts = {"min_df": min_df, "max_df": max_df, "texts": D}
            facts |= {"highest": df[keep].max(), "lowest": df[keep].min()}
            raise ValueError(say(f"corpus.emptied.{step}", **facts))
        keep &= passed
    return X[:, keep], list(compress(words, keep))


def _several(values: Iterable[Any], name: str) -> Iterable[Any]:
    """Refuse a lone string, which Python would take for a list of its characters."""
    if isinstance(values, str | bytes) or not isinstance(values, Iterable):
        raise TypeError(say("corpus.not_a_list", name=name))
    return values


def _texts_meant(limit: float, name: str, texts: int) -> float:
    if isinstance(limit, Integral) and limit >= 0:
        return limit
    if isinstance(limit, Real) and 0 <= limit <= 1:
        return round(limit * texts, 6)  # 0.07 × 100 is 7, not 7.000000000000001
    raise ValueError(say("corpus.bad_df", name=name, value=limit))
