"""What one student handed in at one time, and how an answer file holds it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from tutor_core.language import listed, say
from tutor_kit.files import FileError
from tutor_kit.files.times import Time, read_times
from tutor_kit.grading.collect.uploaders import Uploader
from tutor_kit.grading.notes import Warn
from tutor_kit.grading.safe_text import clean, paragraphs
from tutor_kit.quiz import Question
from tutor_kit.quiz.answer_file import AnswerFile, AnswerFileError, Code


@dataclass
class Submission:
    """One answer file, or one row of a table."""

    student_id: str
    name: str
    source: str
    answers: dict[str, str]
    time: Time | None = None
    clock: str = "student"  # whose clock gave the time: the "student"'s, or the "platform"'s
    numbers: dict[str, Any] = field(default_factory=dict)  # of the variants that the site showed
    drawn_for: str = ""  # the id that was typed on the class's sheet
    exercises: dict[str, Code] = field(default_factory=dict)
    origin: Path | None = None  # the input, as the instructor named it, in which this was found
    uploader: Uploader | None = None
    section: str = ""
    email: str = ""
    signature: str = ""  # in a row with no name, the cells that tell one person from another
    sender: str = ""  # the id in the row into which an answer file was pasted
    attempt: int | None = None  # as a learning platform counts them
    version: str = ""  # of an exam paper
    marks: dict[str, str] = field(default_factory=dict)  # given on that paper, as typed
    from_table: bool = False
    overflows: bool = False  # the row is wider than its header, so its cells may have shifted

    @property
    def has_work(self) -> bool:
        return bool(self.marks or self.exercises or any(self.answers.values()))


def answer_text(text: str, question: Question) -> str:
    """Return an answer as one line or, to an open question, with its line breaks."""
    return paragraphs(text) if question.form.kind == "open" else clean(text)


def from_answer_file(
    text: str, source: str, assignment: str | None, questions: Mapping[str, Question], warn: Warn
) -> Submission:
    """Return the submission in an answer file, which must belong to this ``assignment``."""
    try:
        file = AnswerFile.parse(text)
    except AnswerFileError as error:
        raise FileError(say(f"grading.file.{error.reason}", file=source)) from None
    if file.assignment != assignment:
        reason = "other_assignment" if assignment else "needs_assignment"
        raise FileError(say(f"grading.file.{reason}", file=source))
    if unknown := [clean(question, 60) for question in file.answers if question not in questions]:
        warn(say("grading.file.unknown", file=source, questions=listed(unknown, 10)))
    if file.exercises_damaged:
        warn(say("grading.file.exercises", file=source))
    return Submission(
        clean(file.student_id),
        clean(file.name),
        source,
        {q: answer_text(a.text, questions[q]) for q, a in file.answers.items() if q in questions},
        time=read_times([clean(file.saved_at)])[0],
        numbers={q: answer.numbers for q, answer in file.answers.items() if answer.numbers},
        drawn_for=clean(file.drawn_for),
        exercises={
            clean(key, 60): Code(paragraphs(code), status, clean(mistake, 60))
            for key, (code, status, mistake) in file.exercises.items()
        },
    )
