"""The truncated singular value decomposition, on which LSA and PCA both rest."""

from collections.abc import Callable
from contextlib import nullcontext

import numpy as np
from scipy import linalg
from scipy.sparse.linalg import LinearOperator, eigsh

from tutor_core.models.base import Array, Matrix, one_blas_thread

# Up to this many rows or columns, LAPACK is quick, and unlike ARPACK it has no trouble
# with repeated or zero singular values.
SMALL = 200
# Above this, a search for missed values is made only once ARPACK has found a repeated one.
ALWAYS_CHECKED = 5000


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
    small = limit <= max(SMALL, 2 * k)
    if small and isinstance(X, np.ndarray):
        _, sigma, Vt = linalg.svd(X, full_matrices=False)
        return sigma[:k], _fix_signs(Vt[:k])
    # Find the best k-dimensional subspace on X's short side, then take the SVD within it.
    wide = X.shape[0] < X.shape[1]
    A, At = (X.T, X) if wide else (X, X.T)
    with nullcontext() if isinstance(X, np.ndarray) else one_blas_thread():
        if small:
            basis = linalg.eigh([At @ (A @ unit) for unit in np.eye(limit)])[1][:, -k:]
        else:
            basis = _leading_eigenvectors(lambda v: At @ (A @ v), limit, k)
        U, sigma, Wt = linalg.svd(A @ basis, full_matrices=False)
        return sigma, _fix_signs(U.T if wide else Wt @ basis.T)


def _leading_eigenvectors(gram: Callable[[Array], Array], n: int, k: int) -> Array:
    """Return, as columns, k leading eigenvectors of the n×n matrix that ``gram`` multiplies by."""
    rng = np.random.default_rng(0)

    def arpack(product: Callable[[Array], Array], count: int) -> tuple[Array, Array]:
        start = rng.standard_normal(n)
        size = np.linalg.norm(product(start)) / np.linalg.norm(start)  # its tests assume about 1
        operator = LinearOperator((n, n), lambda v: product(v) / size, dtype=float)
        values, vectors = eigsh(operator, count, tol=1e-12, v0=start)
        return values * size, vectors

    values, basis = arpack(gram, k)
    top = values.max()
    # ARPACK can miss copies of a repeated value. Take away what it found, and look again.
    while n <= ALWAYS_CHECKED or np.diff(np.sort(values)).min(initial=top) < 1e-10 * top:
        # Adding `top` keeps the rest from being zero, on which ARPACK fails.
        (value,), vector = arpack(lambda v: gram(v) - basis @ (values * (v @ basis)) + top * v, 1)
        last = values.argmin()
        if value - top <= values[last] + 1e-10 * top:
            break
        values[last], basis[:, last] = value - top, vector[:, 0]
    return np.linalg.qr(basis)[0]


def _fix_signs(Vt: Array) -> Array:
    """Make each row's largest entry positive; of entries equal but for rounding, the first."""
    size = np.abs(Vt)
    first = np.argmax(size >= size.max(axis=1, keepdims=True) - 1e-9, axis=1)
    return Vt * np.sign(Vt[np.arange(len(Vt)), first])[:, None]
