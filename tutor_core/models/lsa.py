"""Latent semantic analysis: X ≈ U_k Σ_k V_kᵀ, with no centring."""

from typing import Self

import numpy as np
from sklearn.utils.validation import check_array, check_is_fitted

from tutor_core.models.base import Array, Matrix, Model, entries, fits
from tutor_core.models.svd import truncated_svd


def latent_directions(X: Matrix, k: int) -> tuple[Array, Array, Array]:
    """Return σ₁…σ_k, V_kᵀ, and each direction's energy σ² / ‖X‖²."""
    sigma, Vt = truncated_svd(X, k)
    energy = sigma**2 / np.sum(entries(X) ** 2)
    return sigma, Vt, energy


class LSA(Model):
    """The exact truncated SVD of a dense or sparse matrix.

    Attributes:
        components_: V_kᵀ, k×V. The largest entry of each row is positive.
        singular_values_: σ₁…σ_k, falling.
        energy_ratio_: σ² / ‖X‖²_F for each component. This is not a share of variance.
    """

    def __init__(self, n_components: int = 2) -> None:
        self.n_components = n_components

    @fits
    def fit(self, X: Matrix, y: object = None) -> Self:
        X = self._validate(X, fitting=True)
        found = latent_directions(X, self.n_components)
        self.singular_values_, self.components_, self.energy_ratio_ = found
        return self

    def transform(self, X: Matrix) -> Array:
        """Return the D×k coordinates X V_k, which for the training matrix equal U_k Σ_k."""
        return self._validate(X, fitting=False) @ self.components_.T

    def inverse_transform(self, X: Array) -> Array:
        """Return the D×V matrix that these D×k coordinates stand for."""
        check_is_fitted(self)
        return check_array(X) @ self.components_
