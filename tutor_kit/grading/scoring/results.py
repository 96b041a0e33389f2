"""What grading finds: a score for each answer, and a result for each student."""

from dataclasses import dataclass, field

from tutor_core.language import say
from tutor_kit.grading.collect.uploaders import Uploader
from tutor_kit.grading.safe_text import number
from tutor_kit.grading.scoring.typed_marks import Mark
from tutor_kit.quiz.answer_file import Code


@dataclass(slots=True)
class Answer:
    """One student's answer to one question."""

    question: str
    text: str
    points: float
    status: str
    automatic: float  # its score before the review file has its say
    read_as: str
    key: str
    mistakes: tuple[str, ...]
    doubt: str  # why the instructor should look, unless the review file has a mark for it
    canonical: str = ""  # a wrong answer in one spelling, by which those that agree are found
    mark: Mark | None = None  # from the review file
    paper_mark: float | None = None  # from an exam's table
    uncorrected: float | None = None  # ``automatic`` as it was before the key was corrected

    @property
    def reviewed(self) -> bool:
        return self.mark is not None and self.mark.value is not None

    @property
    def marked(self) -> bool:
        """Whether the score is the instructor's, from the review file or from a paper."""
        return self.reviewed or self.paper_mark is not None

    @property
    def present(self) -> bool:
        return bool(self.text) or self.marked

    @property
    def score(self) -> float:
        given = self.mark.worth(self.points) if self.mark else None
        return self.automatic if given is None else given

    @property
    def outcome(self) -> str:
        """The status, or what the instructor's mark makes of it."""
        if not self.marked:
            return self.status
        return "correct" if self.score == self.points else "partial" if self.score else "wrong"

    @property
    def changed(self) -> bool:
        """Whether the answer that the review file knows was marked and has changed, or has gone."""
        if not self.mark or self.mark.answer in (None, self.text):
            return False
        return self.reviewed or bool(self.mark.note) or not self.present

    @property
    def attention(self) -> str:
        """Why the answer still needs review, if it does."""
        if self.changed:
            return say("grading.doubt.changed" if self.present else "grading.doubt.gone")
        if not (self.mark and self.reviewed):
            return self.doubt
        replaced = self.mark.replaces.worth(self.points) if self.mark.replaces else None
        for other, place in ((self.paper_mark, "table"), (replaced, "copy")):
            if other is not None and round(other, 4) != self.score:
                return say(f"grading.doubt.two_marks.{place}", other=number(other))
        return ""

    @property
    def needs_review(self) -> bool:
        return bool(self.attention)


def total_of(answers: list[Answer]) -> float:
    return round(sum(answer.score for answer in answers), 4)


@dataclass
class Result:
    """One row of the grades."""

    student_id: str
    name: str
    page: str
    is_known: bool  # false for work that is held apart
    answers: list[Answer]
    source: str = ""
    set_aside: list[tuple[str, float, list[Answer]]] = field(default_factory=list)
    in_order: bool = True  # false if it cannot be told which of several submissions should count
    section: str = ""
    email: str = ""
    uploaders: list[Uploader] = field(default_factory=list)  # the accounts that get its feedback
    exercises: dict[str, Code] = field(default_factory=dict)
    submitted: str = ""  # this and the next two are filled in only if there is a deadline
    late: bool | None = None
    clock: str = ""
    summary: str = ""  # the feedback in short, as plain text

    @property
    def present(self) -> bool:
        """Whether there is any answer, mark or code."""
        return bool(self.exercises) or any(answer.present for answer in self.answers)

    @property
    def total(self) -> float:
        return total_of(self.answers)

    @property
    def max_total(self) -> float:
        return round(sum(answer.points for answer in self.answers), 4)

    @property
    def needs_review(self) -> int:
        return sum(answer.needs_review for answer in self.answers)
