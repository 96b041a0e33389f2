"""One run of the grader: collect, identify, check, score, write."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from tutor_core.language import say
from tutor_core.progress import progress
from tutor_kit.files import read_bytes, sheets, write_bytes
from tutor_kit.files.atomic_folder import changing
from tutor_kit.grading.assignment import handed_out, read_assignment
from tutor_kit.grading.collect import column_map
from tutor_kit.grading.collect.archives import walk
from tutor_kit.grading.collect.generated_tables import paper_beside
from tutor_kit.grading.collect.headers import Headers
from tutor_kit.grading.collect.inbox import Inbox
from tutor_kit.grading.collect.students import Student, identify
from tutor_kit.grading.collect.submissions import Submission
from tutor_kit.grading.notes import Notes, Warn
from tutor_kit.grading.reports import feedback
from tutor_kit.grading.reports.book_links import Book
from tutor_kit.grading.reports.findings import note_findings
from tutor_kit.grading.reports.gradebooks import write_grades, write_imports
from tutor_kit.grading.reports.report import write_report
from tutor_kit.grading.safe_text import clean
from tutor_kit.grading.scoring import review
from tutor_kit.grading.scoring.answer_marking import Rules
from tutor_kit.grading.scoring.coursework import Coursework, read_coursework
from tutor_kit.grading.scoring.deadline import Deadline
from tutor_kit.grading.scoring.earlier_work import EarlierWork, students_by_input
from tutor_kit.grading.scoring.resubmissions import KEEP
from tutor_kit.grading.scoring.results import Result
from tutor_kit.grading.scoring.results_folder import Record, ResultsFolder
from tutor_kit.grading.scoring.student_marking import Attempt, mark_student
from tutor_kit.grading.scoring.typed_marks import Mark, Marks
from tutor_kit.grading.workers import DEFAULT_JOBS, for_each


def grade(
    inputs: Iterable[str | Path],
    out: str | Path,
    *,
    assignment: str | Path | None = None,
    roster: str | Path | None = None,
    questions: Iterable[str] = (),
    columns: str | Path | None = None,
    marks: str | Path | None = None,
    keep: str = "last",
    deadline: str | None = None,
    title: str | None = None,
    book: str | None = None,
    jobs: int = DEFAULT_JOBS,
    warn: Warn = print,
    bank: str | Path | None = None,
    encoding: str | None = None,
    replace: bool = False,
) -> list[Result]:
    """Grade tables, answer files, folders and zips, and write the results in ``out``.

    The arguments are those of ``tutor grade``. A fault that does not stop the run goes to
    ``warn``, and into the report.
    """
    if keep not in KEEP:
        raise ValueError(f"keep must be one of {', '.join(KEEP)}, not {keep!r}.")
    paths, notes = list(dict.fromkeys(map(Path, inputs))), Notes(warn)
    assignment = assignment or paper_beside(paths)
    stored = read_assignment(assignment) if assignment else None
    title = clean(title or (stored.title if stored else say("grading.title")))
    named = {"assignment": assignment, "roster": roster, "bank": bank}
    named |= {"columns": columns, "marks": marks}
    with changing(Path(out)) as change:
        folder = ResultsFolder(change, stored)
        kept = Record(None) if replace else folder.last
        due = Deadline.read(text) if (text := deadline or kept.deadline) else None
        work = read_coursework(stored, roster, questions, bank, kept.corrected, encoding, notes)
        run = _Run(paths, named, encoding, title, Book.at(book), folder, work, notes)

        submissions = run.collect()
        students = identify(submissions, work.roster, work.has_numbers_for, notes.alert)
        rules = work.rules(submissions, students, keep, due, notes)
        entered = run.check(students, rules, replace=replace)
        results = run.score(students, rules, entered, jobs)
        run.write(students, rules, entered, results)
    return results


@dataclass
class _Run:
    """The stages of ``grade``, with what they share."""

    paths: list[Path]
    named: dict[str, str | Path | None]  # the options that name a file
    encoding: str | None
    title: str
    book: Book
    folder: ResultsFolder
    work: Coursework
    notes: Notes

    def collect(self) -> list[Submission]:
        """Read every file. Headers that mean nothing yet are listed for the instructor to map."""
        work, notes, columns = self.work, self.notes, self.named["columns"]
        table = Path(columns or self.folder.out / column_map.NAME)
        mapping = {}
        if columns or table.exists():
            mapping = column_map.read(table, work.questions, self.encoding)
        headers, wanted = Headers(work.questions, mapping), work.points or work.questions
        inbox = Inbox(work.assignment, work.roster.names, headers, wanted, self.encoding, notes)
        for file, origin in progress(self._files(), say("grading.progress.read")):
            inbox.add(file, origin)
        if not columns:  # with the results, unless there will be none
            target = self.folder.new / column_map.NAME if inbox.submissions else table
            column_map.extend(table, inbox.unknown, target, self.encoding)
        return inbox.close(table)

    def _files(self) -> list[tuple[Path, Path]]:
        """Return each file to read, with the input that holds it, and guard it against results."""
        given = {Path(path).resolve() for path in self.named.values() if path}
        skipped = given | {path.resolve() for path in self.folder.own_files()}
        if assignment := self.named["assignment"]:  # work may have been collected in its folder
            skipped.remove(Path(assignment).resolve())
            skipped |= handed_out(assignment, is_exam=bool(self.work.papers))
        files = {
            file.resolve(): (file, path) for path in self.paths for file in walk(path, skipped)
        }
        self.folder.inputs = (given - {(self.folder.out / review.NAME).resolve()}) | files.keys()
        return list(files.values())

    def check(self, students: list[Student], rules: Rules, *, replace: bool) -> Marks:
        """Check that this run grades the same test as the last, and return that one's marks."""
        last, earlier = self.folder.last, self.folder.read_review(rules.selection.points)
        present = {student.id: student for student in students if student.submissions}
        inputs = last.inputs or {"": list(earlier.answers)}
        before = EarlierWork(inputs, earlier, present, self.work.questions)
        if not replace:
            before.check(self.paths, self.folder.out, **self.named)
        for note in earlier.misplaced:
            self.notes.alert(note)
        if last.most not in (None, rules.selection.max_total):
            self.notes.alert(
                say("grading.out.maximum", before=last.most, now=rules.selection.max_total)
            )
        marks = before.marks(self.notes.alert)
        if not replace:
            before.add_withdrawn(marks)
        return self._with_copy(marks, rules)

    def _with_copy(self, marks: Marks, rules: Rules) -> Marks:
        """Lay the marks of another copy over the review file's, and point out any copy not read."""
        read = [(self.folder.out / review.NAME).resolve()]
        if (copy := self.named["marks"]) and (path := Path(copy)).resolve() not in read:
            read.append(path.resolve())
            tables = list(sheets(read_bytes(path), path, encoding=self.encoding))
            found = review.read_review(tables, path, rules.selection.points)
            for student_id, entered in found.marks.items():
                own = marks.setdefault(student_id, {})
                own |= {q: mark.over(own.get(q)) for q, mark in entered.items()}
        for other in sorted(self.folder.out.glob("review*")):
            if other.is_file() and other.resolve() not in read:
                self.notes.alert(say("grading.review.copy", file=other))
        return marks

    def score(self, students: list[Student], rules: Rules, marks: Marks, jobs: int) -> list[Result]:
        """Return each student's result. Their feedback pages are written as they come."""
        tasks = [
            (student, self.work.attempts(student, self.notes.alert), marks.get(student.id, {}))
            for student in students
            if student.is_graded
        ]
        label, answers = say("grading.progress.grade"), len(tasks) * len(rules.selection.points)
        work, results = partial(_score_one, self.title, self.book, rules), []
        for result, page in for_each(work, tasks, label, answers=answers, jobs=jobs):
            results.append(result)
            if page:
                write_bytes(self.folder.new / "feedback" / result.page, page)
        return results

    def write(
        self, students: list[Student], rules: Rules, marks: Marks, results: list[Result]
    ) -> None:
        """Write the grades, the review file and the report, and put all the results in place."""
        folder, notes, selection = self.folder, self.notes, rules.selection
        note_findings(results, rules, notes)
        write_grades(folder.new, results, timed=bool(rules.deadline))
        write_imports(folder.new, self.title, results, notes.warn)
        feedback.write_mail_merge(folder.new, results)
        feedback.write_moodle_zip(folder.new, results)
        ungraded = [student for student in students if not student.is_graded]
        rows = review.write_review(folder.new / review.NAME, results, marks, ungraded, notes.alert)
        has_roster = bool(self.work.roster.names)
        write_report(folder.new, self.title, results, rules, notes, self.book, roster=has_roster)
        inputs = students_by_input(students)
        record = Record(folder.last.assignment, {}, inputs, selection.max_total, rows)
        record.corrected = selection.bank if rules.uncorrected else []
        record.deadline = rules.deadline.last.isoformat(" ", "seconds") if rules.deadline else None
        folder.commit(record, notes.warn)


def _score_one(
    title: str,
    book: Book,
    rules: Rules,
    student: Student,
    attempts: list[Attempt],
    marks: dict[str, Mark],
) -> tuple[Result, bytes | None]:
    """Return one student's result and feedback page. The absent are shown no solutions."""
    result, checked = mark_student(student, attempts, marks, rules)
    took_part = result.present or (student.submissions and not rules.papers)
    return result, feedback.explain(result, checked, title, book) if took_part else None
