"""Homework with each student's own numbers: one sheet for the class, and one for each student."""

import random
import re
import secrets
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

from tutor_core.language import language, say
from tutor_core.typeset import prose
from tutor_kit.grading.assignment import Assignment, new_assignment, write_assignment
from tutor_kit.grading.collect.roster import read_roster
from tutor_kit.grading.handout.variants import shuffled
from tutor_kit.grading.notes import Warn
from tutor_kit.grading.rendering import write_page
from tutor_kit.grading.safe_text import clean, page_names
from tutor_kit.grading.selection import Selection, select
from tutor_kit.grading.workers import DEFAULT_JOBS, for_each
from tutor_kit.quiz import Numbers, Problem

SHEET = "sheet.html"
# How often a question is drawn: twice for each student, within these. With more, the grader could
# not keep every solved problem of 20 questions in its memory.
MIN_DRAWS, MAX_DRAWS = 60, 120
MAX_PLACES = 15_000  # in one question's prompts, which keeps 20 questions under 2 MB


class Draws(NamedTuple):
    """A question's sets of numbers, with their prompts.

    Prompts differ in little but their digits, so each is a list of places among shared ``pieces``.
    """

    numbers: list[Numbers]
    pieces: list[str]
    prompts: list[list[int]]

    def html(self, numbers: Numbers) -> str:
        return "".join(self.pieces[place] for place in self.prompts[self.numbers.index(numbers)])


def assign(
    roster: str | Path,
    out: str | Path,
    *,
    questions: Iterable[str] = (),
    title: str | None = None,
    seed: int | None = None,
    jobs: int = DEFAULT_JOBS,
    warn: Warn = print,
    bank: str | Path | None = None,
    encoding: str | None = None,
) -> Assignment:
    """Write ``sheet.html``, ``sheets/`` and the record. The arguments are ``tutor assign``'s."""
    chosen, students = select(questions, bank), read_roster(roster, warn, encoding)
    chosen.check_size(len(students.names))
    chance, count = random.Random(seed), min(max(2 * len(students.names), MIN_DRAWS), MAX_DRAWS)
    tasks = [(chosen, question, chance.getrandbits(63), count) for question in chosen.points]
    drawn = for_each(
        _draw, tasks, say("export.done.drawing"), answers=count * len(tasks), jobs=jobs
    )
    draws = dict(zip(chosen.points, drawn, strict=True))
    homework = Assignment(
        id=secrets.token_hex(8),
        title=clean(title or Path(out).resolve().name),
        language=language(),
        points=chosen.points,
        roster=students.names,
        numbers={},
        sections=students.sections,
        bank=chosen.bank,
        emails=students.emails,
        draws={question: each.numbers for question, each in draws.items()},
        shuffled={q.id: len(q.form.options) for q in chosen.questions().values() if q.shuffle},
        salt=f"{chance.getrandbits(64):016x}",
    )
    with new_assignment(out) as new:
        _write_sheets(new, homework, chosen, draws)
        write_assignment(new, homework)
    return homework


def _draw(chosen: Selection, question_id: str, seed: int, count: int) -> Draws:
    """Draw a question ``count`` times, and keep those with different prompts."""
    question = chosen.questions()[question_id]
    found: dict[str, tuple[Numbers, list[int]]] = {}
    places: dict[str, int] = {}
    size = 0
    for draw in range(count if question.varies else 1):
        numbers = question.draw(f"{seed}:{draw}") or question.example
        if size < MAX_PLACES and (prompt := Problem.of(question, numbers).prompt()) not in found:
            pieces = re.split(r"(\d+)", prose(prompt))
            found[prompt] = numbers, [places.setdefault(piece, len(places)) for piece in pieces]
            size += len(pieces)
    return Draws([n for n, _ in found.values()], list(places), [p for _, p in found.values()])


def _write_sheets(
    folder: Path, homework: Assignment, chosen: Selection, draws: dict[str, Draws]
) -> None:
    """Write the class's sheet and each student's, and note each student's numbers in the record."""
    questions = chosen.questions()
    common: dict[str, Any] = {"title": homework.title, "points": homework.points}
    common["assignment"] = homework.id
    for_anyone = {
        "salt": homework.salt,
        "shuffled": homework.shuffled,
        "draws": {q: {"pieces": d.pieces, "prompts": d.prompts} for q, d in draws.items()},
    }
    shown = [(question, "") for question in questions.values()]
    write_page(folder / SHEET, SHEET, owner=None, for_anyone=for_anyone, shown=shown, **common)
    for student_id, page in page_names(homework.roster).items():
        numbers, orders = homework.version_for(student_id)
        homework.numbers[student_id] = numbers
        owner = {"student_id": student_id, "name": homework.roster[student_id]}
        shown = [
            (shuffled(question, tuple(orders.get(q, ()))), draws[q].html(numbers[q]))
            for q, question in questions.items()
        ]
        write_page(folder / "sheets" / page, SHEET, owner=owner, shown=shown, **common)
