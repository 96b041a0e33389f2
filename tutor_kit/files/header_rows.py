"""Which rows of a table head it, which hold its data, and which are totals."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import TypeAlias

from tutor_kit.files.naming import bare
from tutor_kit.files.rows import Row

# What a header's cell names, such as "student_id", or None if the caller does not know it.
Meaning: TypeAlias = Callable[[str], object]

HEADER_ROWS = 30  # a header may stand this far down, under a title
_TOTAL = re.compile(
    r"(overall|group|class|grand|sub)?(totals?|sum|average|mean)"
    r"|[合总總小共累][计計]|[总總][数數和]|[汇彙][总總]|(总体?|整体|全体|小组|班级)?平均[分值]?"
    r"|(共|total|count)\d+[条條篇行人]?"
)
_QUALTRICS_IDS = '{"ImportId"'
SURVEYMONKEY_KINDS = {"Response", "Open-Ended Response"}


@dataclass
class Part:
    """A header, and the rows below it as far as the next header that has other columns.

    Attributes:
        header: One name for each column.
        header_rows: The rows that it was read from. A survey tool writes two or three.
        rows: The rows below it, totals among them.
        repeats: The rows, left out of ``rows``, that only repeat the header.
    """

    header: Row
    header_rows: list[Row]
    rows: list[Row] = field(default_factory=list)
    repeats: list[Row] = field(default_factory=list)


def is_total(text: str) -> bool:
    """Tell a label such as "Total", "Class average", 合计 or "共 2 条"."""
    return bool(_TOTAL.fullmatch(bare(text)))


def _likeliest_header(rows: Sequence[Row], meaning: Meaning) -> int:
    """Return the place of the row that names the most things; of equals, the first widest."""

    def fit(place: int) -> tuple[int, int]:
        return len(_meanings(rows[place], meaning)), len(rows[place].cells)

    return max(range(min(len(rows), HEADER_ROWS)), key=fit)


def columns_under(rows: Sequence[Row], headings: Sequence[str]) -> list[Row]:
    """Return each row's cells under these bare headings or, with no such header, its first cells.

    It serves the small tables that ``tutor`` writes for people to fill in. Sorting one may move
    its header, so the rows above that count too.
    """
    headers = ([*map(bare, row.cells)] for row in rows)
    header = next((names for names in headers if set(headings) <= set(names)), headings)
    places = list(map(header.index, headings))
    found = (Row(row.number, list(map(row.cell, places))) for row in rows)
    return [row for row in found if bare(row.cells[0]) != headings[0]]


def parts(rows: Sequence[Row], meaning: Meaning, at: int | None = None) -> list[Part]:
    """Return a sheet's table, without any title, and those that follow under headers of their own.

    ``at`` is the header's place among the rows, if the caller knows it. A later row is a header
    if it has a name of the first that means something, and one other name that is known.
    """
    at = _likeliest_header(rows, meaning) if at is None else at
    start, end = _extent(rows, at, meaning)
    found = [Part(_merged(rows[at], rows[start:end], meaning), list(rows[start:end]))]
    names = set(filter(None, rows[at].cells))
    known = set(filter(meaning, names))
    for row in rows[end:]:
        if any(row.cells == above.cells for above in found[-1].header_rows):
            found[-1].repeats.append(row)
        elif (
            not known.isdisjoint(row.cells)
            and len({cell for cell in row.cells if cell in names or meaning(cell)}) > 1
        ):
            found.append(Part(row, [row]))
        else:
            found[-1].rows.append(row)
    return found


def _meanings(row: Row, meaning: Meaning) -> set[object]:
    return set(filter(None, map(meaning, row.cells)))


def _extent(rows: Sequence[Row], at: int, meaning: Meaning) -> tuple[int, int]:
    """Return where the header starts and ends.

    Qualtrics writes the columns' codes, then their wording and, in a CSV, a row of JSON.
    SurveyMonkey writes the questions, then the kind of each answer.
    """
    for place in range(at, min(at + 3, len(rows))):
        if rows[place].cells[0].startswith(_QUALTRICS_IDS):
            return max(min(at, place - 2), 0), place + 1
    start, end = at, at + 1
    if start and _head_the_same(rows[start - 1], rows[at], meaning):
        start -= 1
    if end < len(rows) and (
        _head_the_same(rows[at], rows[end], meaning)
        or not SURVEYMONKEY_KINDS.isdisjoint(rows[end].cells[1:])
    ):
        end += 1
    return start, end


def _head_the_same(upper: Row, lower: Row, meaning: Meaning) -> bool:
    """Tell whether two rows name two or more columns alike, as StartDate over Start Date."""
    alike = 0
    for one, other in zip(upper.cells, lower.cells, strict=False):
        respelt = one != other and bare(one) == bare(other) and bare(one).isalpha()
        alike += respelt or (meaning(one) is not None and meaning(one) == meaning(other))
    return alike > 1


def _merged(best: Row, rows: Sequence[Row], meaning: Meaning) -> Row:
    """Return one header, with each column's first name that means something."""
    cells = []
    for column in range(max(len(row.cells) for row in rows)):
        names = [row.cell(column) for row in (best, *rows) if row.cell(column)] or [""]
        cells.append(next(filter(meaning, names), names[0]))
    return Row(best.number, cells)
