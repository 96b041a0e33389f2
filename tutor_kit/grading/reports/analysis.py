"""What the results say about each question, each class and each programming exercise."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from statistics import correlation, fmean, median

from tutor_kit.grading.scoring.results import Answer, Result
from tutor_kit.quiz import Problem, Question
from tutor_kit.quiz.answer_file import Code

BINS = 10
MIN_CLASS = 5  # below this, a correlation says nothing
OUTCOMES = ("correct", "partial", "wrong", "unreadable", "open", "blank")


@dataclass(frozen=True)
class QuestionSummary:
    """One question, over the students who handed something in."""

    question: Question
    outcomes: Counter[str]
    difficulty: float  # the mean share of its points, so that a low value is a hard question
    discrimination: float | None  # its score's correlation with the total of the other questions
    mistakes: list[tuple[str, str, int]]  # a label, a passage's link and a count, commonest first
    unnamed: int  # wrong answers that show no known mistake
    answers: tuple[Answer, ...]

    @property
    def is_open(self) -> bool:
        return self.question.form.kind == "open"


@dataclass(frozen=True)
class ClassSummary:
    """One class. Its figures are over those who handed something in."""

    section: str
    present: int
    absent: int
    mean: float
    median: float
    shares: list[float]  # the mean share of each question's points


@dataclass(frozen=True)
class ExerciseSummary:
    """One programming exercise, as the students' browsers report it."""

    title: str
    statuses: Counter[str]
    mistakes: list[tuple[str, int]]  # a label and a count, commonest first
    work: list[tuple[Result, Code]]


def questions(results: list[Result], known: Mapping[str, Question]) -> list[QuestionSummary]:
    """Return a summary of each question, in the test's order."""
    totals = [result.total for result in results]
    columns = zip(*(result.answers for result in results), strict=True)
    return [_summary(known[answers[0].question], answers, totals) for answers in columns]


def _summary(
    question: Question, answers: tuple[Answer, ...], totals: list[float]
) -> QuestionSummary:
    scores = [answer.score for answer in answers]
    rest = [round(total - score, 4) for total, score in zip(totals, scores, strict=True)]
    varied = len(scores) >= MIN_CLASS and len(set(scores)) > 1 and len(set(rest)) > 1
    missed = [answer for answer in answers if answer.outcome != "correct"]
    named = Counter(name for answer in missed for name in answer.mistakes).most_common()
    label = Problem.of(question, question.example).mistake_label
    links = {each.name: question.link_for(each) for each in question.mistakes}
    return QuestionSummary(
        question,
        outcomes=Counter(answer.outcome for answer in answers),
        difficulty=fmean(scores) / answers[0].points,
        discrimination=correlation(scores, rest) if varied else None,
        mistakes=[(label(name), links.get(name, question.link), n) for name, n in named],
        unnamed=sum(a.outcome in ("wrong", "partial") and not a.mistakes for a in missed),
        answers=answers,
    )


def classes(results: list[Result]) -> list[ClassSummary]:
    """Return each class, in the order of the input, or nothing if no student has one."""
    if not any(result.section for result in results):
        return []
    members: dict[str, list[Result]] = {}
    for result in results:
        members.setdefault(result.section, []).append(result)
    groups = []
    for section, everyone in members.items():
        present = [result for result in everyone if result.present]
        totals = [result.total for result in present]
        columns = zip(*(result.answers for result in present), strict=True)
        shares = [fmean(answer.score / answer.points for answer in column) for column in columns]
        middle = fmean(totals or [0]), median(totals or [0])
        absent = len(everyone) - len(present)
        groups.append(ClassSummary(section, len(present), absent, *middle, shares))
    return groups


def exercises(results: list[Result]) -> list[ExerciseSummary]:
    """Return the book's exercises for which anyone handed in code."""
    if not any(result.exercises for result in results):
        return []
    from tutor_kit.exercises import EXERCISES  # it loads numpy

    found = []
    for key, exercise in EXERCISES.items():
        if work := [(r, r.exercises[key]) for r in results if key in r.exercises]:
            labels = [exercise.label(code.mistake) for _, code in work if code.status == "wrong"]
            statuses = Counter(code.status for _, code in work)
            mistakes = Counter(filter(None, labels)).most_common()
            found.append(ExerciseSummary(exercise.title(), statuses, mistakes, work))
    return found


def spread(totals: list[float], most: float) -> list[int]:
    """Count the totals in each tenth of the full score; the last tenth includes 100%."""
    counts = Counter(min(int(round(BINS * total / most, 6)), BINS - 1) for total in totals)
    return [counts[index] for index in range(BINS)]
