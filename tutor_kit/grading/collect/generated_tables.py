"""Knowing the tables that ``tutor`` itself writes by their contents, whatever their names."""

import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from tutor_core.language import say
from tutor_kit.files import FileError, read_table
from tutor_kit.grading.assignment import RECORD, Assignment, read_assignment
from tutor_kit.grading.collect.class_tables import Table

_MARK_HEADER = re.compile(r"\d+\. \S+ (mark|得分) ?[(（]0-")  # as in a paper's marks.xlsx
_RESULT_HEADERS = {"max_total", "auto_score", "自动得分 auto_score"}


def paper_beside(inputs: Iterable[str | Path]) -> Path | None:
    """Return the record of the exam whose folder is an input, or holds its table of marks."""
    for path in map(Path, inputs):
        record = (path if path.is_dir() else path.parent) / RECORD
        if record.is_file() and _is_for_marks(path) and read_assignment(record).orders:
            return record
    return None


def _is_for_marks(path: Path) -> bool:
    if path.is_dir() or path.name.lower().startswith("marks"):
        return True
    with suppress(FileError):
        return any(_MARK_HEADER.match(cell) for row in read_table(path) for cell in row.cells)
    return False


def refuse_generated(table: Table, assignment: Assignment | None) -> None:
    """Refuse a table of results, and an exam's table of marks without that exam's record."""
    is_canvas = bool(table.rows) and table.rows[0].cells[0] == "Points Possible"
    is_moodle = table.header.cells[:-1] == ["ID number", "Full name"]
    if is_canvas or is_moodle or not _RESULT_HEADERS.isdisjoint(table.header.cells):
        raise FileError(say("grading.table.results", file=table.name))
    exam = assignment.id if assignment and assignment.orders else None
    named = re.fullmatch("marks ([0-9a-f]{16})", table.title)
    if named[1] != exam if named else not exam and any(map(_MARK_HEADER.match, table.header.cells)):
        raise FileError(say("grading.table.marks", file=table.name))
