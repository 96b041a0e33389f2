"""The review file: every answer, the doubtful ones first, with the instructor's marks and notes."""

import re
import zlib
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from tutor_core.language import listed, say
from tutor_core.progress import progress
from tutor_kit.files import FileError, Row, Sheet
from tutor_kit.files.excel_write import Cells, write_xlsx
from tutor_kit.files.header_rows import is_total
from tutor_kit.files.naming import bare
from tutor_kit.grading.collect.class_tables import Table
from tutor_kit.grading.collect.students import Student
from tutor_kit.grading.notes import Warn
from tutor_kit.grading.safe_text import clean, number, paragraphs
from tutor_kit.grading.scoring.results import Result
from tutor_kit.grading.scoring.typed_marks import Mark, Marks, read_mark, read_number

NAME = "review.xlsx"
NOTHING = "∅"  # stands for a blank answer in marked_answer, where an empty cell means "the same"
KEPT, UNGRADED = "kept", "ungraded"  # the statuses of rows that are no part of the grades
COLUMNS = {
    "student_id": (14, "text"),
    "name": (14, "text"),
    "question": (20, "text"),
    "answer": (20, "text"),
    "attention": (44, "wrap"),
    "key": (18, "text"),
    "auto_score": (12, "number"),
    "points": (9, "number"),
    "mark": (11, "entry"),
    "note": (30, "entry"),
    "marked_answer": (18, "text"),
    "status": (12, "text"),
    "read_as": (20, "text"),
    "section": (14, "text"),
}
PARAGRAPH = (60, "wrap")  # the answers' column, where there are open questions
# What people type over in order to change a mark, though every run works these out afresh.
WRITTEN = ("student_id", "question", "answer", "auto_score", "points", "status")
_PADDING = re.compile(r"\s|(?:\.|(\.\d{0,15}[1-9]))0+(?=\|)")
_COLUMN_NAMES = {bare(key): key for key in COLUMNS}
_COLUMN_NAMES |= {"学号": "student_id", "题号": "question", "人工给分": "mark", "评语": "note"}


@dataclass
class Review:
    """What a review file holds: the marks, and each student's name and filled answers."""

    marks: Marks = field(default_factory=dict)
    answers: dict[str, dict[str, str]] = field(default_factory=dict)
    names: dict[str, str] = field(default_factory=dict)
    misplaced: list[str] = field(default_factory=list)  # notes on entries in the wrong place


def write_review(
    path: Path, results: list[Result], marks: Marks, ungraded: list[Student], warn: Warn
) -> list[int]:
    """List all answers, after any marks whose student or question has gone.

    Return a checksum of each row, by which the next run can tell what was typed over.
    """
    answers = [(result, answer) for result in results for answer in result.answers]
    answers.sort(key=lambda pair: (not pair[1].needs_review, not pair[1].doubt, not pair[1].mark))
    graded = {(result.student_id, answer.question) for result, answer in answers}
    strays = [(s, q, m) for s in marks for q, m in marks[s].items() if (s, q) not in graded]
    if strays := [(s, q, mark) for s, q, mark in strays if mark.note or mark.value is not None]:
        warn(say("grading.review.strays", count=len(strays)))
    looks = dict(COLUMNS)
    if any(answer.status == "open" for _, answer in answers):
        looks["answer"] = PARAGRAPH
    if not any(result.section for result in results):
        del looks["section"]

    def rows() -> Iterator[Cells]:
        for student_id, question, mark in strays:
            start = [student_id, "", question, mark.answer, say("grading.doubt.stray")]
            status = "" if mark.answer is None else KEPT
            yield [*start, "", None, mark.out_of, _shown(mark.value), mark.note, "", status]
        for student in ungraded:
            for submission in student.submissions:
                for question, text in filter(all, submission.answers.items()):
                    start = [student.id, student.name, question, text, student.doubt]
                    yield [*start, "", None, None, "", "", "", UNGRADED]
        for result, a in progress(answers, say("grading.progress.review")):
            start = [
                result.student_id,
                result.name,
                a.question,
                a.text,
                a.attention or a.doubt,
                a.key,
            ]
            entered = ["", "", ""]
            if a.mark:
                was = (a.mark.answer or NOTHING) if a.changed else ""
                entered = [_shown(a.mark.worth(a.points)), a.mark.note, was]
            yield [*start, a.automatic, a.points, *entered, a.status, a.read_as, result.section]

    columns = [(say(f"grading.review.column.{key}"), *look) for key, look in looks.items()]
    places, checksums = [list(COLUMNS).index(key) for key in WRITTEN], []

    def summed(cells: Cells) -> Cells:
        checksums.append(_checksum([cells[place] for place in places]))
        return cells

    write_xlsx(path, "review", columns, map(summed, rows()))
    return checksums


def _checksum(cells: Cells) -> int:
    """Spacing, and the zeros that a number's format shows, may change when a file is saved."""
    texts = ("" if c is None else c if isinstance(c, str) else f"{c:.15G}" for c in cells)
    return zlib.crc32(_PADDING.sub(r"\1", "|".join(texts)).encode())


def _shown(value: float | None) -> str:
    return "" if value is None else number(value)


def read_review(
    found: list[Sheet],
    path: Path,
    points: dict[str, float],
    *,
    fractions_are_points: bool = False,
    checksums: Collection[int] = (),
) -> Review:
    """Return the contents of every sheet that has the review file's columns."""
    review = Review()
    for table in _tables(found, path, points):
        if checksums:
            review.misplaced += _misplaced(table, set(checksums))
        columns = [table.columns.get(key) for key in ("student_id", "question", "answer", "status")]
        for row in table.rows:
            student_id, question, answer, status = map(row.cell, columns)
            is_sum = not question and is_total(next(filter(None, row.cells)))
            if is_sum or row.cells == table.header.cells:
                continue
            if answer and status not in (KEPT, UNGRADED):
                review.answers.setdefault(student_id, {})[question] = answer
                review.names[student_id] = row.cell(table.columns.get("name"))
            if any(row.cell(table.columns.get(key)) for key in ("mark", "note", "marked_answer")):
                try:
                    _enter(review.marks, table, row, points, fractions_are_points)
                except ValueError as error:
                    where = {"file": table.name, "row": row.number, "fault": error}
                    raise FileError(say("grading.review.row", **where)) from None
    return review


def _misplaced(table: Table, checksums: set[int]) -> Iterator[str]:
    """Point out what was typed anywhere but under mark and note, since it has no effect."""
    if set(WRITTEN) <= table.columns.keys():
        places = [table.columns[key] for key in WRITTEN]
        rows = [
            f"{row.number} ({table.get(row, 'student_id')}, {table.get(row, 'question')})"
            for row in table.rows
            if row.cell(table.columns["status"])
            and _checksum([*map(row.cell, places)]) not in checksums
        ]
        if rows:
            yield say("grading.review.typed_over", file=table.name, rows=listed(rows, 10))
    known = set(table.columns.values())
    added = {c for row in table.rows for c, cell in enumerate(row.cells) if cell and c not in known}
    if headers := [clean(table.header.cell(c), 60) or str(c + 1) for c in sorted(added)]:
        yield say("grading.review.added", file=table.name, columns=listed(headers, 10))


def _column_called(header: str) -> str | None:
    """Know a column by its English name, with which its header ends in any language."""
    return _COLUMN_NAMES.get(re.sub("[^a-z]", "", bare(header)) or bare(header))


def _tables(found: list[Sheet], path: Path, questions: Collection[str]) -> list[Table]:
    """Return each sheet's rows under its first header, and any that sorting has put above it."""
    tables: list[Table] = []
    for sheet in found:
        for at, header in enumerate(sheet):
            keys = list(map(_column_called, header.cells))
            if {"student_id", "question", "mark"} <= set(keys):
                name = f"{path} [{sheet.title}]" if tables else str(path)
                columns = {key: keys.index(key) for key in keys if key}
                above = [r for r in sheet[:at] if r.cell(columns["question"]).lower() in questions]
                tables.append(Table(name, header, above + sheet[at + 1 :], columns))
                break
    if not tables:
        raise FileError(say("grading.review.no_header", file=path))
    return tables


def _enter(
    marks: Marks, table: Table, row: Row, points: dict[str, float], fractions_are_points: bool
) -> None:
    def text(key: str) -> str:
        return paragraphs(row.cell(table.columns.get(key)))

    student_id, question = table.get(row, "student_id"), table.get(row, "question").lower()
    if not (student_id and question):
        raise ValueError(say("grading.mark.whose"))
    out_of = read_number(text("points") or "0")[0] or points.get(question, 1)
    typed = table.get(row, "mark")
    value = read_mark(typed, out_of, fractions_are_points=fractions_are_points) if typed else None
    # A row that the instructor added names no answer, and applies to the present one.
    answer = text("marked_answer") or text("answer")
    marked = ("" if answer == NOTHING else answer) if answer or text("status") else None
    mark = Mark(value, out_of, text("note"), marked)
    if marks.setdefault(student_id, {}).setdefault(question, mark) != mark:
        raise ValueError(say("grading.mark.twice", id=student_id, question=question))
