"""People's text made safe to compare, to show and to name a file after."""

import hashlib
import re
from collections import Counter
from collections.abc import Collection
from decimal import Decimal

from tutor_core.language import say

MAX_TEXT = 2000
MAX_LONG_TEXT = 30_000  # what a spreadsheet's cell holds, with room to spare

_INVISIBLE = re.compile("[\u200b\ufeff\u202a-\u202e\u2066-\u2069]")
# "_x000D_" is a workbook's escape for a control character.
_CONTROL = re.compile("_x[0-9a-fA-F]{4}(?=_)|[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_LINE_END = re.compile("\r\n?|\n")


def clean(text: str, limit: int = MAX_TEXT) -> str:
    """Return one line of limited length, with nothing that HTML, XML or a terminal acts on."""
    text = text if len(text) <= limit else text[: limit - 1] + "…"
    return _CONTROL.sub(" ", _INVISIBLE.sub("", text)).strip()


def paragraphs(text: str) -> str:
    """Return longer text made as safe, with its line breaks and indentation. A cut shows."""
    if len(spaced := _INVISIBLE.sub("", text).expandtabs(4)) > MAX_LONG_TEXT:
        cut = say("files.cut", length=len(text))
        spaced = spaced[: MAX_LONG_TEXT - len(cut)] + cut
    lines = _LINE_END.split(spaced)
    return "\n".join(_CONTROL.sub(" ", line).rstrip() for line in lines).strip()


def page_names(ids: Collection[str]) -> dict[str, str]:
    """Return a file name for each id: safe on any system, and unique even if case is ignored."""
    alike, names = Counter(map(str.lower, ids)), {}
    for student_id in ids:
        stem = re.sub(r"[^\w-]+", "_", student_id).strip("_-")[:40]
        reserved = re.fullmatch(r"con|prn|aux|nul|com\d|lpt\d", stem, re.I)
        plain = stem == student_id and stem.isascii() and alike[stem.lower()] == 1 and not reserved
        names[student_id] = (
            f"{stem}.html" if plain else f"{stem}~{digest(student_id.encode())}.html"
        )
    return names


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:12]


def number(value: float) -> str:
    """Return a score with at most four decimals, and none that it does not need."""
    return f"{value:.4f}".rstrip("0").rstrip(".")


def plain(value: Decimal) -> str:
    """Write a decimal with no exponent and no needless zero."""
    return f"{value.normalize():f}"
