"""Looking inside any of the five fitted models. Here topics are numbered from 1.

``weights`` is the D×K result of ``transform``: θ, NMF's W, or LSA's and PCA's coordinates.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from tutor_core.evaluate import heaviest, is_signed
from tutor_core.language import listed, lookup, say
from tutor_core.models.base import Array, Matrix, Model
from tutor_kit.corpus.counting import Texts, WordFinder, by_id
from tutor_kit.corpus.text_documents import excerpt, is_input
from tutor_kit.display.views import HTML, View, bars, plain, show, table, tokens
from tutor_kit.files.excel_write import write_csv, write_xlsx

PREVIEW_ROWS = 5


def _ends(signed: bool) -> dict[str, int]:
    """Return the label and sign of each end: a direction has two, and a topic one."""
    return {"positive": 1, "negative": -1} if signed else {"topic": 1}


def _index(topic: int, count: int) -> int:
    if topic not in range(1, count + 1):
        raise ValueError(say("topics.no_topic", topic=topic, count=count))
    return int(topic) - 1


def _words(model: Model, vocabulary: Sequence[str]) -> list[str]:
    if len(vocabulary) != (size := model.components_.shape[1]):
        raise ValueError(say("topics.other_vocabulary", words=len(vocabulary), columns=size))
    return list(map(str, vocabulary))


def _documents(weights: Array, texts: Texts) -> dict[Any, str]:
    if len(named := by_id(texts)) != len(weights):
        raise ValueError(say("topics.other_texts", texts=len(named), rows=len(weights)))
    return named


def top_words(model: Model, vocabulary: Sequence[str], n: int = 8, **more: Iterable[Any]) -> View:
    """Return a table of each topic's n heaviest words; for LSA and PCA, those of both ends.

    Each further argument adds a column of that name, with a value for each topic.
    """
    words, signs = _words(model, vocabulary), _ends(is_signed(model)).values()
    rows = [
        [listed(words[w] for w in heaviest(sign * row, n)) for sign in signs] + values
        for row, *values in zip(model.components_, *more.values(), strict=True)
    ]
    header = lookup("topics.signed_header" if is_signed(model) else "topics.header")
    return table(([k, *row] for k, row in enumerate(rows, 1)), [*header, *more], digits=2)


def word_bars(model: Model, vocabulary: Sequence[str], topic: int, n: int = 10) -> View:
    """Return one topic's heaviest words as bars in its colour."""
    words, k = _words(model, vocabulary), _index(topic, len(model.components_))
    row, parts = model.components_[k], []
    for end, sign in _ends(is_signed(model)).items():
        if len(top := heaviest(sign * row, n)):
            title, labels = say(f"topics.{end}", k=topic), [words[w] for w in top]
            parts.append(bars(row[top], labels, title=title, top=np.abs(row).max(), topic=k))
    if not parts:
        return show(say("topics.no_words", k=topic))
    return parts[0] if len(parts) == 1 else show(*parts)


def representative(weights: Array, texts: Texts, topic: int, n: int = 3, length: int = 200) -> View:
    """Return the first ``length`` characters of the n documents that weigh most on a topic.

    Of equal weights, as short documents often have, the longest document comes first.
    """
    documents = list(_documents(weights, texts).items())
    column = weights[:, _index(topic, weights.shape[1])]
    longest = np.argsort([-len(text) for _, text in documents], kind="stable")
    shares = np.round(column[longest] / (np.abs(column).max() or 1), 4)
    excerpts = []
    for sign in _ends(bool((weights < 0).any())).values():
        for d in longest[heaviest(sign * shares, n)]:
            name, text = documents[d]
            label = say("topics.excerpt", name=name, weight=plain(column[d], 2))
            excerpts.append((label, excerpt(text, length)))
    return View(HTML.excerpts(excerpts), "\n".join(map(" ".join, excerpts)))


def coloured_text(
    model: Model, vocabulary: Sequence[str], text: str, weights: Array, terms: Iterable[str] = ()
) -> View:
    """Return a text with each word marked by the topic that adds most to it in this document.

    ``weights`` is the text's own row. For pLSA and LDA, that topic has the most responsibility.
    """
    columns = {word: w for w, word in enumerate(_words(model, vocabulary))}
    finder, lines = WordFinder(terms), []
    known_form = finder.forms_in(columns)
    for line in filter(str.strip, text.split("\n")):
        pieces: list[tuple[str, int | None]] = []
        done = 0
        for start, end, written in finder.segment(line):
            if (word := known_form(written)) in columns:
                for k in heaviest(np.ravel(weights) * model.components_[:, columns[word]], 1):
                    pieces += [(line[done:start], None), (line[start:end], int(k))]
                    done = end
        lines.append([*pieces, (line[done:], None)])
    return tokens(lines)


@dataclass(frozen=True, repr=False)
class Sheet(View):
    """A table that shows its first rows, and saves them all."""

    columns: list[str]
    rows: list[list[Any]]

    def save(self, path: str | Path) -> None:
        """Write a .csv or .xlsx file, in which no text can run as a formula, and say where."""
        path = Path(path).expanduser()
        if path.suffix.lower() not in (".csv", ".xlsx"):
            raise ValueError(say("topics.format", file=path))
        if is_input(path):
            raise ValueError(say("corpus.is_input", file=path))
        if path.suffix.lower() == ".csv":
            write_csv(path, [self.columns, *self.rows])
        else:
            styles = ["text" if isinstance(cell, str) else "number" for cell in self.rows[0]]
            columns = [(name, 14, style) for name, style in zip(self.columns, styles, strict=True)]
            write_xlsx(path, "topics", columns, self.rows)
        print(say("topics.saved", rows=len(self.rows), file=path.resolve()))


def _sheet(columns: list[str], rows: list[list[Any]]) -> Sheet:
    first = [["" if cell is None else cell for cell in row] for row in rows[:PREVIEW_ROWS]]
    shown = table(first, columns, title=say("topics.preview", shown=len(first), rows=len(rows)))
    return Sheet(shown.html, shown.text, columns, rows)


def document_sheet(weights: Array, texts: Texts, X: Matrix = None) -> Sheet:
    """Return a table with a row for each document: its id, then its weight on every topic.

    A document with no known word has a note instead of weights. The counts ``X`` show which those
    are; without them, they are those that weigh exactly the same on every topic.
    """
    names, K = _documents(weights, texts), weights.shape[1]
    if X is None:
        empty = (np.ptp(weights, axis=1) == 0) & (K > 1 or weights[:, 0] == 0)
    else:
        empty = np.ravel(X.sum(axis=1) == 0)
    columns = [say("topics.document"), *(say("topics.topic", k=k + 1) for k in range(K))]
    rows = [[str(name), *row] for name, row in zip(names, weights.tolist(), strict=True)]
    if empty.any():
        columns.append(say("topics.note"))
        for row, unknown in zip(rows, empty, strict=True):
            row[1:] = [*[None] * K, say("topics.no_known_word")] if unknown else [*row[1:], ""]
    return _sheet(columns, rows)


def word_sheet(model: Model, vocabulary: Sequence[str], n: int = 20) -> Sheet:
    """Return a table of topic, rank, word and weight. Ranks at a negative end are negative."""
    words = _words(model, vocabulary)
    rows = [
        [k, sign * rank, words[w], float(row[w])]
        for k, row in enumerate(model.components_, 1)
        for sign in _ends(is_signed(model)).values()
        for rank, w in enumerate(heaviest(sign * row, n), 1)
    ]
    return _sheet(lookup("topics.word_columns"), rows)
