"""Principal component analysis: the eigenvectors of C = X_cᵀ X_c / (D − 1)."""

import warnings
from typing import Self

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import LinearOperator
from sklearn.utils.sparsefuncs import mean_variance_axis
from sklearn.utils.validation import check_array, check_is_fitted

from tutor_core.models.base import Array, Matrix, Model, fits
from tutor_core.models.svd import truncated_svd


def centre(X: Matrix, mean: Array, scale: Array) -> Matrix:
    """Return X_c = (X − mean) / scale; for sparse X, something that multiplies like it."""
    if not sparse.issparse(X):
        return (X - mean) / scale
    X, mean = X @ sparse.diags_array(1 / scale), mean / scale
    Xt = X.T

    def times(v: Array) -> Array:  # X_c v, without filling in X's zeros
        return X @ v - mean @ v

    def transposed_times(u: Array) -> Array:
        return Xt @ u - np.multiply.outer(mean, u.sum(axis=0))

    return LinearOperator(X.shape, times, transposed_times, times, float, transposed_times)


def principal_directions(Xc: Matrix, k: int) -> tuple[Array, Array]:
    """Return C's k largest eigenvalues σ² / (D − 1), and their directions as rows."""
    sigma, Vt = truncated_svd(Xc, k)
    return sigma**2 / (Xc.shape[0] - 1), Vt


class PCA(Model):
    """Orthogonal directions of greatest variance. Sparse input is centred implicitly.

    Args:
        standardize: Also divide each column by its standard deviation. A constant column
            has none: it is left at zero, with a warning.

    Attributes:
        components_: Unit directions, k×V. The largest entry of each row is positive.
        mean_, scale_: What is subtracted from each column, and what it is then divided by.
        explained_variance_: The eigenvalues of C, falling.
        explained_variance_ratio_: Each eigenvalue's share of the total variance.
    """

    def __init__(self, n_components: int = 2, standardize: bool = False) -> None:
        self.n_components = n_components
        self.standardize = standardize

    @fits
    def fit(self, X: Matrix, y: object = None) -> Self:
        X = self._validate(X, fitting=True)
        D = X.shape[0]
        if D < 2:
            raise ValueError("PCA divides by D − 1, so it needs at least 2 rows; X has 1 sample.")
        mean, spread = mean_variance_axis(X, 0) if sparse.issparse(X) else (X.mean(0), X.var(0))
        constant = spread <= (D * np.finfo(float).eps * mean) ** 2  # nothing but rounding
        if constant.all():
            raise ValueError("All rows of X are the same, so there is no variance to explain.")
        variance = spread * D / (D - 1)
        scale = np.ones_like(mean)
        if self.standardize:
            scale[~constant] = np.sqrt(variance[~constant])
            if constant.any():
                columns = np.flatnonzero(constant)[:10].tolist()
                warnings.warn(f"Constant columns cannot be standardised: {columns}.", stacklevel=2)
        found = principal_directions(centre(X, mean, scale), self.n_components)
        self.explained_variance_, self.components_ = found
        self.explained_variance_ratio_ = self.explained_variance_ / np.sum(variance / scale**2)
        self.mean_, self.scale_ = mean, scale
        return self

    def transform(self, X: Matrix) -> Array:
        """Return the D×k projections of the centred rows on the principal directions."""
        X = self._validate(X, fitting=False)
        return centre(X, self.mean_, self.scale_) @ self.components_.T

    def inverse_transform(self, X: Array) -> Array:
        """Return the points that these D×k projections stand for, in the original units."""
        check_is_fitted(self)
        return check_array(X) @ self.components_ * self.scale_ + self.mean_
