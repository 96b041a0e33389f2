from fractions import Fraction

import numpy as np
import pytest
from scipy import sparse
from scipy.special import xlogy

from tutor_core import PLSA, exact
from tutor_core.models.plsa import e_step, m_step

close = np.testing.assert_allclose
X = np.random.default_rng(0).poisson(0.8, (30, 20)).astype(float)


def soft_counts(counts, theta, phi):
    counts = sparse.csr_array(np.array(counts, float))
    theta, phi = np.array(theta, float), np.array(phi, float).T.copy()
    return e_step(counts.indptr, counts.indices, counts.data, theta, phi)[:2]


def test_example_2():
    doc_topic, _ = soft_counts([[1, 0]], [[0.75, 0.25]], [[0.4, 0.6], [0.1, 0.9]])
    close(doc_topic, [[12 / 13, 1 / 13]])


@pytest.mark.parametrize("seed", range(10))
def test_an_iteration_against_exact(seed):
    rng = np.random.default_rng(seed)
    D, V, K = rng.integers(2, 5, 3)

    def distributions(*shape):
        rows = rng.integers(1, 6, shape).tolist()
        return [[Fraction(n, sum(row)) for n in row] for row in rows]

    counts = rng.integers(0, 4, (D, V)) + np.eye(1, V, dtype=int)
    start = counts, distributions(D, K), distributions(K, V)
    by_hand, (theta, phi) = exact.em_iteration(*start), m_step(*soft_counts(*start))
    close(theta, np.array(by_hand.theta, float))
    close(phi.T, np.array(by_hand.phi, float))


@pytest.mark.parametrize("iterations", [1, 7, 400])
def test_history_is_the_likelihood_and_never_falls(iterations):
    model = PLSA(4, max_iter=iterations, tol=0, random_state=0).fit(X)
    assert model.n_iter_ == len(model.history_) == iterations
    close(model.history_[-1], xlogy(X, model.doc_topic_ @ model.components_).sum())
    assert (np.diff(model.history_) >= -1e-9).all()
    close(model.doc_topic_.sum(axis=1), 1)
    close(model.components_.sum(axis=1), 1)


def test_tol_stops_it_near_the_maximum():
    early, late = (PLSA(2, 2000, tol, random_state=0).fit(X) for tol in (1e-4, 0))
    assert early.n_iter_ < 500
    close(early.history_[-1], late.history_[-1], rtol=0.005)


def test_an_unused_word_keeps_its_column():
    phi = PLSA(2, random_state=0).fit([[2, 0, 1], [1, 0, 3]]).components_
    assert phi.shape == (2, 3) and not phi[:, 1].any()
    close(phi.sum(axis=1), 1)


def test_folding_in_finds_the_best_mixture():
    model = PLSA(2, random_state=0).fit(X)
    grid = np.linspace([0.0001, 0.9999], [0.9999, 0.0001], 5000)
    best = grid[np.argmax(X @ np.log(grid @ model.components_).T, axis=1)]
    close(model.transform(X), best, atol=2e-3)


def test_no_evidence_gives_a_warning_and_no_nan():
    model = PLSA(2, random_state=0).fit([[2, 0, 1], [0, 0, 0], [1, 0, 3]])
    assert np.isfinite(model.doc_topic_).all()
    with pytest.warns(UserWarning, match="no evidence for 2 doc"):
        theta = model.transform([[0, 0, 0], [0, 4, 0], [3, 9, 0]])
    close(theta[:2], 0.5)
    close(theta[2], model.transform([[3, 0, 0]])[0])
