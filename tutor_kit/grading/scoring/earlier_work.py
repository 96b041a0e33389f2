"""Comparing a run's input with the work that its folder of results already holds."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from tutor_core.language import listed, say
from tutor_kit.files import FileError
from tutor_kit.files.naming import bare
from tutor_kit.grading.collect.form_cells import typed
from tutor_kit.grading.collect.students import Student
from tutor_kit.grading.notes import Warn
from tutor_kit.grading.scoring.review import Review
from tutor_kit.grading.scoring.typed_marks import Mark, Marks
from tutor_kit.quiz import Question

CORRECTIONS = 2  # so many students may change in a file that is given again, however short it is


def students_by_input(students: list[Student]) -> dict[str, list[str]]:
    """Return the ids of those whose work each input held, for the next run to look for."""
    found: dict[Path | None, dict[str, None]] = {}
    for student in students:
        for submission in student.submissions:
            if student.is_known and submission.has_work:
                found.setdefault(submission.origin, {})[student.id] = None
    return {str(origin.resolve()): list(ids) for origin, ids in found.items() if origin}


@dataclass(frozen=True)
class EarlierWork:
    """The last run's ``students_by_input`` and review file, beside this run's students."""

    inputs: dict[str, list[str]]
    review: Review
    present: dict[str, Student]
    questions: Mapping[str, Question]

    def check(self, paths: list[Path], out: Path, **options: str | Path | None) -> None:
        """Refuse unless, of each earlier input, at least half of the students come again.

        With no assignment to name the test, a student must come with the same answers.
        """
        given, lost, forgotten = [path.resolve() for path in paths], 0, []
        is_back = self.present.__contains__ if options["assignment"] else self._is_unchanged
        for name, ids in self.inputs.items():
            gone = [each for each in ids if each not in self._renamed and not is_back(each)]
            is_given = any(map(Path(name).is_relative_to, given))
            if len(gone) > max(len(ids) / 2, CORRECTIONS if is_given or not name else 0):
                lost += len(gone)
                forgotten += [] if is_given else [_quoted(name) or say("grading.out.earlier")]
        if lost:
            named = [f"--{key} {_quoted(path)}" for key, path in options.items() if path]
            command = " ".join([*forgotten, *map(_quoted, paths), *named, "--out", _quoted(out)])
            reason = "partial" if forgotten else "other_test"
            raise FileError(say(f"grading.out.{reason}", out=out, count=lost, command=command))

    def marks(self, warn: Warn) -> Marks:
        """Return the review file's marks, each under the id that its student has in this run."""
        marks = dict(self.review.marks)
        for old, new in self._renamed.items():
            if old in marks and new not in marks:
                marks[new] = marks.pop(old)
                warn(say("grading.out.renamed", old=old, new=new))
        before = dict.fromkeys(each for ids in self.inputs.values() for each in ids)
        if missing := [s for s in before if s not in self.present and s not in self._renamed]:
            warn(say("grading.out.missing", students=listed(missing, 40)))
        return marks

    def add_withdrawn(self, marks: Marks) -> None:
        """Add a mark of no value for each answer that has left the input, so that it is noticed."""
        for student in self.present.values():
            handed = student.submissions
            for question, text in self.review.answers.get(student.id, {}).items():
                if not any(each.answers.get(question) or question in each.marks for each in handed):
                    marks.setdefault(student.id, {}).setdefault(question, Mark(None, 1, "", text))

    def _is_unchanged(self, earlier_id: str, now: str = "") -> bool:
        """Tell whether one submission has all the earlier answers, however they were exported."""

        def same(question: str, before: str, text: str) -> bool:
            known = self.questions.get(question)
            return text == before or bool(known and bare(text) == bare(typed(before, known)))

        student = self.present.get(now or earlier_id)
        answers = self.review.answers.get(earlier_id, {}).items()
        return student is not None and any(
            all(same(q, before, submission.answers.get(q, "")) for q, before in answers)
            for submission in student.submissions
        )

    @cached_property
    def _renamed(self) -> dict[str, str]:
        """The new id of each student with the same name and answers, as when an id is mended."""
        newcomers: dict[str, list[str]] = {}
        for student in self.present.values():
            if student.name and student.id not in self.review.answers:
                newcomers.setdefault(student.name, []).append(student.id)
        renamed = {}
        for old, name in self.review.names.items():
            alike = [] if old in self.present else newcomers.get(name, [])
            if len(alike) == 1 and self._is_unchanged(old, alike[0]):
                renamed[old] = alike.pop()
        return renamed


def _quoted(name: str | Path) -> str:
    """Write a path as it can be typed, from the present folder if it lies within."""
    path, here = Path(name), Path.cwd()
    return f'"{path.relative_to(here) if path.is_relative_to(here) else path}"' if name else ""
