"""From texts to a study, making the choices that a careful user would and telling each."""

import platform
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from importlib.metadata import version
from itertools import compress
from pathlib import Path

import numpy as np

from tutor_core.language import listed, say
from tutor_core.models.base import Array, Matrix
from tutor_kit.corpus.counting import Texts, by_id
from tutor_kit.corpus.reading import read_documents
from tutor_kit.corpus.text_column import Column, find_column
from tutor_kit.corpus.text_documents import Documents, excerpt
from tutor_kit.files.encoding import is_unicode
from tutor_kit.topics import fitting, number_of_topics, suggestions, vocabulary
from tutor_kit.topics.factors import METHODS
from tutor_kit.topics.groups import Grouping, group
from tutor_kit.topics.study import Study
from tutor_kit.topics.topic_model import TopicModel

Source = str | Path | Documents | Texts  # a path to read, or texts that have been
Tell = Callable[[str], object]
PACKAGES = (
    "tutor-core",
    "numpy",
    "scipy",
    "scikit-learn",
    "numba",
    "rjieba",
    "stopwordsiso",
    "snowballstemmer",
)


@dataclass
class _Log:
    """Tells each choice and doubt as it arises, and keeps them for the report."""

    tell: Tell
    warn: Tell
    choices: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)

    def choice(self, key: str, **facts: object) -> None:
        self.line(say(f"study.choice.{key}", **facts))

    def line(self, text: str) -> None:
        self.choices.append(text)
        self.tell(text)

    def doubt(self, *texts: str) -> None:
        for text in texts:
            self.doubts.append(text)
            self.warn(text)


def analyse(
    source: Source,
    topics: int | Iterable[int] = (),
    *,
    method: str = "lda",
    by: Column = None,
    stop_words: Sequence[str] = (),
    terms: Sequence[str] = (),
    min_df: int | None = None,
    max_df: float = vocabulary.MAX_DF,
    seed: int = 0,
    tell: Tell = print,
    warn: Tell = print,
) -> Study:
    """Find the topics of some texts.

    Args:
        source: A file or folder, the result of ``read_documents``, or the texts themselves.
        topics: Their number, or several numbers to compare. By default it suits the corpus's size.
        method: ``"lda"``, ``"nmf"`` or ``"plsa"``.
        by: The name or number of a column of groups or dates, by which to compare topic shares.
        stop_words, terms: As for ``count_words``.
        min_df: The fewest documents that a word must be in. By default it suits the corpus's size.
        max_df: The largest share of them that it may be in.
        seed: The first of the runs' seeds.
        tell, warn: Are given each choice, and each doubt, as a line of text.
    """
    if (method := method.lower()) not in METHODS:
        raise ValueError(say("study.refused.method", method=method))
    if not 0 <= seed < 2**31:
        raise ValueError(say("study.refused.seed"))
    log = _Log(tell, warn)
    documents = _read(source, log)
    place = _column(documents, by)
    counts = vocabulary.count(documents.texts, stop_words, terms, min_df, max_df)
    rules, common = counts.rules, _some(counts.common) or say("study.none")
    log.choice("vocabulary", words=len(counts.vocabulary), min_df=rules.min_df, max_df=rules.max_df)
    log.choice("left_out", rare=counts.rare, common=common, own=len(rules.stop_words))
    known = _known_rows(counts.X, counts.long_enough, documents, log)
    grouping, X = _grouping(documents, place, known, log), counts.X[known]
    vocabulary.check_enough(X.shape[0])

    K, trials = _choose_k(X, topics, method, seed, log)
    fit = fitting.fit(X, method, K, seed)
    theta = fit.shares(counts.X)
    model = TopicModel(
        fit,
        counts.vocabulary,
        rules,
        names=[""] * K,
        documents=X.shape[0],
        seed=seed,
        trials=trials,
        versions={"Python": platform.python_version()} | {name: version(name) for name in PACKAGES},
        keywords=suggestions.keywords(X, theta[known], fit.components_, counts.vocabulary),
        digest=documents.digest(),
        by=None if place is None else documents.header[place],
    )
    return Study(documents, model, counts.X, theta, known, grouping, log.choices, log.doubts)


def apply_model(
    model: TopicModel, source: Source, *, by: Column = None, tell: Tell = print, warn: Tell = print
) -> Study:
    """Give texts their shares of an earlier model's topics, which keep their numbers and names."""
    log = _Log(tell, warn)
    documents = _read(source, log)
    place = _column(documents, by)
    facts = {"K": model.n_components, "documents": model.documents, "words": len(model.vocabulary)}
    log.choice("model", method=METHODS[model.fit.method], **facts)
    X = vocabulary.count_known(documents.texts, model.vocabulary, model.word_rules)
    has_word, enough = np.diff(X.indptr) > 0, model.word_rules.long_enough(documents.texts)
    if not X.nnz:
        raise ValueError(say("study.refused.unknown_words"))
    if 2 * has_word.sum() < sum(map(bool, documents.texts.values())):
        log.doubt(say("study.mostly_unknown"))
    # Whoever brings only short texts is asking about just those.
    known = _known_rows(X, enough if (enough & has_word).any() else has_word, documents, log)
    grouping, theta = _grouping(documents, place, known, log), model.fit.shares(X)
    model = replace(model, by=None if place is None else documents.header[place])
    return Study(documents, model, X, theta, known, grouping, log.choices, log.doubts)


def _read(source: Source, log: _Log) -> Documents:
    if isinstance(source, str | Path):
        source = read_documents(source)
    elif not isinstance(source, Documents):
        source = Documents({str(name): text for name, text in by_id(source).items()})
    if not source.texts:
        raise ValueError(say("corpus.no_texts"))
    log.line(source.describe())
    if source.encodings:
        certain = all(map(is_unicode, source.encodings))
        log.choice("encoding" if certain else "likely_encoding", name=", ".join(source.encodings))
    if source.skipped:
        rows = (say(f"study.skipped.{cause}", n=n) for cause, n in source.skipped.items())
        log.choice("skipped", rows=listed(rows))
    log.doubt(*source.doubts)
    return source


def _column(documents: Documents, by: Column) -> int | None:
    if by is None:
        return None
    if not documents.header:
        raise ValueError(say("study.by.no_columns"))
    return find_column(say("study.by.table"), documents.header, by, documents.questions)


def _grouping(documents: Documents, place: int | None, known: Array, log: _Log) -> Grouping | None:
    if place is None:
        return None
    grouping = group(documents.heading(place), list(compress(documents.cells(place), known)))
    labels, kind = grouping.labels, "periods" if grouping.times else "groups"
    log.choice(kind, column=grouping.column, n=len(labels), first=labels[0], last=labels[-1])
    log.doubt(*grouping.doubts)
    return grouping


def _some(names: Sequence[str]) -> str:
    return listed((excerpt(name, 30) for name in names), 6)


def _known_rows(X: Matrix, long_enough: Array, documents: Documents, log: _Log) -> Array:
    """Return which documents can have a topic, and tell of the others and of copies."""
    known = long_enough & (np.diff(X.indptr) > 0)
    log.choice("documents", used=int(known.sum()), tokens=int(X[known].sum()))
    if aside := list(compress(documents.texts, ~known)):
        log.choice("set_aside", n=len(aside), ids=_some(aside))
    texts = list(compress(documents.texts.values(), known))
    if copies := len(texts) - len(set(texts)):
        log.choice("copies", n=copies)
    return known


def _choose_k(
    X: Matrix, topics: int | Iterable[int], method: str, seed: int, log: _Log
) -> tuple[int, list[number_of_topics.Trial]]:
    """Check the numbers asked for, tell how each is to be fitted, and compare them if several."""
    asked = sorted(set(topics)) if isinstance(topics, Iterable) else [topics]
    number_of_topics.check_topics(asked, X)
    log.choice(f"{method}.weighting")
    log.choice(f"{method}.start", runs=fitting.RUNS, first=seed, last=seed + fitting.RUNS - 1)
    if len(asked) < 2:
        K = int(asked[0]) if asked else number_of_topics.default_topics(X)
        others = " ".join(map(str, sorted({max(K // 2, 2), K, K + 1 + K // 2})))
        log.choice("asked" if asked else "default", K=K, others=others)
        return K, []
    trials = []
    for K in asked:
        trials.append(number_of_topics.compare(X, method, int(K), seed))
        log.tell(say("study.step.trial", **vars(trials[-1])))
    log.choice("chosen", K=(K := number_of_topics.best(trials)))
    return K, trials
