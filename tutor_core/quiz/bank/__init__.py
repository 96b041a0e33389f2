"""The questions, in a file for each page of the book."""

from collections.abc import Mapping
from types import MappingProxyType

from tutor_core.quiz.bank import choosing, lda, lsa, nmf, orientation, pca, plsa
from tutor_core.quiz.question import Question

_PAGES = (orientation, lsa, nmf, plsa, lda, pca, choosing)
BANK: Mapping[str, Question] = MappingProxyType(
    {question.id: question for page in _PAGES for question in page.QUESTIONS}
)
