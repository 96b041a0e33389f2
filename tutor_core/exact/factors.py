"""NMF's product, and the rescaling that leaves it unchanged."""

from typing import Any

from sympy import ImmutableMatrix

from tutor_core.exact.steps import Working, step, tex, worked
from tutor_core.exact.values import MAX_DIGITS, limit_size, matrix, rational, refuse, whole


def _factors(W: Any, H: Any) -> tuple[ImmutableMatrix, ImmutableMatrix]:
    W, H = matrix(W, "W", non_negative=True), matrix(H, "H", non_negative=True)
    if W.cols != H.rows:
        refuse("shapes", columns=W.cols, rows=H.rows)
    limit_size([*W, *H], MAX_DIGITS)
    return W, H


@worked
def nmf_product(W: Any, H: Any) -> Working[ImmutableMatrix]:
    """Return WH, each row of which adds up the rows of H with that document's weights."""
    W, H = _factors(W, H)
    product, parts = W * H, [tex(part) for part in H.tolist()]
    lines = []
    for weights, row in zip(W.tolist(), product.tolist(), strict=True):
        terms = (
            rf"{tex(weight)} \cdot {part}" for weight, part in zip(weights, parts, strict=True)
        )
        lines.append(f"{' + '.join(terms)} = {tex(row)}")
    yield step("factors", f"W = {tex(W)}", f"H = {tex(H)}")
    yield step("rows", *lines)
    yield step("product", f"WH = {tex(product)}")
    return product


@worked
def nmf_rescale(
    W: Any, H: Any, c: Any, topic: Any = 0
) -> Working[tuple[ImmutableMatrix, ImmutableMatrix]]:
    """Return W with one column times c, and H with that row over c. Topics count from 0."""
    W, H = _factors(W, H)
    c, topic = rational(c, "c"), whole(topic, "topic", 0, W.cols - 1)
    if c <= 0:
        refuse("not_positive", name="c")
    scale = ImmutableMatrix.diag(*(c if k == topic else 1 for k in range(W.cols)))
    W, H = W * scale, scale.inv() * H
    yield step("rescale", f"W' = {tex(W)}", f"H' = {tex(H)}")
    yield step("unchanged", f"W'H' = {tex(W * H)}")
    return W, H
