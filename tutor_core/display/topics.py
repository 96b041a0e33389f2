"""Looking inside a fitted model. Topics are numbered from 1."""

from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from typing import Any

import numpy as np

from tutor_core.language import lookup, say


@dataclass(repr=False)
class _Table:
    rows: list[list[str]]

    def __repr__(self) -> str:
        return "\n".join(" | ".join(row) for row in self.rows)

    def _repr_html_(self) -> str:
        head = "".join(f"<th>{escape(cell)}</th>" for cell in self.rows[0])
        body = "".join(
            "<tr>" + "".join(f"<td>{escape(cell)}</td>" for cell in row) + "</tr>"
            for row in self.rows[1:]
        )
        return f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"


def top_words(model: Any, vocabulary: Sequence[str], n: int = 8) -> _Table:
    """Return a table of each topic's n heaviest words; for LSA and PCA, those of both ends."""
    signs = (1, -1) if (model.components_ < 0).any() else (1,)
    rows = [lookup("topics.signed_header" if len(signs) == 2 else "topics.header")]
    for k, weights in enumerate(model.components_, 1):
        ends = [np.round(sign * weights, 10) for sign in signs]
        tops = [[w for w in np.argsort(-end, kind="stable")[:n] if end[w] > 0] for end in ends]
        rows.append([str(k), *(say("topics.comma").join(vocabulary[w] for w in t) for t in tops)])
    return _Table(rows)
