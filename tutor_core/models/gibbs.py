"""LDA's collapsed Gibbs sampler.

    P(z_i = k | z_−i, w) ∝ (n_dk + α_k) · (n_kw + η_w) / (n_k + Σ_v η_v)

All three counts leave out token i. Nothing here is compiled with ``fastmath``, and every sum
runs in a fixed order: that is why one seed gives one chain on any processor.
"""

import numpy as np
from numba import njit
from scipy import sparse
from scipy.special import gammaln

from tutor_core.models.base import Array, Matrix

FOLDING_SWEEPS, BURN_IN = 60, 10

# For helpers that allocate nothing: counting references to their arrays costs a fifth of a sweep.
inlined = njit(cache=True, forceinline=True, _nrt=False)  # type: ignore[call-overload]


@njit(cache=True, nogil=True, error_model="numpy")
def sweep(tokens: tuple, counts: tuple, alpha: Array, eta: Array, u: Array, greedy: bool) -> float:
    """Give every token a new topic in turn; return the change in log P(w, z)."""
    starts, words, topics = tokens
    n_dk, n_wk, n_k = counts
    K, eta_sum = len(alpha), eta.sum()
    liking, score, sums = np.empty(K), np.zeros((K + 3) // 4 * 4), np.zeros((K + 3) // 4 + 1)
    change, ratio = 0.0, 1.0
    for d in range(len(n_dk)):
        for k in range(K):  # the part of the score that is the same for every word
            liking[k] = (n_dk[d, k] + alpha[k]) / (n_k[k] + eta_sum)
        for i in range(starts[d], starts[d + 1]):
            w, old, eta_w = words[i], topics[i], eta[words[i]]
            for k in range(K):
                score[k] = liking[k] * (n_wk[w, k] + eta_w)
            # Exclude the token. Only its own topic counts it, so only that score changes.
            own = (n_dk[d, old] - 1 + alpha[old]) / (n_k[old] - 1 + eta_sum)
            score[old] = stay = own * (n_wk[w, old] - 1 + eta_w)
            # Draw.
            new = largest(score) if greedy else draw(score, old, u[i], sums)
            if new == old:
                continue
            # Move it.
            topics[i] = new
            for t, step in ((old, -1), (new, 1)):
                n_dk[d, t] += step
                n_wk[w, t] += step
                n_k[t] += step
                liking[t] = (n_dk[d, t] + alpha[t]) / (n_k[t] + eta_sum)
            # The scores are proportional to P(w, z), so their ratio is its change.
            ratio *= score[new] / stay
            if not 1e-100 < ratio < 1e100:
                change, ratio = change + np.log(ratio), 1.0
    return change + np.log(ratio)


@inlined
def draw(score: Array, likely: np.uint32, u: float, sums: Array) -> np.uint32:
    """Pick a topic in proportion to its score, given u uniform on [0, 1). Spoils ``score``.

    The scores lie end to end, with ``likely`` last, where one comparison finds it. The others
    are summed in blocks of four, which a processor can add side by side.
    """
    stay, score[likely], total = score[likely], 0.0, 0.0
    for b in range(len(sums) - 1):
        total += (score[4 * b] + score[4 * b + 1]) + (score[4 * b + 2] + score[4 * b + 3])
        sums[b + 1] = total
    point, chosen = u * (total + stay), likely
    if point < total:
        for b in range(len(sums) - 1):
            if point < sums[b + 1]:
                break
        point -= sums[np.uint32(b)]
        for j in range(4):
            k = np.uint32(4 * b + j)
            point -= score[k]
            if point < 0:
                chosen = k
                break
    return chosen


@inlined
def largest(score: Array) -> np.uint32:
    """Pick the first of the highest scores, which is not Gibbs sampling."""
    best = 0
    for k in range(len(score)):
        if score[k] > score[best]:
            best = k
    return np.uint32(best)


@njit(cache=True, nogil=True, error_model="numpy")
def fold_in(words: Array, phi: Array, alpha: Array, seed: int) -> Array:
    """Return the posterior mean of one new document's θ, with ``phi[w, k]`` held.

    After the burn-in it averages each token's conditional, which is less noisy than its draws.
    """
    np.random.seed(seed)
    K = len(alpha)
    topics, n_dk = np.zeros(len(words), np.uint32), np.zeros(K)
    score, sums, expected = np.zeros((K + 3) // 4 * 4), np.zeros((K + 3) // 4 + 1), np.zeros(K)
    for s in range(FOLDING_SWEEPS):
        for i, w in enumerate(words):
            if s > 0:  # the first sweep adds the tokens one by one
                n_dk[topics[i]] -= 1
            total = 0.0
            for k in range(K):
                score[k] = (n_dk[k] + alpha[k]) * phi[w, k]
                total += score[k]
            if s >= BURN_IN:
                for k in range(K):
                    expected[k] += score[k] * (1 / total)
            topics[i] = draw(score, topics[i], np.random.random(), sums)
            n_dk[topics[i]] += 1
    return (expected / (FOLDING_SWEEPS - BURN_IN) + alpha) / (len(words) + alpha.sum())


class Chain:
    """A topic for every token of a count matrix, and the three tables that count them.

    Tokens run document by document and, within one, in the order of X's columns. Document d
    has the tokens from ``starts[d]`` up to ``starts[d + 1]``. With ``greedy``, each token takes
    its largest score instead of a draw; that is here only to show how it differs.
    """

    def __init__(self, X: Matrix, alpha: Array, eta: Array, seed: int, greedy: bool) -> None:
        X = sparse.csr_array(X).astype(np.int64)
        (D, V), K, lengths = X.shape, len(alpha), X.sum(axis=1)
        self.alpha, self.eta, self.greedy = alpha, eta, greedy
        self._rng = np.random.default_rng(seed)
        self.starts = np.concatenate([[0], np.cumsum(lengths)]).astype(np.uint64)
        self.words = np.repeat(X.indices.astype(np.uint32), X.data)
        self.topics = self._rng.integers(K, size=len(self.words), dtype=np.uint32)
        self.doc_topic = self._tally(np.repeat(np.arange(D), lengths), (D, K))
        self.word_topic = self._tally(self.words, (V, K))
        self.topic_total = self.word_topic.sum(axis=0, dtype=np.int32)
        self.log_joint = _log_polya(self.doc_topic, alpha) + _log_polya(self.word_topic.T, eta)

    def _tally(self, rows: Array, shape: tuple[int, int]) -> Array:
        ones = np.ones(len(rows), np.int32)
        return sparse.coo_array((ones, (rows, self.topics)), shape=shape).toarray()

    def sweep(self) -> None:
        """Visit every token once, and bring ``log_joint``, which is log P(w, z), up to date."""
        tokens = self.starts, self.words, self.topics
        counts = self.doc_topic, self.word_topic, self.topic_total
        u = self._rng.random(len(self.words))
        self.log_joint += sweep(tokens, counts, self.alpha, self.eta, u, self.greedy)


def _log_polya(counts: Array, prior: Array) -> float:
    """Return the log-probability of sequences with these rows of counts under a Dirichlet prior."""
    rows, columns = np.nonzero(counts)
    cells = gammaln(counts[rows, columns] + prior[columns]) - gammaln(prior)[columns]
    totals = gammaln(counts.sum(axis=1) + prior.sum()) - gammaln(prior.sum())
    return float(cells.sum() - totals.sum())
