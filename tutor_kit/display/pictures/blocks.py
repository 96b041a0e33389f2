"""Each method's factorisation of one small matrix, as labelled blocks in one style.

A square's area is the size of an entry, and a hollow square is a negative one. Each topic or
direction has a colour.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from tutor_core.language import language, lookup, say
from tutor_core.typeset import inline
from tutor_kit.display.colours import colour
from tutor_kit.display.views import View
from tutor_kit.templating import macros

HTML = macros("display", "factorisation.html")
# Seven documents mix three topics over nine words. Every diagram factorises their product.
MIXTURES = np.array([[9, 1, 0], [8, 0, 2], [5, 5, 0], [0, 10, 0], [1, 6, 3], [0, 2, 8], [1, 0, 9]])
TOPICS = np.array(
    [[8, 6, 4, 2, 0, 0, 0, 0, 0], [0, 0, 2, 6, 8, 3, 1, 0, 0], [1, 0, 0, 0, 0, 2, 5, 8, 4]]
)
LENGTHS = np.array([[5], [3], [4], [3], [5], [2], [4]])


@dataclass(frozen=True)
class Block:
    """A matrix with its symbol in TeX. ``shape`` is two letters, such as ``"Dk"`` for D × k."""

    symbol: str
    shape: str
    entries: np.ndarray
    prior: str = ""  # in TeX, to follow the symbol

    def squares(self) -> Iterator[tuple[str, str, str, str, bool]]:
        """Yield each visible square's x, y, side and colour, and whether it is hollow."""
        sides = 8.6 * np.sqrt(np.abs(self.entries) / np.abs(self.entries).max())
        for (i, j), side in np.ndenumerate(sides):
            if side < 1:
                continue
            topic = i if self.shape[0] in "kK" else j
            ink = "currentColor" if self.shape == "DV" else colour(topic)
            if hollow := bool(self.entries[i, j] < 0):
                side = max(side - 1, 1)  # its outline takes the rest
            x, y = 10 * j + 6 - side / 2, 10 * i + 6 - side / 2
            yield f"{x:.1f}", f"{y:.1f}", f"{side:.1f}", ink, hollow


def factors(method: str) -> list[Block]:
    """Return the matrix that a method explains, and then its factors."""
    theta, phi = (rows / rows.sum(axis=1, keepdims=True) for rows in (MIXTURES, TOPICS))
    X = LENGTHS * theta @ phi
    if method == "nmf":
        return [Block("X", "DV", X), Block("W", "Dk", LENGTHS * theta), Block("H", "kV", phi)]
    if method in ("plsa", "lda"):
        priors = r" \sim \mathrm{Dir}(\alpha)", r" \sim \mathrm{Dir}(\eta)"
        alpha, eta = priors if method == "lda" else ("", "")
        mixed = Block(r"P(w \mid d)", "DV", theta @ phi)
        return [mixed, Block(r"\theta", "DK", theta, alpha), Block(r"\phi", "KV", phi, eta)]
    if method == "pca":
        X = X - X.mean(axis=0)
    U, sigma, Vt = np.linalg.svd(X)
    k = len(TOPICS)
    signs = np.sign(Vt[:k, 0])  # they are free, and libraries choose them differently
    U, Sigma, Vt = U[:, :k] * signs, np.diag(sigma[:k]), Vt[:k] * signs[:, None]
    directions = Block(r"V_k^\top", "kV", Vt)
    if method == "pca":
        return [Block("X_c", "DV", X), Block("X_c V_k", "Dk", U @ Sigma), directions]
    return [Block("X", "DV", X), Block("U_k", "Dk", U), Block(r"\Sigma_k", "kk", Sigma), directions]


def factorisation(method: str) -> View:
    """Return the block diagram of ``"lsa"``, ``"nmf"``, ``"plsa"``, ``"lda"`` or ``"pca"``."""
    methods = lookup("pictures.blocks.methods")
    if (method := method.lower()) not in methods:
        raise ValueError(say("pictures.blocks.refusal", method=method, known=", ".join(methods)))
    words, blocks = methods[method], factors(method)
    signed = any((block.entries < 0).any() for block in blocks)
    meanings = zip(blocks, words["meanings"], strict=True)
    return View(
        HTML.factorisation(method, language(), words, blocks, signed, inline),
        "\n".join(f"{b.symbol} ({' × '.join(b.shape)}): {text}" for b, text in meanings),
    )
