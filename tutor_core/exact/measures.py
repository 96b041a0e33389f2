"""Numbers by which a result is judged: perplexity, coherence, and a component's factor loadings."""

from itertools import combinations
from math import prod
from typing import Any

from sympy import ImmutableMatrix, Integer, Rational, log, root, sqrt

from tutor_core.exact import values
from tutor_core.exact.notation import approximate, brief, equals, tex
from tutor_core.exact.spectra import eigenpairs, named_once
from tutor_core.exact.steps import Working, numbered, step, worked
from tutor_core.exact.values import refuse

MAX_TOKENS = 20
MAX_DIGITS = 6
MAX_WORDS = 6


@worked
def perplexity(probabilities: Any) -> Working[Any]:
    """Return (p₁ p₂ ⋯ p_N)^(−1/N), for the probabilities that a model gave to N tokens.

    >>> perplexity(["1/2", "1/8"])
    4
    """
    p = values.probabilities(probabilities, "probabilities")
    if len(p) > MAX_TOKENS:
        refuse("too_many", "probabilities", limit=MAX_TOKENS)
    if 0 in p:
        refuse("infinite_perplexity", "probabilities", number=p.index(0) + 1)
    for each in p:
        values.limit_size([each], MAX_DIGITS, "probabilities")
    together = prod(p)
    result = prod(root(1 / each, len(p)) for each in p)
    radical = rf"\sqrt[{len(p)}]{{{brief(1 / together)}}}"
    yield step("token_product", f"N = {len(p)}", equals(r"\textstyle\prod_i p_i", together))
    yield step("inverse_root", equals(rf"\operatorname{{PP}} = {radical}", result))
    return result


@worked
def coherence(X: Any) -> Working[Any]:
    """Return the mean NPMI over all pairs of words. X has a row of counts for each document.

    Only whether a word occurs matters. A pair that never meets scores −1, and a pair that is in
    every document scores 1.

    >>> coherence([[1, 1], [0, 1], [0, 0], [0, 0]])
    1/2
    """
    X = values.matrix(X, "X", non_negative=True)
    if not 2 <= X.cols <= MAX_WORDS:
        refuse("pair_of_words", "X", limit=MAX_WORDS)
    holders = [{d for d in range(X.rows) if X[d, w]} for w in range(X.cols)]
    alone = {a: Rational(len(found), X.rows) for a, found in enumerate(holders, 1)}
    both = {
        (a, b): Rational(len(holders[a - 1] & holders[b - 1]), X.rows)
        for a, b in combinations(alone, 2)
    }
    yield step("word_shares", *(equals(f"P({a})", share) for a, share in alone.items()))
    yield step("pair_shares", *(equals(f"P{pair}", share) for pair, share in both.items()))
    scores, formulas = [], []
    for (a, b), share in both.items():
        name = rf"\operatorname{{NPMI}}({a}, {b})"
        if share in (0, 1):
            score = Integer(1 if share else -1)
        else:
            ratio = share / (alone[a] * alone[b])
            score = log(ratio, 2) / log(1 / share, 2)
            name += rf" = \frac{{\log_2 {tex(ratio)}}}{{\log_2 {tex(1 / share)}}}"
        scores.append(score)
        formulas.append(equals(name, score))
    mean = sum(scores) / len(scores)
    yield step("pair_scores", *formulas)
    total = " + ".join(f"({brief(x)})" if x < 0 else brief(x) for x in scores)
    yield step("pair_mean", equals(rf"\left({total}\right) \div {len(scores)}", mean))
    return mean


@worked
def factor_loadings(S: Any) -> Working[ImmutableMatrix]:
    """Return each feature's correlation with each component, from the covariance matrix S.

    There is a row for each feature, and a column for each component.

    >>> factor_loadings([[25, 7], [7, 25]])
    Matrix([
    [4/5,  3/5],
    [4/5, -3/5]])
    """
    S = values.matrix(S, "S")
    variances, directions = eigenpairs(S)
    if approximate(variances[-1]) < 0:
        refuse("not_a_covariance", "S")
    deviations = [sqrt(variance) for variance in S.diagonal()]
    if 0 in deviations:
        refuse("constant_column", "S", number=deviations.index(0) + 1)
    yield step("eigenvalues", *named_once(r"\lambda_{#}", variances))
    yield step("directions", *(equals(numbered("v", i), v) for i, v in enumerate(directions, 1)))
    yield step("diagonal_roots", equals("s", deviations))
    rho = ImmutableMatrix(
        *S.shape, lambda j, i: sqrt(variances[i]) * directions[i][j] / deviations[j]
    )
    yield step("scaled_directions", equals(r"\rho", rho))
    return rho
