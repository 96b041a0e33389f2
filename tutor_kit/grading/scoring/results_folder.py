"""The folder of results: what the last run left in it, and replacing that run's files."""

from dataclasses import dataclass, field
from pathlib import Path

from msgspec import convert

from tutor_core.language import say
from tutor_kit.files import MAX_BYTES, FileError, read_bytes, write_bytes
from tutor_kit.files.atomic_folder import Change, files_in
from tutor_kit.files.excel_read import workbook
from tutor_kit.files.json_records import reading, write_record
from tutor_kit.grading.assignment import Assignment
from tutor_kit.grading.collect import column_map
from tutor_kit.grading.notes import Warn
from tutor_kit.grading.safe_text import digest
from tutor_kit.grading.scoring import review
from tutor_kit.grading.scoring.deadline import Deadline
from tutor_kit.grading.selection import BankTables
from tutor_kit.questions.own import bank_from

RECORD = ".tutor-results.json"
EARLIER = "earlier"
ALWAYS_OURS = ("report.html", "feedback.zip")  # besides the feedback pages


@dataclass
class Record:
    """What a run leaves for the next. The first release wrote only the first two."""

    assignment: str | None
    files: dict[str, str] = field(default_factory=dict)  # a digest of each file written
    inputs: dict[str, list[str]] | None = None  # the students whose work came from each input
    most: float | None = None
    rows: list[int] = field(default_factory=list)  # a checksum of each row of the review file
    corrected: BankTables = field(default_factory=list)  # the bank, if it was corrected
    deadline: str | None = None


class ResultsFolder:
    """A folder during one run. ``inputs`` are the files read, which no result may replace."""

    def __init__(self, change: Change, assignment: Assignment | None) -> None:
        self.change, self.out, self.new = change, change.out, change.new
        self.inputs: set[Path] = set()
        self.last = Record(assignment.id if assignment else None, inputs={})
        self._reviewed: bytes | None = None
        if (self.out / RECORD).exists():
            self.last = _read_record(self.out / RECORD, assignment)

    def own_files(self) -> list[Path]:
        return [self.out / name for name in (column_map.NAME, EARLIER, *self.last.files)]

    def read_review(self, points: dict[str, float]) -> review.Review:
        if not (path := self.out / review.NAME).exists():
            return review.Review()
        self._reviewed = read_bytes(path)
        try:
            found = workbook(self._reviewed, path, MAX_BYTES)
        except FileError:
            raise FileError(say("grading.review.damaged", file=path)) from None
        # The first release took every fraction for points, and marks typed for it keep that sense.
        first = self.last.inputs is None
        return review.read_review(
            found, path, points, fractions_are_points=first, checksums=self.last.rows
        )

    def commit(self, record: Record, warn: Warn) -> None:
        """Put the results in place, unless the review file is no longer the one that was read."""
        made = [n for n in files_in(self.new) if n != column_map.NAME]
        old = [*ALWAYS_OURS, *(f"feedback/{p.name}" for p in self.out.glob("feedback/*.html"))]
        for name in {*made, *old}:
            self._keep_if_edited(name, warn)
        record.files = {name: digest((self.new / name).read_bytes()) for name in made}
        write_record(self.new / RECORD, "results", 1, vars(record))
        left = [name for name in old if name not in record.files]
        self.change.commit(remove=left, unchanged={review.NAME: self._reviewed})

    def _keep_if_edited(self, name: str, warn: Warn) -> None:
        """Copy a file that this run replaces to ``earlier``, if people have edited it."""
        if not (target := self.out / name).is_file():
            return
        if target.resolve() in self.inputs:
            raise FileError(say("grading.out.is_input", file=target))
        if (found := digest(contents := target.read_bytes())) != self.last.files.get(name):
            kept = Path(EARLIER, f"{target.stem}-{found}{target.suffix}")
            write_bytes(self.new / kept, contents)
            if name != review.NAME:  # the one file that is meant to be edited
                warn(say("grading.out.edited", file=target, copy=self.out / kept))


def _read_record(path: Path, assignment: Assignment | None) -> Record:
    """Return the record of the last run, which must be of the same assignment."""
    with reading(path, "results", latest=1, damaged="grading.record.results") as stored:
        record = convert(stored, Record)
        bank_from(record.corrected)  # these two raise an error if what they read is damaged
        if record.deadline:
            Deadline.read(record.deadline)
    if record.assignment != (assignment.id if assignment else None):
        reason = "other_assignment" if assignment else "needs_assignment"
        raise FileError(say(f"grading.out.{reason}", out=path.parent))
    return record
