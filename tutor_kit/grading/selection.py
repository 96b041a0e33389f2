"""Which questions a test has, the book's or the instructor's own, and what each is worth."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from tutor_core.language import say
from tutor_kit.files import FileError
from tutor_kit.questions import BANK
from tutor_kit.questions.own import bank_from, read_bank
from tutor_kit.quiz import Question

MAX_POINTS = 1000
MAX_ANSWERS = 500_000  # students × questions: the review file must stay small enough to read back
# Without a choice, homework is one calculation for each method.
USUAL = ("svd-energy", "nmf-product", "plsa-responsibility", "lda-gibbs", "pca-eigenvalues")

BankTables = list[dict[str, Any]]  # an instructor's questions, as their file has them


@dataclass(frozen=True)
class Selection:
    """Plain data, which a file can store and another process receive."""

    points: dict[str, float]
    bank: BankTables = field(default_factory=list)

    def questions(self) -> dict[str, Question]:
        known = available(self.bank)
        return {question: known[question] for question in self.points}

    @property
    def max_total(self) -> float:
        return round(sum(self.points.values()), 4)

    def check_size(self, students: int) -> None:
        if students * len(self.points) > MAX_ANSWERS:
            sizes = {"students": students, "questions": len(self.points), "limit": MAX_ANSWERS}
            raise FileError(say("grading.choice.too_many", **sizes))


def available(bank: BankTables) -> Mapping[str, Question]:
    """Return the book's questions and the instructor's. Should an id clash, the instructor wins."""
    return {**BANK, **bank_from(bank).questions} if bank else BANK


def select(choices: Iterable[str], bank: str | Path | None = None) -> Selection:
    """Return the questions to set: those chosen, else the whole bank, else the usual ones."""
    tables = read_bank(bank).data if bank else []
    own, known = bank_from(tables).questions, available(tables)
    points = choose(choices, known) or choose(own or USUAL, known)
    return Selection(points, [table for q, table in zip(own, tables, strict=True) if q in points])


def choose(questions: Iterable[str], known: Mapping[str, Question] = BANK) -> dict[str, float]:
    """Return each question's points, from choices such as ``svd-energy`` and ``lda-gibbs=2``."""
    points: dict[str, float] = {}
    for choice in " ".join(questions).replace(",", " ").replace("，", " ").split():
        question, _, worth = choice.lower().replace(":", "=").partition("=")
        if question not in known:
            (nearest,) = get_close_matches(question, known, n=1, cutoff=0)
            raise ValueError(say("grading.choice.unknown", question=question, nearest=nearest))
        if question in points:
            raise ValueError(say("grading.choice.twice", question=question))
        try:
            points[question] = float(worth or 1)
        except ValueError:
            points[question] = math.nan
        if not 0.01 <= points[question] <= MAX_POINTS:
            raise ValueError(say("grading.choice.points", choice=choice, limit=MAX_POINTS))
    return points
