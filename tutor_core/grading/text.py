"""People's text made safe to compare, to show and to name a file after."""

import hashlib
import re
import unicodedata
from collections.abc import Sequence

from tutor_core.language import say

MAX_TEXT = 2000


def clean(text: str) -> str:
    """Return one line of limited length, with nothing that HTML, XML or a terminal acts on."""
    text = re.sub("[\u200b\ufeff\u202a-\u202e\u2066-\u2069]", "", text[:MAX_TEXT])
    return re.sub("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]", " ", text).strip()


def fold(text: str) -> str:
    """Return only the letters and digits, in one case and width: ``Student_ID`` → ``studentid``."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", text).casefold())


def page_name(student_id: str) -> str:
    """Return a file name for one student that no other id shares, even if case is ignored."""
    if re.fullmatch(r"(?!(con|prn|aux|nul|com\d|lpt\d)$)[0-9a-z][0-9a-z_-]{0,63}", student_id):
        return f"{student_id}.html"
    stem = re.sub(r"[^\w-]+", "_", student_id).strip("_-")[:40]
    return f"{stem}+{digest(student_id.encode())}.html"


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:12]


def number(value: float) -> str:
    """Return a score with at most four decimals, and none that it does not need."""
    return f"{value:.4f}".rstrip("0").rstrip(".")


def listed(items: Sequence[str]) -> str:
    return say("grading.comma").join(items)
