"""Probabilistic latent semantic analysis: P(w | d) = Σ_k θ_dk φ_kw, fitted by EM.

The compiled loops read X in CSR form: document d holds the words ``words[i]``, each
``counts[i]`` times, for i from ``starts[d]`` up to ``starts[d + 1]``. They keep φ transposed,
as ``phi[w, k]``, so that one word's topics lie side by side in memory.
"""

import warnings
from typing import Self

import numpy as np
from numba import njit
from scipy import sparse
from sklearn.utils import check_random_state

from tutor_core.models.base import Array, Matrix, Model, Seed, check_stopping, fits, normalise_rows
from tutor_core.progress import progress

# EM drives unused probabilities towards 0, and processors are slow near underflow.
NEGLIGIBLE = 1e-100
FOLDING_STEPS, FOLDING_TOL = 500, 1e-6


@njit(cache=True, nogil=True, error_model="numpy", fastmath={"reassoc", "contract"})
def e_step(
    starts: Array, words: Array, counts: Array, theta: Array, phi: Array
) -> tuple[Array, Array, Array]:
    """Return the soft counts by document and by word, and P(w | d) for each count."""
    D, K = theta.shape
    doc_topic, word_topic, p = np.zeros_like(theta), np.zeros_like(phi), np.empty(len(words))
    for d in range(D):
        for i in range(starts[d], starts[d + 1]):
            w, total = words[i], 0.0
            for k in range(K):
                total += theta[d, k] * phi[w, k]
            p[i] = total
        # A soft count is count × responsibility = (count / p) θ_dk φ_kw. The factor
        # that is the same throughout a sum is left until the end.
        for i in range(starts[d], starts[d + 1]):
            w, share = words[i], counts[i] / p[i]
            for k in range(K):
                doc_topic[d, k] += share * phi[w, k]
            for k in range(K):
                word_topic[w, k] += share * theta[d, k]
    doc_topic *= theta
    word_topic *= phi
    return doc_topic, word_topic, p


def m_step(doc_topic: Array, word_topic: Array) -> tuple[Array, Array]:
    """Normalise the soft counts: θ over a document's topics, φ over a topic's words."""
    theta = normalise_rows(doc_topic)
    phi = normalise_rows(word_topic.T).T
    return theta, phi


@njit(cache=True, nogil=True, fastmath={"reassoc", "contract"})
def fold_in(words: Array, counts: Array, phi: Array) -> Array:
    """Return one new document's θ: the same EM, with φ held."""
    K = phi.shape[1]
    theta, own_phi = np.full((1, K), 1 / K), phi[words]
    starts, own_words = np.array([0, len(words)]), np.arange(len(words))
    for _ in range(FOLDING_STEPS):
        soft, _, _ = e_step(starts, own_words, counts, theta, own_phi)
        theta, before = soft / soft.sum(), theta
        if np.abs(theta - before).max() < FOLDING_TOL:
            break
    return theta[0]


class PLSA(Model):
    """A topic mixture θ for each document and a word distribution φ for each topic.

    Args:
        max_iter: The most EM iterations to run.
        tol: Stop once an iteration raises the log-likelihood by less than this share of
            all that it has gained so far. With 0, every iteration is run.
        random_state: Seeds the starting θ and φ. EM finds a local maximum, so it matters.

    Attributes:
        components_: φ, K×V; rows sum to 1.
        doc_topic_: θ of the training documents after the last iteration, D×K.
        history_: The log-likelihood after each iteration. It never falls.
        n_iter_: The number of iterations run.
    """

    _non_negative = True

    def __init__(
        self,
        n_components: int = 2,
        max_iter: int = 200,
        tol: float = 1e-4,
        random_state: Seed = None,
    ) -> None:
        self.n_components = n_components
        self.max_iter = max_iter
        self.tol = tol
        self.random_state = random_state

    @fits
    def fit(self, X: Matrix, y: object = None) -> Self:
        check_stopping(self.max_iter, self.tol)
        X = sparse.csr_array(self._validate(X, fitting=True), copy=True)
        X.eliminate_zeros()
        corpus = X.indptr.astype(np.uint64), X.indices.astype(np.uint32), X.data
        (D, V), K, rng = X.shape, self.n_components, check_random_state(self.random_state)
        # The start is one M step from random soft counts, in which frequent words are frequent.
        soft = [rng.exponential(size=(D, K)), rng.exponential(size=(V, K)) * X.sum(axis=0)[:, None]]
        *soft, _ = e_step(*corpus, *m_step(*soft))
        history: list[float] = []
        for _ in progress(range(self.max_iter), "pLSA"):
            theta, phi = m_step(*soft)
            if len(history) % 10 == 0:
                theta[theta < NEGLIGIBLE] = phi[phi < NEGLIGIBLE] = 0
            *soft, p = e_step(*corpus, theta, phi)
            history.append(np.einsum("i,i", X.data, np.log(p, out=p)))
            gain = history[-1] - history[-2] if len(history) > 1 else np.inf
            if self.tol and gain <= self.tol * (history[-1] - history[0]):
                break
        self.components_, self.doc_topic_ = np.ascontiguousarray(phi.T), theta
        self.history_, self.n_iter_ = np.array(history), len(history)
        return self

    def transform(self, X: Matrix) -> Array:
        """Return θ, D×K, by folding in each document on its own. Unseen words are left out."""
        X = sparse.csr_array(self._validate(X, fitting=False))
        phi = np.ascontiguousarray(self.components_.T)
        known = phi.sum(axis=1) > 0
        theta = np.full((X.shape[0], phi.shape[1]), 1 / phi.shape[1])
        empty = []
        for d in progress(range(X.shape[0]), "pLSA θ"):
            row = slice(X.indptr[d], X.indptr[d + 1])
            words, counts = X.indices[row], X.data[row]
            evidence = known[words] & (counts > 0)
            if evidence.any():
                theta[d] = fold_in(words[evidence], counts[evidence], phi)
            else:
                empty.append(d)
        if empty:
            warnings.warn(
                f"pLSA has no evidence for {len(empty)} document(s) with no known word, so their "
                f"θ is uniform. The first rows: {empty[:10]}.",
                stacklevel=2,
            )
        return theta
