"""TeX to MathML, which browsers draw with no script and no network."""

import re
from functools import lru_cache
from html import escape

from math_core import LatexToMathML

_CONVERTER = LatexToMathML(macros={"phi": r"\varphi"}, fancy_error=False)  # φ, as in labels


@lru_cache(maxsize=4096)
def formula(tex: str, *, block: bool = False) -> str:
    """Return one formula as a ``<math>`` element. TeX that cannot be typeset raises."""
    return _CONVERTER.convert_with_local_state(tex, displaystyle=block)


def prose(text: str) -> str:
    """Return an author's sentence as HTML, with each ``$…$`` typeset and the rest escaped."""
    pieces = re.split(r"\$([^$]+)\$", text)
    return "".join(formula(piece) if i % 2 else escape(piece) for i, piece in enumerate(pieces))
