"""Collecting what students handed in: tables, answer files and pasted text."""

import html
import re
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from tutor_core.language import listed, say, sentences
from tutor_kit.files import MB, FileError, Row, decode, is_workbook
from tutor_kit.grading.assignment import Assignment
from tutor_kit.grading.collect import archives
from tutor_kit.grading.collect.class_tables import Table, find_tables, tell_classes
from tutor_kit.grading.collect.generated_tables import refuse_generated
from tutor_kit.grading.collect.headers import FIELDS, Headers, mark_of
from tutor_kit.grading.collect.submissions import Submission, from_answer_file
from tutor_kit.grading.collect.table_rows import row_submissions, sent_in
from tutor_kit.grading.collect.uploaders import uploader_of
from tutor_kit.grading.notes import Notes
from tutor_kit.grading.safe_text import clean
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

    def close(self, column_map: Path) -> list[Submission]:
        """Return the submissions, and tell what could not be read. If that is all, refuse."""
        advice = say("grading.table.map", file=column_map) if self.unknown else ""
        if self.errors and not self.submissions:
            first, *others = self.errors
            more = say("grading.file.more", count=len(others)) if others else ""
            raise FileError(sentences(first, more, advice))
        for error in self.errors:
            self.notes.alert(say("grading.file.skipped", reason=error))
        if advice:
            self.notes.warn(advice)
        if count := sum(not each.from_table for each in self.submissions):
            self.notes.readings.append(say("grading.file.read", count=count))
        return self.submissions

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

    def _is_usable(self, table: Table) -> bool:
        if "student_id" not in table.columns or len(table.header.cells) < 2:
            return False
        return bool(table.questions_among(self.wanted) or _pasted_columns(table.rows))

    def _tables(self, tables: list[Table]) -> None:
        usable = list(filter(self._is_usable, tables))
        tell_classes(usable)
        for table in sorted(tables, key=lambda table: table not in usable and -len(table.columns)):
            with self._recording():
                refuse_generated(table, self.assignment)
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
        if table.questions_among(self.wanted):
            raise FileError(table.lacks_id())
        raise FileError(say("grading.table.no_questions", file=table.name))

    def _table(self, table: Table) -> None:
        if not table.rows:
            raise FileError(say("grading.table.empty", file=table.name))
        questions, files = table.questions_among(self.wanted), _pasted_columns(table.rows)
        headed = enumerate(table.header.cells)
        unread = [c for c, header in headed if not self.headers.meaning(header) and c not in files]
        may_be_names = table.find_names(unread, self.roster)
        self._describe(table, questions, files)
        rows = row_submissions(table, self.headers.questions, may_be_names, self.notes.warn)
        for row, made in rows:
            if cells := [row.cell(column) for column in files if is_pasted(row.cell(column))]:
                found = self._pasted("\n".join(cells), made.source)
                self.submissions += [sent_in(file, made) for file in found]
            elif made.student_id or made.name or made.has_work:
                if files and not questions and any(map(row.cell, files)):
                    self.errors.append(say("grading.file.format", file=made.source))
                self.submissions.append(made)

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
