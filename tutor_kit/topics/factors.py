"""A fitted method as plain arrays, which a file can hold, and the core's model that they make."""

import warnings
from dataclasses import dataclass

from tutor_core.models import LDA, NMF, PLSA
from tutor_core.models.base import Array, Matrix, normalise_rows
from tutor_core.models.tfidf import tfidf

METHODS = {"lda": "LDA", "nmf": "NMF", "plsa": "pLSA"}


@dataclass(frozen=True, eq=False)
class Factors:
    """``topics`` is K×V, in rows that sum to 1. LDA also has ``alpha``, and NMF ``idf``."""

    method: str
    topics: Array
    alpha: Array | None
    idf: Array | None

    @property
    def components_(self) -> Array:
        """The topics, under the name that the measures use."""
        return self.topics

    def word_model(self) -> LDA | PLSA:
        """Return the topics as a model of counts. For that, NMF's weights are divided by IDF."""
        if self.alpha is not None:
            return LDA.from_topics(self.topics, self.alpha)
        if self.idf is not None:
            return PLSA.from_topics(normalise_rows(self.topics / self.idf))
        return PLSA.from_topics(self.topics)

    def shares(self, X: Matrix) -> Array:
        """Return each document's share of every topic, D×K, for CSR counts."""
        if self.idf is not None:
            return normalise_rows(NMF.from_topics(self.topics).transform(tfidf(X, self.idf)))
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "pLSA has no evidence")  # the study marks those
            return self.word_model().transform(X)
