"""Self-test questions that are checked exactly, and that name the mistake.

>>> check("lda-gibbs", "2/3").mistake
'not_normalised'
"""

from tutor_core.language import say
from tutor_core.quiz.bank import BANK
from tutor_core.quiz.marking import Verdict
from tutor_core.quiz.problem import Problem
from tutor_core.quiz.question import Numbers, Question
from tutor_core.quiz.read import reader_settings

__all__ = ["BANK", "Problem", "Question", "Verdict", "check", "pose", "reader_settings"]


def _question(question_id: str) -> Question:
    if question_id not in BANK:
        raise ValueError(say("quiz.errors.unknown", id=question_id, ids=", ".join(BANK)))
    return BANK[question_id]


def pose(question_id: str, numbers: Numbers | None = None) -> Problem:
    """Return a question with these numbers, or with the book's. Unfit ones raise ``ValueError``."""
    question = _question(question_id)
    return Problem.of(question, question.example if numbers is None else numbers)


def check(
    question_id: str,
    typed_text: str,
    *,
    numbers: Numbers | None = None,
    seed: int | str | None = None,
    lang: str | None = None,
) -> Verdict:
    """Mark an answer to the book's question, or to the variant with these numbers or this seed."""
    if seed is not None:
        if numbers is not None:
            raise ValueError(say("quiz.errors.both"))
        numbers = _question(question_id).draw(seed)
    return pose(question_id, numbers).check(typed_text, lang)
