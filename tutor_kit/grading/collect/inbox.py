"""Collecting what students handed in: tables, answer files and pasted text."""

import html
import re
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePosixPath

from tutor_core.language import listed, say
from tutor_kit.files import MB, FileError, Row, decode, is_workbook
from tutor_kit.files.times import Time, read_times
from tutor_kit.grading.assignment import Assignment
from tutor_kit.grading.collect import archives
from tutor_kit.grading.collect.class_tables import Person, Table, find_tables, tell_classes
from tutor_kit.grading.collect.form_cells import ABSENT, typed
from tutor_kit.grading.collect.headers import FIELDS, Headers, mark_of
from tutor_kit.grading.collect.own_tables import refuse_own
from tutor_kit.grading.collect.submissions import Submission, from_answer_file
from tutor_kit.grading.collect.uploaders import uploader_of
from tutor_kit.grading.text import Notes, clean, fold
from tutor_kit.quiz.answer_file import is_pasted, pasted

MAX_ANSWER_FILE = MB
TABLES = {".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".ods"}
TEXTS = {".txt", ".md", ".html", ".htm"}  # a table, or text with answer files pasted in it


@dataclass
class Inbox:
    """The submissions read so far, and all that the instructor should know about the reading."""

    assignment: Assignment | None
    roster: Mapping[str, str]  # each student's name, by id
    headers: Headers
    wanted: Collection[str]  # the questions that may count
    encoding: str | None
    notes: Notes
    submissions: list[Submission] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)  # why a file, sheet or row was not used
    unknown: list[str] = field(default_factory=list)  # headers that mean nothing yet

    def add(self, path: Path, origin: Path) -> None:
        """Read one file or zip. Whatever is wrong with it is recorded, and stops nothing."""
        for name, load in archives.members(path):
            before, uploader = len(self.submissions), uploader_of(name)
            with self._recording():
                self._file(name, load)
            for submission in self.submissions[before:]:
                submission.origin, submission.uploader = origin, uploader
                if uploader and uploader.moodle_prefix:  # a student can write any table
                    submission.clock = "student"

    @contextmanager
    def _recording(self) -> Iterator[None]:
        try:
            yield
        except FileError as error:
            self.errors.append(str(error))

    def _file(self, name: str, load: Callable[[], bytes]) -> None:
        ending = PurePosixPath(name).suffix.lower()
        if ending not in {".json", ".zip", *TABLES, *TEXTS}:
            raise FileError(say("grading.file.ending", file=name))
        data = load()
        if ending == ".json":
            self._answer_file(data, name)
        elif is_workbook(data) or not is_pasted(text := self._text(data, name)):
            if ending in TEXTS - {".txt"} and b"<tr" not in data.lower():
                raise FileError(say("grading.file.format", file=name))
            self._tables(self._find(data, name))
        else:
            tables = []
            with suppress(FileError):  # prose, with its stray quotes, need not make a table
                tables = self._find(data, name)
            if tables and (ending in TABLES or any(map(self._is_usable, tables))):
                self._tables(tables)
            else:
                self.submissions += self._pasted(text, name)

    def _text(self, data: bytes, name: str) -> str:
        """Return a file's text or, of a page that a learning platform made of it, what it shows."""
        text, _ = decode(data, name, self.encoding)
        if not text.lstrip().startswith("<"):
            return text
        return html.unescape(re.sub(r"(?is)<script.*?(</script>|$)|<[^<>]*>", "", text))

    def _answer_file(self, data: bytes, name: str) -> None:
        if len(data) > MAX_ANSWER_FILE:
            raise FileError(say("files.too_large", file=name, limit=MAX_ANSWER_FILE / MB))
        try:
            text, _ = decode(data, name, self.encoding)
        except FileError:
            raise FileError(say("grading.file.damaged", file=name)) from None
        if not text.lstrip().startswith("{") and is_pasted(text):
            self.submissions += self._pasted(text, name)
        else:
            self.submissions.append(self._document(text, name))

    def _document(self, text: str, source: str) -> Submission:
        identity, known = self.assignment.id if self.assignment else None, self.headers.questions
        return from_answer_file(text, source, identity, known, self.notes.warn)

    def _pasted(self, text: str, name: str) -> list[Submission]:
        found, files = [], pasted(text)
        for position, file in enumerate(files, 1):
            source = f"{name} #{position}" if files[1:] else name
            with self._recording():
                if not file:
                    raise FileError(say("grading.file.cut", file=source))
                found.append(self._document(file, source))
        return found

    def _find(self, data: bytes, name: str) -> list[Table]:
        tables = find_tables(data, name, self.headers, self.encoding, self.notes.warn)
        if not (self.assignment and self.assignment.orders):  # only an exam's marks are read
            for table in tables:
                table.columns = {k: c for k, c in table.columns.items() if mark_of("") not in k}
        return tables

    def _questions(self, table: Table) -> list[str]:
        keys = (key.removesuffix(mark_of("")) for key in table.columns)
        return list(dict.fromkeys(key for key in keys if key in self.wanted))

    def _is_usable(self, table: Table) -> bool:
        if "student_id" not in table.columns or len(table.header.cells) < 2:
            return False
        return bool(self._questions(table) or _pasted_columns(table.rows))

    def _tables(self, tables: list[Table]) -> None:
        usable = list(filter(self._is_usable, tables))
        tell_classes(usable)
        for table in sorted(tables, key=lambda table: table not in usable and -len(table.columns)):
            with self._recording():
                refuse_own(table, self.assignment)
                self._table(table) if table in usable else self._unusable(table)

    def _unusable(self, table: Table) -> None:
        """Take any answer files that are pasted in it, for they say whose they are."""
        if _pasted_columns(rows := [table.header, *table.rows]):
            for row in rows:
                for cell in filter(is_pasted, row.cells):
                    self.submissions += self._pasted(cell, f"{table.name}:{row.number}")
            return
        if table.rows:
            self.unknown += map(clean, table.header.cells)
        if self._questions(table):
            raise FileError(table.lacks_id())
        raise FileError(say("grading.table.no_questions", file=table.name))

    def _table(self, table: Table) -> None:
        if not table.rows:
            raise FileError(say("grading.table.empty", file=table.name))
        questions, files = self._questions(table), _pasted_columns(table.rows)
        headed = enumerate(table.header.cells)
        unread = [c for c, header in headed if not self.headers.meaning(header) and c not in files]
        signed = table.find_names(unread, self.roster)
        self._describe(table, questions, files)
        students = list(table.students(self.notes.warn))
        times = read_times([table.get(row, "time") for row, _ in students])
        for (row, person), time in zip(students, times, strict=True):
            made = self._row(table, row, person, time)
            made.signature = person.email.lower() or listed([clean(row.cell(c)) for c in signed])
            if cells := [row.cell(column) for column in files if is_pasted(row.cell(column))]:
                found = self._pasted("\n".join(cells), made.source)
                self.submissions += [_sent_in(file, made) for file in found]
            elif made.student_id or made.name or made.has_work:
                if files and not questions and any(map(row.cell, files)):
                    self.errors.append(say("grading.file.format", file=made.source))
                self.submissions.append(made)

    def _row(self, table: Table, row: Row, person: Person, time: Time | None) -> Submission:
        answers: dict[str, str] = {}
        marks: dict[str, str] = {}
        for key, column in table.columns.items():
            if (question := key.removesuffix(mark_of(""))) not in self.headers.questions:
                continue
            if key == question:
                answers[question] = typed(row.cell(column), self.headers.questions[question])
            else:
                answers.setdefault(question, "")
                if mark := table.get(row, key):
                    marks[question] = mark
        if {fold(text) for text in [*answers.values(), *marks.values()] if text} <= ABSENT:
            answers, marks = dict.fromkeys(answers, ""), {}
        attempt = table.get(row, "attempt")
        return Submission(
            "" if person.id == "anonymous" else person.id,  # Microsoft Forms' word for a guest
            person.name,
            f"{table.name}:{row.number}",
            answers,
            time,
            clock="platform",
            section=person.section,
            email=person.email,
            attempt=int(attempt) if re.fullmatch(r"\d{1,4}", attempt) else None,
            version=table.get(row, "version"),
            marks=marks,
            from_table=True,
            overflows=len(row.cells) > len(table.header.cells),
        )

    def _describe(self, table: Table, questions: list[str], files: list[int]) -> None:
        """Record which columns are read, and report the others."""
        counted = {*FIELDS, *questions, *map(mark_of, questions)}
        used = {column: key for key, column in table.columns.items() if key in counted}
        used |= dict.fromkeys(files, say("grading.table.pasted"))
        cells = [clean(cell) for cell in table.header.cells]
        pairs = [
            key if (cell := clean(table.header.cell(c), 60)) == key else f"{cell} → {key}"
            for c, key in sorted(used.items())
        ]
        self.notes.readings.append(
            say("grading.table.read", file=table.name, columns=listed(pairs, 99))
        )
        others = [cell for column, cell in enumerate(cells) if cell and column not in used]
        if ignored := [h for h in others if not ((m := self.headers.meaning(h)) and m.rank < 0)]:
            self.unknown += [header for header in ignored if not self.headers.meaning(header)]
            shown = listed((clean(header, 60) for header in dict.fromkeys(ignored)), 40)
            self.notes.warn(say("grading.table.ignored", file=table.name, headers=shown))
        headless = {c for c, cell in enumerate(cells) if not cell and c not in used}
        if filled := [str(c + 1) for c in sorted(headless) if any(r.cell(c) for r in table.rows)]:
            self.notes.warn(
                say("grading.table.headless", file=table.name, columns=listed(filled, 40))
            )


def _pasted_columns(rows: list[Row]) -> list[int]:
    return sorted({c for row in rows for c, cell in enumerate(row.cells) if is_pasted(cell)})


def _sent_in(file: Submission, row: Submission) -> Submission:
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
