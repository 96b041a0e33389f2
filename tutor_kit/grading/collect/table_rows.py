"""A class's table as submissions: one for each student's row, or the answer files pasted in it."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace

from tutor_core.language import listed
from tutor_kit.files import Row
from tutor_kit.files.naming import bare
from tutor_kit.files.times import read_times
from tutor_kit.grading.collect.class_tables import Table
from tutor_kit.grading.collect.form_cells import ABSENT, typed
from tutor_kit.grading.collect.headers import mark_of
from tutor_kit.grading.collect.submissions import Submission
from tutor_kit.grading.notes import Warn
from tutor_kit.grading.safe_text import clean
from tutor_kit.quiz import Question


def row_submissions(
    table: Table, questions: Mapping[str, Question], may_be_names: list[int], warn: Warn
) -> Iterator[tuple[Row, Submission]]:
    """Yield each student's row with what it holds. ``may_be_names`` are columns."""
    students = list(table.students(warn))
    times = read_times([table.get(row, "time") for row, _ in students])
    for (row, person), time in zip(students, times, strict=True):
        answers, marks = _answers_and_marks(table, row, questions)
        attempt = table.get(row, "attempt")
        submission = Submission(
            "" if person.id == "anonymous" else person.id,  # Microsoft Forms' word for a guest
            person.name,
            f"{table.name}:{row.number}",
            answers,
            time,
            clock="platform",
            section=person.section,
            email=person.email,
            signature=person.email.lower() or listed(clean(row.cell(c)) for c in may_be_names),
            attempt=int(attempt) if re.fullmatch(r"\d{1,4}", attempt) else None,
            version=table.get(row, "version"),
            marks=marks,
            from_table=True,
            overflows=len(row.cells) > len(table.header.cells),
        )
        yield row, submission


def _answers_and_marks(
    table: Table, row: Row, questions: Mapping[str, Question]
) -> tuple[dict[str, str], dict[str, str]]:
    """Return both by question. A row that says only "absent" has blank answers and no marks."""
    answers, marks = {}, {}
    for name in table.questions_among(questions):
        answers[name] = typed(row.cell(table.columns.get(name)), questions[name])
        if mark := table.get(row, mark_of(name)):
            marks[name] = mark
    if {bare(text) for text in [*answers.values(), *marks.values()] if text} <= ABSENT:
        return dict.fromkeys(answers, ""), {}
    return answers, marks


def sent_in(file: Submission, row: Submission) -> Submission:
    """Complete a pasted answer file from its row, whose clock the student cannot set."""
    return replace(
        file,
        student_id=file.student_id or row.student_id,
        name=file.name or row.name,
        sender=row.student_id,
        section=row.section,
        email=row.email,
        signature=row.signature,
        time=row.time or file.time,
        clock=row.clock if row.time else file.clock,
        attempt=row.attempt,
    )
