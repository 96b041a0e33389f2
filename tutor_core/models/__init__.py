"""The five methods, as scikit-learn estimators. X is D×V: documents in rows, words in columns."""

from tutor_core.models.lda import LDA
from tutor_core.models.lsa import LSA
from tutor_core.models.nmf import NMF
from tutor_core.models.pca import PCA
from tutor_core.models.plsa import PLSA

__all__ = ["LDA", "LSA", "NMF", "PCA", "PLSA"]
