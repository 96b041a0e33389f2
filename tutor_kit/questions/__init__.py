"""The book's questions, in one ``<page>.toml`` for each page. See CONTRIBUTING.md.

``<page>.py`` has only the mathematics that lists and formulas cannot express. ``own`` reads the
TOML format, ``book`` joins it to those modules, and ``tutor_kit.quiz`` marks the answers.

>>> check("lda-gibbs", "2/3").mistake
'not_normalised'
"""

from collections.abc import Mapping
from types import MappingProxyType

from tutor_core.language import say
from tutor_kit.questions.book.page_banks import read_book
from tutor_kit.quiz import Numbers, Problem, Question, Verdict

__all__ = ["BANK", "MIXED", "check", "pose"]

BANK: Mapping[str, Question] = MappingProxyType(read_book())
# The self-test, in its order.
MIXED = (
    "nmf-shapes",
    "lsa-negative",
    "svd-energy",
    "plsa-responsibility",
    "choosing-mixture",
    "pca-eigenvalues",
    "nmf-product",
    "lda-gibbs",
    "pca-centring",
    "svd-error",
    "orientation-input",
    "pca-direction",
    "lda-gibbs-steps",
    "pca-sparse",
)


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
