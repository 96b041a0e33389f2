"""Comparing and sorting names, such as a column's or a file's, as people would."""

import re
import unicodedata

_CLUTTER = re.compile(r"\.[^.].*|~\$.*|__MACOSX|Thumbs\.db|desktop\.ini")


def bare(text: str) -> str:
    """Return only the letters and digits, in one case and width: ``Start Date`` → ``startdate``."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", text).casefold())


def shape(name: str) -> str:
    """Return what "doc7" and "doc12" have in common."""
    return re.sub(r"\d+", "0", name[:100])


def natural_order(name: str) -> tuple[str, str]:
    """Return a key that sorts 2.txt before 10.txt, whatever the case."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(30), name.lower()), name


def is_clutter(path: str) -> bool:
    """Tell a hidden file, or one that the system or Office made, by any part of its path."""
    return any(map(_CLUTTER.fullmatch, path.split("/")))
