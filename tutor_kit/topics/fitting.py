"""Fitting one K from several independent starts, and making one set of topics out of them."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from sklearn.cluster import KMeans
from sklearn.exceptions import ConvergenceWarning
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd
from threadpoolctl import threadpool_limits

from tutor_core import evaluate
from tutor_core.language import say
from tutor_core.models import LDA, NMF, PLSA
from tutor_core.models.base import Array, Matrix, normalise_rows
from tutor_core.models.tfidf import inverse_frequencies, tfidf
from tutor_core.progress import progress
from tutor_kit.topics.factors import Factors

RUNS = 6
POOLED_SWEEPS = 20  # of LDA's last chain, which in more would drift from what the others agree on
AVERAGED = 15  # its φ is the mean over this many of its last sweeps
ETA = 0.1  # ten times the estimator's, which leaves topics of a few hundred texts too sharp
LSA_WEIGHT = 2.5  # in the clustering, against 1 for all the runs together, which err alike
CLUSTERED = 10_000  # the most documents from which the clusters' centres are found
DIGITS = 6  # kept of each probability, so that a saved model is small and is the very one fitted


@dataclass(frozen=True, eq=False)
class Fit(Factors):
    """Topics, roughly the largest first, with each one's size, coherence and stability.

    ``size_range`` has the least and the greatest size of each topic's matches in the runs, 2×K.
    """

    sizes: Array
    coherence: Array
    stability: Array
    size_range: Array | None = None


def sweeps(documents: int) -> int:
    """Return the length of each independent LDA chain. On a large corpus, time counts for more."""
    return 60 if documents < 15_000 else 40


def fit(X: Matrix, method: str, K: int, seed: int) -> Fit:
    """Fit CSR counts that have no empty row, from the seeds ``seed`` to ``seed + RUNS − 1``."""
    seeds, idf, alpha = range(seed, seed + RUNS), None, None
    with threadpool_limits(1):  # the runs take the cores, and sums keep their last digits
        if method == "lda":
            chain = partial(LDA, K, eta=ETA, max_iter=sweeps(X.shape[0]), learn_alpha=True)
            runs = others = evaluate.fit_all([chain(random_state=s) for s in seeds], X)
            thetas = [run.doc_topic_ for run in runs]
            theta, phi, alpha = _pooled_chain(X, _clusters(X, runs, seed), K, seed)
        else:
            if method == "plsa":
                runs = evaluate.fit_seeds(PLSA(K, tol=1e-3), X, seeds)
                runs.sort(key=lambda run: -run.history_[-1])
                thetas = [run.doc_topic_ for run in runs]
            else:
                weights = tfidf(X, idf := inverse_frequencies(X))
                models = [
                    NMF(K, random_state=s, init="random" if s > seed else "svd") for s in seeds
                ]
                runs = evaluate.fit_all(models, weights)
                runs.sort(key=lambda run: run.reconstruction_err_)
                thetas = [run.transform(weights) * run.components_.sum(axis=1) for run in runs]
            theta, phi, others = thetas[0], runs[0].components_, runs[1:]
    sizes = _sizes(theta)
    order = np.argsort(-sizes, kind="stable")
    phi = _rounded(normalise_rows(phi)[order])
    factors: Any = Factors(method, phi, None if alpha is None else alpha[order], idf)
    partners = (evaluate.match_topics(factors, run)[0] for run in runs)
    matched = [_sizes(each)[places] for each, places in zip(thetas, partners, strict=True)]
    return Fit(
        **vars(factors),
        sizes=sizes[order],
        coherence=np.nan_to_num(evaluate.coherence(factors, X)),
        stability=evaluate.stability([factors, *others]),
        size_range=np.array([np.min(matched, axis=0), np.max(matched, axis=0)]),
    )


def _sizes(weights: Array) -> Array:
    return normalise_rows(weights).mean(axis=0)


def _clusters(X: Matrix, runs: Sequence[LDA], seed: int) -> Array:
    """Put each document in one of K clusters, by its θ in every run and its LSA coordinates.

    Any one run merges some subjects and splits others, but seldom the same ones as the rest.
    """
    K, D = runs[0].n_components, X.shape[0]
    weights, passes = tfidf(X, inverse_frequencies(X)), "auto" if D <= CLUSTERED else 3
    U, sigma, _ = randomized_svd(weights, 4 * K, n_iter=passes, random_state=seed)
    coordinates = LSA_WEIGHT * normalize(U * sigma)

    def places(rows: Array) -> Array:
        roots = [np.sqrt(run.doc_topic_[rows] / len(runs)) for run in runs]
        return np.hstack([coordinates[rows], *roots])

    sample = np.sort(np.random.default_rng(seed).permutation(D)[:CLUSTERED])
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):  # of equal texts
        centres = KMeans(K, n_init=10, random_state=seed).fit(places(sample))
    batches = np.array_split(np.arange(D), 1 + D // CLUSTERED)
    return np.concatenate([centres.predict(places(rows)) for rows in batches])


def _pooled_chain(X: Matrix, clusters: Array, K: int, seed: int) -> tuple[Array, Array, Array]:
    """Run a chain whose tokens start in their document's cluster; return its counts and α."""
    topics = np.repeat(clusters, np.ravel(X.sum(axis=1)))
    chain = LDA(K, eta=ETA, random_state=seed).start(X, topics=topics)
    word_topic = np.zeros(chain.word_topic.shape)
    for done in progress(range(1, POOLED_SWEEPS + 1), say("study.step.pooling")):
        chain.sweep()
        if done % 10 == 0:
            chain.learn_alpha()
        if done > POOLED_SWEEPS - AVERAGED:
            word_topic += chain.word_topic
    return chain.doc_topic + chain.alpha, word_topic.T / AVERAGED + ETA, chain.alpha


def _rounded(phi: Array) -> Array:
    return np.array([[float(f"{p:.{DIGITS}g}") for p in row] for row in phi.tolist()])
