"""The truncated singular value decomposition, on which LSA and PCA both rest."""

import numpy as np
from scipy import linalg
from scipy.sparse.linalg import svds

from tutor_core.models.base import Array, Matrix

# Up to this many rows or columns, LAPACK is quick, and unlike ARPACK it has no trouble
# with repeated or zero singular values.
SMALL = 200


def truncated_svd(X: Matrix, k: int) -> tuple[Array, Array]:
    """Return the k largest singular values of X, and V_kᵀ with its signs fixed.

    X is an array, a sparse matrix or a ``LinearOperator``; the last two are only multiplied.
    """
    limit = min(X.shape)
    if k > limit:
        raise ValueError(
            f"n_components={k} is more than min(D, V) = {limit}, the most that a matrix with "
            f"n_samples={X.shape[0]} and n_features={X.shape[1]} can have."
        )
    if limit > max(SMALL, 2 * k):
        start = np.random.default_rng(0).standard_normal(limit)
        # ARPACK squares tol: residuals of 1e-12 leave the values right to the last digits.
        _, sigma, Vt = svds(X, k, tol=1e-6, v0=start, return_singular_vectors="vh")
    elif isinstance(X, np.ndarray):
        _, sigma, Vt = linalg.svd(X, full_matrices=False)
    else:
        sigma, Vt = _svd_by_gram_matrix(X, k)
    largest = np.argsort(-sigma, kind="stable")[:k]
    return sigma[largest], _fix_signs(Vt[largest])


def _svd_by_gram_matrix(X: Matrix, k: int) -> tuple[Array, Array]:
    """Find the best k-dimensional subspace on X's short side, then take the SVD within it."""
    wide = X.shape[0] < X.shape[1]
    A = X.T if wide else X
    gram = np.array([A.T @ (A @ unit) for unit in np.eye(A.shape[1])])
    basis = linalg.eigh(gram)[1][:, -k:]
    U, sigma, Wt = linalg.svd(A @ basis, full_matrices=False)
    return sigma, U.T if wide else Wt @ basis.T


def _fix_signs(Vt: Array) -> Array:
    """Make each row's largest entry positive; of entries equal but for rounding, the first."""
    size = np.abs(Vt)
    first = np.argmax(size >= size.max(axis=1, keepdims=True) - 1e-9, axis=1)
    return Vt * np.sign(Vt[np.arange(len(Vt)), first])[:, None]
