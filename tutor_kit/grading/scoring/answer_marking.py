"""Marking one answer, with an eye for what a spreadsheet or a form may have done to it."""

import re
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from tutor_core.language import listed, say
from tutor_kit.grading.assignment import Version
from tutor_kit.grading.collect.submissions import Submission
from tutor_kit.grading.handout.variants import shuffled
from tutor_kit.grading.safe_text import number
from tutor_kit.grading.scoring.dated_fractions import fractions_behind
from tutor_kit.grading.scoring.deadline import Deadline
from tutor_kit.grading.scoring.results import Answer
from tutor_kit.grading.scoring.typed_marks import read_mark
from tutor_kit.grading.selection import BankTables, Selection
from tutor_kit.questions.own import OwnQuestion
from tutor_kit.quiz import Problem, Question, Verdict
from tutor_kit.quiz.read import read

NO_REPLY_CODES = ("-2", "-3")  # 问卷星's numbers for a question left empty, and for one skipped


@dataclass(frozen=True)
class Rules:
    """What is the same for every student, as plain data that another process can receive."""

    selection: Selection
    keep: str
    deadline: Deadline | None
    columns: set[str]  # the questions that some table has a column for, or a file answers
    papers: dict[str, Version]  # of an exam
    is_assigned: bool  # the numbers come from the instructor's record, and not from students
    uncorrected: BankTables  # the questions as they were set, if a bank has corrected them


class Checked(NamedTuple):
    """An answer with what only its feedback needs. With unknown numbers, it has no problem."""

    answer: Answer
    question: Question
    problem: Problem | None
    verdict: Verdict


def mark_answer(
    submission: Submission, version: Version | None, question: Question, rules: Rules
) -> Checked:
    """Mark a submission's answer to a question. A mark that was given on paper wins."""
    text, points = submission.answers.get(question.id, ""), rules.selection.points[question.id]
    problem = _pose(question, version, rules)
    verdict = (problem or Problem.of(question, question.example)).check(text)
    unposed = ""  # why it is not known which problem the student saw
    if not problem:
        cause, papers = "numbers" if version else "version", listed(rules.papers)
        unposed = say(f"grading.doubt.{cause}", text=submission.version, versions=papers)
    if unposed and text:
        verdict = _unread(verdict, unposed, unposed)
    elif problem and submission.from_table and verdict.status not in ("correct", "open"):
        verdict = _table_damage(submission, problem, verdict, rules)
    answer = Answer(
        question=question.id,
        text=text,
        points=points,
        status=verdict.status,
        automatic=round(verdict.score * points, 4),
        read_as=verdict.read_as,
        key=problem.key_text if problem else "",
        mistakes=verdict.mistakes,
        doubt=verdict.doubt or (verdict.message if verdict.status == "unreadable" else ""),
    )
    if problem and verdict.status in ("wrong", "partial"):
        answer.canonical = _canonical(text, problem.question)
        if isinstance(question, OwnQuestion):
            answer.doubt = answer.doubt or question.doubt(text, problem)
    if typed := submission.marks.get(question.id):
        try:
            answer.automatic = answer.paper_mark = read_mark(typed, points)
            answer.doubt = unposed
        except ValueError as error:
            answer.doubt = str(error)
    return Checked(answer, question, problem, verdict)


def _pose(question: Question, version: Version | None, rules: Rules) -> Problem | None:
    """Return the problem that the student saw, if that is known."""
    if not version:
        return None
    try:
        shown = shuffled(question, tuple(version.orders.get(question.id, ())))
        return Problem.of(shown, version.numbers.get(question.id, question.example))
    except ValueError:
        if rules.is_assigned:
            cause = "corrected.unfit" if rules.uncorrected else "record.numbers"
            raise ValueError(say(f"grading.{cause}", question=question.id)) from None
        return None


def _canonical(text: str, question: Question) -> str:
    """Return an answer in a form that is the same however it was spelt or lettered."""
    values = [typed and typed.value for typed in read(text, question.form)[0].typed]
    if question.form.options:
        return question.form.options[int(str(values[0]))]()
    return question.form.write([None if v is None else f"{float(v):.3g}" for v in values])


def _unread(verdict: Verdict, message: str, doubt: str) -> Verdict:
    nothing: dict[str, Any] = {"score": 0.0, "mistake": None, "mistakes": (), "read_as": ""}
    return replace(verdict, status="unreadable", message=message, doubt=doubt, **nothing)


def _table_damage(
    submission: Submission, problem: Problem, verdict: Verdict, rules: Rules
) -> Verdict:
    """Look for a lost column, a fraction that became a date, or a number that is no answer."""

    def doubted(reason: str, **facts: str) -> Verdict:
        return replace(verdict, doubt=say(f"grading.doubt.{reason}", **facts))

    points = rules.selection.points[problem.question.id]
    if (text := submission.answers.get(problem.question.id)) is None:
        lost = problem.question.id in rules.columns and any(submission.answers.values())
        return doubted("column") if lost else verdict
    if fractions := fractions_behind(text):
        likely = max(fractions, key=lambda fraction: problem.check(fraction).score)
        earned = number(problem.check(likely).score * points)
        doubt = say("grading.doubt.date", fraction=likely, score=earned)
        return _unread(verdict, say("grading.feedback.date"), doubt)
    if text in NO_REPLY_CODES and not rules.papers:
        return doubted("code", text=text)
    halves = rules.papers and re.fullmatch(r"\d{1,4}(\.[05])?", text)
    if halves and 0 < float(text) <= points and not verdict.mistakes:
        return doubted("mark")
    if short := re.fullmatch(r"-?0[.,]0*([1-9]\d?)|-?([1-9][.,]\d)", text):
        longer = text + "0" * (1 if short[2] else 3 - len(short[1]))
        if (score := problem.check(longer).score) > verdict.score:
            return doubted("zero", text=longer, score=number(score * points))
    return doubted("overflow") if submission.overflows else verdict
