"""Telling which columns of a table hold the texts, ids and titles, by name and by contents."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from statistics import fmean, median
from typing import NamedTuple, TypeAlias

from tutor_core.language import LANGUAGES, lookup, say
from tutor_kit.corpus.text_documents import Documents, distinct, excerpt
from tutor_kit.corpus.words import spelling
from tutor_kit.files import FileError, Row
from tutor_kit.files.naming import bare

Column: TypeAlias = str | int | None  # a name, or a number from 1

PROSE = 30  # bytes of UTF-8: about six English words, or ten Chinese characters
CLEARLY = 2  # one column is clearly the longer if its cells are this many times as long
_NUMBER_OR_DATE = re.compile(r"[\d\W_TZ年月日万]*")
_NO_TEXT = re.compile(r"(https?://|www\.)\S*|\[No abstract available\]")
# What Web of Science, Scopus, CNKI, RIS, EndNote, RefWorks, PubMed and Zotero call three fields.
_ROLES = {
    "title": re.compile(r"ti|t1|%t|(article|document)?title(-.*)?|题名|篇名|标题|文献标题"),
    "abstract": re.compile(r"ab|n2|%x|abstract(note|-.*)?|summary-.*|摘要|文摘"),
    "year": re.compile(r"py|y1|yr|%d|dp|(publication)?year(-.*)?|年份?"),
}


class Request(NamedTuple):
    """What the reader said of their files: the columns of texts and of ids, and the encoding."""

    columns: Sequence[str | int]
    id_column: Column
    encoding: str | None

    @property
    def name(self) -> str | None:
        """The first of the text columns that is given by its name."""
        return next((c for c in map(str, self.columns) if not c.isdecimal()), None)


def is_number_or_date(cell: str) -> bool:
    return bool(_NUMBER_OR_DATE.fullmatch(cell))


def size(cell: str) -> int:
    """Return how much writing a cell holds. Numbers, dates and links hold none."""
    return 0 if is_number_or_date(cell) or _NO_TEXT.fullmatch(cell) else len(cell.encode())


@lru_cache(1024)
def role(name: str) -> str | None:
    """Return "title", "abstract" or "year" for any database's name of that field."""
    name = spelling(name[:100]).replace(" ", "")
    return next((role for role, names in _ROLES.items() if names.fullmatch(name)), None)


def field_key(name: str) -> str:
    """Return what is the same for two names of one column."""
    return role(name) or spelling(name)


def is_usual(name: str, kind: str, *, qualified: bool = False) -> bool:
    """Tell a usual name of a ``kind`` in the catalogue; if ``qualified``, also after a word."""
    usual = "|".join(lookup(f"corpus.read.usual_{kind}", lang) for lang in LANGUAGES)
    return bool(re.fullmatch(f"{'.{0,10}' * qualified}(?:{usual})", bare(name[:200])))


def named(header: list[str], name: str) -> list[int]:
    """Return the columns of this name or, if there is none, those that are called so otherwise."""
    for key in (str, spelling, field_key):
        if found := [i for i, each in enumerate(header) if key(each) == key(name)]:
            break
    return found


def find_column(
    path: str | Path, header: list[str], given: str | int, questions: Mapping[str, str]
) -> int:
    """Return the place, from 0, of a column given by its name, its question or its number."""
    by_name = named(header, str(given)) or named([questions.get(n, n) for n in header], str(given))
    is_number = str(given).isdecimal() and 0 < int(given) <= len(header)
    by_number = [int(given) - 1] if is_number else []
    found = (by_name or by_number) if isinstance(given, str) else (by_number or by_name)
    if len(found) != 1:
        columns = ", ".join(repr(name[:40]) for name in header[:80])
        key = "corpus.read.same_name" if found else "corpus.read.no_column"
        raise FileError(say(key, file=path, name=given, columns=columns))
    return found[0]


def stacked(tables: Sequence[tuple[list[str], list[Row]]]) -> tuple[list[str], list[Row]]:
    """Put tables below one another, matching their columns by name. The first keeps its order."""
    header: dict[tuple[str, int], str] = {}
    found = []
    for names, rows in tables:
        seen = Counter[str]()
        own = {}
        for place, key in enumerate(map(field_key, names)):
            seen[key] += 1
            own[key, seen[key]] = place
            header.setdefault((key, seen[key]), names[place])
        order = list(map(own.get, header))
        if list(own) != list(header):
            rows = [Row(row.number, list(map(row.cell, order))) for row in rows]
        found += rows
    return list(header.values()), found


def row_documents(
    path: Path, header: list[str], rows: list[Row], request: Request, questions: dict[str, str]
) -> Documents:
    """Take a text from each row. Without an id, it has its row's number."""
    if not rows:
        return Documents({})
    cells = [[row.cell(i) for row in rows] for i in range(len(header))]
    ids = guess_ids(header, cells)
    if request.id_column is not None:
        ids = find_column(path, header, request.id_column, questions)
    columns = [find_column(path, header, given, questions) for given in request.columns]
    title = next(iter(named(header, "title")), None)
    if not columns and (guess := guess_column(header, cells, ids)) is not None:
        columns = [guess]
    if title is not None and not any(size(cell) for i in columns for cell in cells[i]):
        abstracts = named(header, "abstract")
        if abstracts and not any(map(size, cells[abstracts[0]])):
            raise FileError(say("corpus.read.no_abstracts", file=path, title=header[title]))
    if not columns and any(any(map(size, each)) for i, each in enumerate(cells) if i != ids):
        listed = _choices([questions.get(name, name) for name in header], cells)
        raise FileError(say("corpus.read.which_column", file=path, columns=listed))
    names = distinct(row.cell(ids) or str(row.number) for row in rows)
    texts = (_joined([row.cell(i) for i in columns]) for row in rows)
    found = Documents(dict(zip(names, texts, strict=True)), header, rows, columns, ids)
    if title is not None and [title] != columns:
        found.titles = dict(zip(names, cells[title], strict=True))
    found.questions = questions
    return found


def _joined(cells: list[str]) -> str:
    return cells[0] if len(cells) == 1 else "\n".join(filter(None, cells))


def guess_ids(header: list[str], cells: list[list[str]]) -> int | None:
    """Return the column with a usual name for ids. Web of Science's ID holds keywords instead."""
    for i, name in enumerate(header):
        if is_usual(name, "id") and median([c.count(" ") for c in cells[i] if c] or [0]) < 3:
            return None if name == "ID" and "PT" in header else i
    return None


def guess_column(header: list[str], cells: list[list[str]], ids: int | None) -> int | None:
    """Return the column that plainly holds the texts, or None if a person must choose.

    A usual name counts only over writing, and not beside a column that is clearly longer.
    In a table of papers the abstract is the text, unless a longer column has a usual name.
    References, addresses and funding are never the text, however long they are.
    """
    places = [i for i, name in enumerate(header) if i != ids and not is_usual(name, "credits")]
    sizes = {i: fmean(map(size, cells[i])) for i in places}
    written = sorted(filter(sizes.__getitem__, sizes), key=sizes.__getitem__, reverse=True)
    usual = [i for i in written if is_usual(header[i], "text", qualified=True)]
    abstracts = named(header, "abstract")
    if abstracts and any(is_usual(name, "paper") for name in header):
        abstract = max(abstracts, key=lambda i: sizes.get(i, 0))
        if all(sizes[i] <= sizes.get(abstract, 0) for i in usual):
            return abstract
    if not usual and any(is_usual(header[i], "text") and not any(cells[i]) for i in sizes):
        return None  # the texts are missing, and another column must not stand in for them
    if len(written) < 2:
        return next(iter(written), None)
    best, *rivals = usual or written
    if rivals and sizes[best] < CLEARLY * sizes[rivals[0]]:
        return None
    if not usual:
        return best if sizes[best] >= PROSE else None
    return best if sizes[written[0]] < max(CLEARLY * sizes[best], PROSE) else None


def _choices(header: list[str], cells: list[list[str]]) -> str:
    """List the columns that hold writing: their names, then each one's number and a sample."""
    samples = [excerpt(next(filter(size, column), ""), 24) for column in cells]
    places = [i for i, sample in enumerate(samples) if sample][:30]
    names = ", ".join(repr(header[i][:40]) for i in places)
    starts = " | ".join(f"{i + 1}: {samples[i]}" for i in places)
    return say("corpus.read.choices", names=names, starts=starts)
