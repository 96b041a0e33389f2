"""How many topics: a number that suits the corpus, or the best of several by three measures."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from tutor_core.evaluate import held_out_perplexity, split_documents
from tutor_core.language import say
from tutor_core.models.base import Matrix
from tutor_kit.topics.fitting import fit

MAX_TOPICS = 100
MAX_CANDIDATES = 20
# A difference this large, from the best K's value, costs one point. Perplexity's is a ratio.
POINT = {"perplexity": 0.05, "coherence": 0.02, "stability": 0.05}


@dataclass(frozen=True)
class Trial:
    """One K's held-out perplexity, and the means of its topics' coherence and stability."""

    K: int
    perplexity: float
    coherence: float
    stability: float


def default_topics(X: Matrix) -> int:
    """Return about √D / 2.5, from 2 to 20: ten topics for 600 documents."""
    return min(max(round(X.shape[0] ** 0.5 / 2.5), 2), 20, X.shape[1])


def check_topics(candidates: Sequence[int], X: Matrix) -> None:
    """Refuse a K that these counts cannot have, in a fit to them all or in a comparison."""
    if len(candidates) > MAX_CANDIDATES:
        raise ValueError(say("study.refused.candidates", limit=MAX_CANDIDATES))
    most = min(MAX_TOPICS, X.shape[0] // 2, X.shape[1])
    for K in candidates:
        if not isinstance(K, int | np.integer) or not 2 <= K <= most:
            facts = {"documents": X.shape[0], "words": X.shape[1]}
            raise ValueError(say("study.refused.topics", K=K, most=most, **facts))


def compare(X: Matrix, method: str, K: int, seed: int) -> Trial:
    """Fit four fifths of the distinct documents, and score the rest. Every K has the same split."""
    try:
        train, test = split_documents(X, 0.2, seed)
    except ValueError:
        raise ValueError(say("study.refused.copies")) from None
    found = fit(X[train], method, K, seed)
    perplexity = held_out_perplexity(found.word_model(), X[test], seed=seed).value
    return Trial(K, perplexity, float(found.coherence.mean()), float(found.stability.mean()))


def best(trials: Sequence[Trial]) -> int:
    """Return the K that loses the fewest points over the three measures; of equals, the first."""

    def points(trial: Trial) -> float:
        lost = np.log(trial.perplexity) / POINT["perplexity"]
        return lost - trial.coherence / POINT["coherence"] - trial.stability / POINT["stability"]

    return min(trials, key=points).K
