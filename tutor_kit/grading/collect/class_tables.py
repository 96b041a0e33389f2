"""Finding a class's tables in a file: their columns, and their students' rows."""

import re
from collections import Counter
from collections.abc import Container, Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from tutor_core.language import listed, say
from tutor_kit.files import FileError, Row, sheets
from tutor_kit.files.encoding import is_unicode
from tutor_kit.files.header_rows import Part, is_total, parts
from tutor_kit.files.naming import bare, shape
from tutor_kit.grading.collect.headers import FIELDS, Headers, mark_of
from tutor_kit.grading.collect.names import words
from tutor_kit.grading.notes import Warn
from tutor_kit.grading.safe_text import clean

_ADDRESS = re.compile(r"\w[\w.+'-]{0,63}@[\w-]{1,64}\.[\w.-]{1,200}")
_WORDS = re.compile(r"[^\W\d_][^_]{0,60}$")
_TEXT_SIGN = re.compile(r"^['`](?=\w+$)")  # '00731, by which an export keeps its zeros in Excel


class Person(NamedTuple):
    id: str
    name: str
    section: str
    email: str


@dataclass
class Table:
    """A header, the rows below it, and the column of each field and question."""

    name: str  # the file, with the sheet if there are several
    header: Row
    rows: list[Row]
    columns: dict[str, int]
    title: str = ""  # of the sheet
    is_one_class: bool = False  # each class has a sheet, so that the title names this one

    def get(self, row: Row, field: str) -> str:
        return clean(row.cell(self.columns.get(field)))

    def questions_among(self, ids: Container[str]) -> list[str]:
        """Return those of these questions that have a column of answers or of marks."""
        keys = (key.removesuffix(mark_of("")) for key in self.columns)
        return list(dict.fromkeys(key for key in keys if key in ids))

    def lacks_id(self) -> str:
        shown = listed([clean(cell, 40) for cell in self.header.cells], 8)
        return say("grading.table.no_id", file=self.name, headers=shown)

    def students(self, warn: Warn) -> Iterator[tuple[Row, Person]]:
        """Yield each row with whose it is, but not a total or a note."""
        emails = self._email_column()
        for row in self.rows:
            student_id, first = self.get(row, "student_id"), next(filter(None, row.cells))
            if first == "Points Possible":
                continue
            alone = len(row.cells) == 1 or (student_id and not any(row.cells[:-1]))
            is_words = re.search(r"[ #：]|^\W+$", first) or not bare(first).isascii()
            remark = alone and is_words and len(self.columns) > 1
            if remark or is_total(student_id.strip("-") or first):
                where = {"file": self.name, "row": row.number, "text": clean(first, 200)}
                warn(say("grading.table.skipped", **where))
                continue
            section = self.get(row, "section") or (self.title if self.is_one_class else "")
            email = row.cell(emails) if _ADDRESS.fullmatch(row.cell(emails)) else ""
            yield row, Person(_TEXT_SIGN.sub("", student_id), self._name(row), section, email)

    def _name(self, row: Row) -> str:
        given, family = self.get(row, "first_name"), self.get(row, "last_name")
        whole = f"{given} {family}" if re.search("[A-Za-z]", given) else family + given
        return self.get(row, "name") or whole.strip()

    def _email_column(self) -> int | None:
        """Return the first column with the most different addresses. A tutor's has few."""
        cells = {(c, cell) for row in self.rows for c, cell in enumerate(row.cells) if "@" in cell}
        counts = Counter(column for column, cell in cells if _ADDRESS.fullmatch(cell))
        return max(sorted(counts), key=counts.__getitem__, default=None)

    def find_names(self, unread: list[int], roster: Mapping[str, str]) -> list[int]:
        """Find the names by what the columns hold, if no header has shown them.

        A column that holds the roster's names is the name column. Failing that, return the
        columns that might be it: those of words, which mostly differ from one id to the next.
        """
        rows = [row for row in self.rows if self.get(row, "student_id")]
        if not rows or any(map(self._name, rows)):
            return []
        known = set(map(words, filter(None, roster.values())))
        fits = {c: sum(words(row.cell(c)[:100]) in known for row in rows) for c in unread}
        if fits and 2 * fits[best := max(fits, key=fits.__getitem__)] >= len(rows):
            self.columns["name"] = best
            return []
        people = len({self.get(row, "student_id") for row in rows})
        values = {column: {row.cell(column) for row in rows} - {""} for column in unread}
        return [c for c, v in values.items() if 2 * len(v) > people and all(map(_WORDS.match, v))]


def find_tables(
    data: bytes, name: str, headers: Headers, encoding: str | None, warn: Warn
) -> list[Table]:
    """Return the likeliest table of each sheet, and any that follow it under a header of their own.

    Whether it has the columns that are needed is for the caller to judge.
    """
    filled, tables = list(filter(None, sheets(data, name, encoding=encoding))), []
    if not filled:
        raise FileError(say("grading.table.empty", file=name))
    if not (encoding or is_unicode(filled[0].encoding or "utf-8")):
        warn(say("grading.file.encoding", file=name, encoding=filled[0].encoding))
    for position, sheet in enumerate(filled, 1):
        label = f"{name} [{clean(sheet.title) or position}]" if filled[1:] else name
        for place, part in enumerate(parts(sheet, headers.key)):
            columns = _columns(label, part.header, part.rows, headers)
            above = [] if place else _students_above(sheet, part, columns.get("student_id"))
            tables.append(Table(label, part.header, above + part.rows, columns, clean(sheet.title)))
    return tables


def _students_above(sheet: list[Row], part: Part, id_column: int | None) -> list[Row]:
    """Return the rows that sorting put above the header. Unlike a title, each has a likely id."""
    shapes = {shape(row.cell(id_column)) for row in part.rows} - {""}
    above = sheet[: sheet.index(part.header_rows[0])]
    return [row for row in above if len(row.cells) > 1 and shape(row.cell(id_column)) in shapes]


def tell_classes(tables: list[Table]) -> None:
    """Take the sheets for classes if there are several, each with its own students."""
    pairs = {(t.title, t.get(row, "student_id")) for t in tables for row in t.rows}
    sheets_of = Counter(student_id for _, student_id in pairs if student_id)
    shared = sum(count > 1 for count in sheets_of.values())
    are_classes = len({table.title for table in tables}) > 1 and 2 * shared <= len(sheets_of)
    for table in tables:
        table.is_one_class = are_classes


def _columns(name: str, header: Row, rows: list[Row], headers: Headers) -> dict[str, int]:
    columns = {}
    for key, candidates in headers.candidates(header.cells).items():
        filled = [(rank, c) for rank, c in candidates if any(row.cell(c) for row in rows)]
        # An unanswered question stays unanswered, but an empty id or name column gives way.
        pool = [c for c in filled if key in FIELDS or c[0] == min(candidates)[0]]
        (rank, columns[key]), *others = sorted(pool or [min(candidates)])
        if others and others[0][0] == rank and (key not in FIELDS or key == "student_id"):
            first, second = columns[key] + 1, others[0][1] + 1
            raise FileError(say("grading.table.twice", file=name, field=key, a=first, b=second))
    return columns
