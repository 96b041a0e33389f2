"""What was set, before any answer is read: the questions, the class, and who saw which numbers."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from tutor_core.language import listed, say
from tutor_kit.files import FileError
from tutor_kit.files.naming import bare
from tutor_kit.grading.assignment import Assignment, Version, drawing_id
from tutor_kit.grading.collect.roster import Roster, is_damaged, read_roster
from tutor_kit.grading.collect.students import Student
from tutor_kit.grading.collect.submissions import Submission
from tutor_kit.grading.notes import Notes, Warn
from tutor_kit.grading.safe_text import number
from tutor_kit.grading.scoring.answer_marking import Rules
from tutor_kit.grading.scoring.corrections import corrected
from tutor_kit.grading.scoring.deadline import Deadline
from tutor_kit.grading.scoring.student_marking import Attempt
from tutor_kit.grading.selection import BankTables, Selection, available, choose
from tutor_kit.questions import MIXED
from tutor_kit.questions.own import read_bank
from tutor_kit.quiz import Question


@dataclass(frozen=True)
class Coursework:
    """Homework, an exam or, with no ``assignment``, a test on the questions' own numbers."""

    assignment: Assignment | None
    roster: Roster
    bank: BankTables  # with any corrections
    points: dict[str, float]  # empty where the input is to tell the questions

    @property
    def questions(self) -> Mapping[str, Question]:
        """Every question that an input may name."""
        return available(self.bank)

    @cached_property
    def papers(self) -> dict[str, Version]:
        """The versions of an exam, by their letters."""
        exam = self.assignment
        return {k: Version(exam.numbers[k], exam.orders[k]) for k in exam.orders} if exam else {}

    def has_numbers_for(self, stranger_id: str) -> bool:
        """Tell whether work that is held apart under this id can be marked."""
        if not self.assignment or self.papers:
            return True
        return bool(self.assignment.draws and stranger_id) and not is_damaged(stranger_id)

    def attempts(self, student: Student, warn: Warn) -> list[Attempt]:
        """Pair each of a student's submissions, or else a blank one, with its version."""
        handed = student.submissions or [Submission(student.id, student.name, "", {})]
        if self.papers:
            return [Attempt(each, self._paper(each.version)) for each in handed]
        if not (homework := self.assignment):
            return [Attempt(each, Version(each.numbers, {})) for each in handed]
        return [self._on_homework(homework, student, each, warn) for each in handed]

    def _on_homework(
        self, homework: Assignment, student: Student, submission: Submission, warn: Warn
    ) -> Attempt:
        """Choose between the student's version and that of the id typed on the sheet."""
        own, typed = student.id if student.is_known else submission.student_id, submission.drawn_for
        version = homework.version_for(own)
        if not (homework.draws and typed) or drawing_id(typed) == drawing_id(own):
            return Attempt(submission, version)
        if drawing_id(typed) in self._roster_ids:  # it may be a classmate's file
            return Attempt(submission, version, claimed=homework.version_for(typed))
        # The id was mistyped on the sheet, and has since been corrected.
        warn(say("grading.student.drawn_for", id=student.id, typed=typed))
        return Attempt(submission, homework.version_for(typed))

    @cached_property
    def _roster_ids(self) -> set[str]:
        return set(map(drawing_id, self.roster.names))

    def _paper(self, typed: str) -> Version | None:
        letter = re.sub("version|paper|试?卷", "", bare(typed)).upper()
        return self.papers.get(letter or "".join(self.papers))  # the only one need not be named

    def rules(
        self,
        handed: list[Submission],
        students: list[Student],
        keep: str,
        deadline: Deadline | None,
        notes: Notes,
    ) -> Rules:
        """Settle what counts, and refuse a run that has nothing to grade or too much."""
        chosen, stored = self._selection(handed, notes), self.assignment
        if not (chosen.points and any(s.submissions and s.is_graded for s in students)):
            raise FileError(say("grading.file.none"))
        chosen.check_size(len(students))
        columns = {q for each in handed for q in each.answers if each.from_table or each.answers[q]}
        as_set = stored.bank if stored and stored.bank != self.bank else []
        return Rules(chosen, keep, deadline, columns, self.papers, bool(stored), as_set)

    def _selection(self, submissions: list[Submission], notes: Notes) -> Selection:
        """Settle which questions count, and so the maximum, and say how.

        A table has a column for each question; an answer file of no assignment is the self-test.
        """
        posed = (q for each in submissions for q in (each.answers if each.from_table else MIXED))
        selection = Selection(self.points or dict.fromkeys(posed, 1.0), self.bank)
        rows = [each for each in submissions if each.from_table]
        in_files = {q for s in submissions if not s.from_table for q in s.answers if s.answers[q]}
        in_tables = {question for row in rows for question in row.answers}
        only_tables = len(rows) == len(submissions)
        basis = "chosen" if self.points else "columns" if only_tables else "self_test"
        facts = {"most": number(selection.max_total), "count": len(selection.points)}
        notes.readings.append(say(f"grading.maximum.{basis}", **facts))
        if not self.points and not only_tables and (extra := in_tables - set(MIXED)):
            notes.alert(say("grading.maximum.mixed", questions=listed(sorted(extra)), **facts))
        if practice := sorted(in_files - selection.points.keys()):
            notes.warn(say("grading.maximum.uncounted", questions=listed(practice)))
        if only_tables and (absent := [q for q in selection.points if q not in in_tables]):
            notes.alert(say("grading.maximum.absent", questions=listed(absent), **facts))
        filled = {q for each in rows for q in each.answers if each.answers[q] or q in each.marks}
        if empty := [q for q in selection.points if q in in_tables - filled - in_files]:
            notes.alert(say("grading.maximum.empty", questions=listed(empty)))
        return selection


def read_coursework(
    stored: Assignment | None,
    roster: str | Path | None,
    choices: Iterable[str],
    bank: str | Path | None,
    corrected_before: BankTables,
    encoding: str | None,
    notes: Notes,
) -> Coursework:
    """Lay the options of ``tutor grade`` over what an assignment has stored."""
    students = read_roster(roster, notes.warn, encoding) if roster else None
    if not stored:
        tables = read_bank(bank, to_draw=False).data if bank else []
        return Coursework(None, students or Roster(), tables, choose(choices, available(tables)))
    tables = corrected_before or stored.bank
    tables = corrected(tables, bank, notes.alert) if bank else tables
    chosen = choose(choices, available(tables))
    if foreign := [question for question in chosen if question not in stored.points]:
        raise ValueError(say("grading.choice.not_assigned", question=foreign[0]))
    if not students:
        students = Roster(stored.roster, stored.sections)
    newcomers = [each for each in students.names if each not in stored.roster]
    if newcomers and not (stored.draws or stored.orders):
        raise ValueError(say("grading.choice.roster", students=listed(newcomers, 10)))
    students = Roster(students.names, students.sections, stored.emails | students.emails)
    return Coursework(stored, students, tables, chosen or stored.points)
