"""``assignment.json``: the instructor's record of homework or an exam, and of who saw what."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from msgspec import convert

from tutor_core.language import language, say
from tutor_kit.files import FileError
from tutor_kit.files.atomic_folder import changing, files_in
from tutor_kit.files.json_records import reading, write_record
from tutor_kit.grading.selection import BankTables, available, choose

RECORD = "assignment.json"
LATEST = 3  # version of its format


class Version(NamedTuple):
    """What one sheet or paper shows: each question's numbers, and the order of its options."""

    numbers: dict[str, Any]
    orders: dict[str, list[int]]


@dataclass(frozen=True)
class Assignment:
    """The fields that docs/grading.md specifies.

    Homework has ``draws``, from which any id picks its version; that of release 1 has only its
    roster's ``numbers``. An exam has ``orders``, and its ``numbers`` are by paper.
    """

    id: str
    title: str
    language: str
    points: dict[str, float]
    roster: dict[str, str]
    numbers: dict[str, dict[str, Any]]  # by student, then by question
    sections: dict[str, str] = field(default_factory=dict)  # by student
    bank: BankTables = field(default_factory=list)  # the instructor's own questions
    orders: dict[str, dict[str, list[int]]] = field(default_factory=dict)
    emails: dict[str, str] = field(default_factory=dict)  # by student
    draws: dict[str, list[Any]] = field(default_factory=dict)  # each question's sets of numbers
    shuffled: dict[str, int] = field(default_factory=dict)  # how many options move, by question
    salt: str = ""

    def version_for(self, student_id: str) -> Version:
        """Return the version of homework that an id picks. ``sheet.js`` does the same."""
        if not self.draws:
            return Version(self.numbers[student_id], {})
        who = drawing_id(student_id)

        def share(question: str, option: int | str = "") -> float:
            return _hashed(f"{who} {question} {option} {self.salt}")

        numbers = {q: draws[int(share(q) * len(draws))] for q, draws in self.draws.items()}
        orders = {
            question: [n for _, n in sorted((share(question, n), n) for n in range(count))]
            for question, count in self.shuffled.items()
        }
        return Version(numbers, orders)


def drawing_id(student_id: str) -> str:
    """Return the part of an id that picks a version: its letters and digits, less leading zeros."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", student_id).lower()).lstrip("0")


def _hashed(text: str) -> float:
    """Return a number from 0 to 1, by the 32-bit FNV-1a hash, which any browser can repeat."""
    value = 0x811C9DC5
    for byte in text.encode():
        value = (value ^ byte) * 0x01000193 & 0xFFFFFFFF
    return value / 2**32


@contextmanager
def new_assignment(out: str | Path) -> Iterator[Path]:
    """Give a folder to write in. Its files all enter ``out``, unless one would replace another."""
    with changing(Path(out)) as change:
        if (change.out / RECORD).exists() or any(change.out.glob("sheets/*")):
            raise FileError(say("grading.out.assigned", out=out))
        yield change.new
        for name in files_in(change.new):
            if (change.out / name).exists():
                raise FileError(say("grading.out.exists", file=change.out / name))
        change.commit()


def write_assignment(folder: Path, assignment: Assignment) -> None:
    """Write the record, in the lowest version whose readers would grade it rightly."""
    fields = {k: v for k, v in vars(assignment).items() if v or k in ("roster", "title")}
    write_record(folder / RECORD, "assignment", 3 if assignment.draws else 2, fields)


def record_of(path: str | Path) -> Path:
    return Path(path) / RECORD if Path(path).is_dir() else Path(path)


def handed_out(path: str | Path, *, is_exam: bool) -> set[Path]:
    """Return the files and folders that ``assign`` or ``paper`` wrote, but the table of marks."""
    record = record_of(path)
    pages = record.parent.glob("*.html" if is_exam else "sheet.html")
    return {each.resolve() for each in (record, record.with_name("sheets"), *pages)}


def read_assignment(path: str | Path) -> Assignment:
    """Return the assignment in a folder that ``assign`` or ``paper`` made, or in its record."""
    with reading(record_of(path), "assignment", LATEST, "grading.record.assignment") as record:
        assignment = convert(record, Assignment)
        _check(assignment)
        return assignment


def _check(assignment: Assignment) -> None:
    """Raise an error unless the record tells every student's numbers and order of options."""
    known, points = available(assignment.bank), assignment.points
    language(assignment.language)
    choose((f"{question}={worth}" for question, worth in points.items()), known)
    orders = [order for paper in assignment.orders.values() for order in paper.items()]
    orders += [(q, [*range(min(count, 99))]) for q, count in assignment.shuffled.items()]
    if any(sorted(order) != [*range(len(known[q].form.options))] for q, order in orders):
        raise ValueError(orders)
    dealt = [assignment.numbers[owner] for owner in assignment.orders or assignment.roster]
    if assignment.draws:
        dealt.append({question: draws[0] for question, draws in assignment.draws.items()})
    if not points or any(points.keys() - numbers.keys() for numbers in dealt):
        raise ValueError(points)
