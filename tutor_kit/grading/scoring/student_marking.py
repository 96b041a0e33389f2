"""Marking all that one student handed in, and laying the instructor's marks over it."""

from typing import NamedTuple

from tutor_core.language import say, sentences
from tutor_kit.grading.assignment import Version
from tutor_kit.grading.collect.students import Student
from tutor_kit.grading.collect.submissions import Submission
from tutor_kit.grading.safe_text import number
from tutor_kit.grading.scoring.answer_marking import Checked, Rules, mark_answer
from tutor_kit.grading.scoring.resubmissions import counted
from tutor_kit.grading.scoring.results import Answer, Result, total_of
from tutor_kit.grading.scoring.typed_marks import Mark
from tutor_kit.questions.own import bank_from
from tutor_kit.quiz.answer_file import Code


class Attempt(NamedTuple):
    """A submission, the version that it is marked on, and a classmate's if it claims that one."""

    submission: Submission
    version: Version | None
    claimed: Version | None = None


def mark_student(
    student: Student, attempts: list[Attempt], marks: dict[str, Mark], rules: Rules
) -> tuple[Result, list[Checked]]:
    """Check every attempt afresh, and return the result with the answers of the one that counts."""
    handed = [attempt.submission for attempt in attempts]
    checked = [_check_all(attempt, rules) for attempt in attempts]
    sets = [[each.answer for each in paper] for paper in checked]
    eligible = _eligible(handed, rules)
    chosen, rivals = counted(handed, {n: total_of(sets[n]) for n in eligible}, rules.keep)
    answers, submission = sets[chosen], handed[chosen]
    # On the class's sheet anyone can type any id, so only a name or an account tells whose it is.
    signed = submission.name or submission.uploader or submission.sender or not submission.drawn_for
    for n in eligible:
        reason = "order" if n in rivals else "" if signed else "unsigned"
        _doubt_differences(answers, sets[n], handed[n].source, reason, rules.keep)
    given = [[(answer.text, answer.automatic) for answer in each] for each in sets]
    in_order = all(given[n] == given[chosen] for n in rivals)
    if student.doubt:
        for answer in [answer for answer in answers if answer.present] or answers[:1]:
            answer.doubt = sentences(student.doubt, answer.doubt)
    as_set = bank_from(rules.uncorrected).questions
    for answer in answers:
        answer.mark = marks.get(answer.question)
        if question := as_set.get(answer.question):
            before = mark_answer(submission, attempts[chosen].version, question, rules)
            answer.uncorrected = before.answer.automatic
    result = Result(
        student.id,
        student.name,
        student.page,
        student.is_known,
        answers,
        source=submission.source,
        set_aside=[(handed[n].source, total_of(s), s) for n, s in enumerate(sets) if n != chosen],
        in_order=in_order,
        section=student.section,
        email=student.email,
        uploaders=[
            s.uploader for s in (handed if student.is_known else [submission]) if s.uploader
        ],
        exercises=_latest_code(handed),
    )
    if rules.deadline and submission.has_work:
        times = rules.deadline.readings(submission.time)
        result.submitted = " / ".join(f"{time:%Y-%m-%d %H:%M:%S}" for time in times)
        result.late = rules.deadline.is_missed(submission.time)
        result.clock = submission.clock if times else ""
    return result, checked[chosen]


def _doubt_differences(
    answers: list[Answer], others: list[Answer], source: str, reason: str, keep: str
) -> None:
    """Doubt each answer that differs in another submission, given a ``reason`` or a blank."""
    for answer, other in zip(answers, others, strict=True):
        facts = {"source": source, "text": other.text[:200], "score": number(other.automatic)}
        if reason and (answer.text, answer.automatic) != (other.text, other.automatic):
            answer.doubt = answer.doubt or say(f"grading.doubt.{reason}", **facts)
        elif other.present and not answer.present and keep != "first":
            answer.doubt = say("grading.doubt.blanked", **facts)


def _eligible(handed: list[Submission], rules: Rules) -> list[int]:
    """Return the places of those that may count: answers beat code, and on time beats late."""

    def rank(each: Submission) -> tuple[bool, ...]:
        answered = any(each.answers.get(q) or q in each.marks for q in rules.selection.points)
        late = rules.deadline and rules.deadline.is_missed(each.time)
        return answered, each.has_work, not late

    ranks = list(map(rank, handed))
    best = max(ranks)
    return [place for place, each in enumerate(ranks) if each == best]


def _latest_code(handed: list[Submission]) -> dict[str, Code]:
    """Return each exercise's code from the last submission that has any."""
    found = {}
    for exercise in {key for each in handed for key in each.exercises}:
        places = {n: 0.0 for n, each in enumerate(handed) if exercise in each.exercises}
        found[exercise] = handed[counted(handed, places, "last")[0]].exercises[exercise]
    return found


def _check_all(attempt: Attempt, rules: Rules) -> list[Checked]:
    submission, version, claimed = attempt
    checked = [
        mark_answer(submission, version, q, rules) for q in rules.selection.questions().values()
    ]
    for answer, question, _, _ in checked:
        if claimed and answer.text:
            score = number(mark_answer(submission, claimed, question, rules).answer.automatic)
            answer.doubt = say("grading.doubt.claimed", id=submission.drawn_for, score=score)
        if rules.papers and submission.has_work and not answer.present:
            answer.doubt = answer.doubt or say("grading.doubt.unmarked")
    if rules.papers:
        _doubt_version(submission, checked, rules)
    return checked


def _doubt_version(submission: Submission, checked: list[Checked], rules: Rules) -> None:
    """Look for answers that fit another version of the exam much better."""

    def right(answers: list[Answer]) -> set[str]:
        return {answer.question for answer in answers if answer.status == "correct"}

    typed = [each for each in checked if each.answer.text and each.answer.paper_mark is None]
    here = right([each.answer for each in typed])
    if len(typed) - len(here) < 2:
        return
    for letter, version in rules.papers.items():
        there = right(
            [mark_answer(submission, version, each.question, rules).answer for each in typed]
        )
        if len(there - here) > 2 * len(here - there) + 1:  # one or two options may fit by chance
            for answer in (each.answer for each in typed if each.question.id in there ^ here):
                answer.doubt = answer.doubt or say("grading.doubt.fits", version=letter)
