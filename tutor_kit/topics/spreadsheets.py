"""The tables of a study: documents.csv, and a workbook with the topics and their words too."""

import re
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

import numpy as np

from tutor_core.language import lookup, say
from tutor_kit.corpus.text_documents import distinct, excerpt
from tutor_kit.files.excel_write import Cells, Columns, write_csv, write_workbook
from tutor_kit.topics.study import Study

EXCERPT = 200  # characters
WORDS = 30  # of each topic, in each order


def write_documents(path: Path, study: Study) -> None:
    header = [name for name, _, _ in _document_columns(study)]
    write_csv(path, chain([header], _document_rows(study)))


def write_tables(path: Path, study: Study) -> None:
    """Write the documents, the topics, their words and any groups' shares, a sheet for each."""
    sheets = {say("study.sheet.documents"): (_document_columns(study), _document_rows(study))}
    tables = {"topics": _topic_rows(study), "words": _word_rows(study)}
    if study.grouping:
        tables["groups"] = _group_rows(study)
    for key, rows in tables.items():
        columns = [(name, 16, "number") for name in lookup(f"study.sheet.{key}_columns")]
        sheets[say(f"study.sheet.{key}")] = columns, rows
    write_workbook(path, sheets)


def _document_columns(study: Study) -> Columns:
    """Our columns always have the same names, and an input column of such a name gives way."""
    ours = [
        ("main_topic", 11, "number"),
        *((f"topic_{k + 1}", 9, "number") for k in range(study.model.n_components)),
        ("main_name", 24, "text"),
        ("excerpt", 80, "text"),
        ("note", 18, "text"),
    ]
    taken = ["id", *(name for name, _, _ in ours)]
    others = distinct([*taken, *(name for name, _ in study.documents.other_columns())])
    return [("id", 12, "text"), *((name, 14, "number") for name in others[len(taken) :]), *ours]


def _document_rows(study: Study) -> Iterator[Cells]:
    others = [cells for _, cells in study.documents.other_columns()]
    names = study.model.titles
    sizes = np.diff(study.X.indptr)
    for d, (name, text) in enumerate(study.texts.items()):
        k = int(study.theta[d].argmax())
        results, note = [k + 1, *study.theta[d].round(6).tolist(), names[k]], ""
        if not study.known[d]:
            results = [None] * len(results)
            note = say("study.sheet.too_short" if sizes[d] else "study.sheet.no_known_word")
        yield [
            name,
            *(_value(cells[d]) for cells in others),
            *results,
            excerpt(text, EXCERPT),
            note,
        ]


def _value(cell: str) -> str | float:
    """Return a number where a spreadsheet would show it as it is written: -3, but not 007."""
    if len(cell) < 12 and re.fullmatch(r"-?[0-9]+(\.[0-9]+)?", cell):
        number = float(cell) if "." in cell else int(cell)
        if str(number) == cell:
            return number
    return cell


def _topic_rows(study: Study) -> Iterator[Cells]:
    model = study.model
    measures = np.column_stack([study.sizes, study.leads, model.fit.coherence, model.fit.stability])
    for k, values in enumerate(measures.round(4).tolist()):
        span = [] if study.size_range is None else study.size_range[:, k].round(4).tolist()
        yield [k + 1, model.titles[k], *values, model.words(k, 10), *span]


def _word_rows(study: Study) -> Iterator[Cells]:
    model = study.model
    for k, name in enumerate(model.titles):
        orders = zip(model.top_words(k, WORDS), model.particular_words(k, WORDS), strict=False)
        for rank, (probable, particular) in enumerate(orders, 1):
            yield [k + 1, name, rank, *probable, *particular]


def _group_rows(study: Study) -> Iterator[Cells]:
    assert study.grouping and study.by_group
    names, (documents, *estimates) = study.model.titles, study.by_group
    for g, label in enumerate(study.grouping.labels):
        for k, name in enumerate(names):
            values = [None if np.isnan(each[g, k]) else float(each[g, k]) for each in estimates]
            yield [label, int(documents[g]), k + 1, name, *values]
