"""Turning bytes into text. chardet names the encoding, and a file is refused if it is unsure."""

import re
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from itertools import islice
from pathlib import Path

import chardet

from tutor_core.language import say
from tutor_kit.files.disk import MAX_BYTES, FileError, read_bytes

USUAL = ["utf-8", "utf-8-sig", "gb18030", "big5hkscs", "cp1252", "cp1251"]
# On a few names chardet ranks code pages almost by chance, so its scores for these count half.
RARE = ["cp1250", "cp1253", "cp1254", "cp1256", "koi8-r", "cp932", "cp949", "mac-roman"]
LEAST_SCORE = 0.005  # a lone symbol scores less, and is a letter in some other code page
MARGIN = 1.7  # the choice must score this many times as much as any that gives another text
MAX_STRAY = 3  # bytes that a stated encoding may fail on, for each 30,000 characters
SAMPLE = 20_000  # excerpts
# An excerpt is the characters beyond ASCII, with a few letters on each side to show the language.
# chardet is given only these. In a file that is mostly English, the rest would drown them.
_LETTERS = rb"[A-Za-z ]{0,8}+"
_BEYOND_ASCII = rb"[\x80-\xff][0-9@-~]?"  # a Chinese character's next byte may look like ASCII
_EXCERPT = re.compile(b"%b(?:%b%b)++" % (_LETTERS, _BEYOND_ASCII, _LETTERS))


def encoding_of(data: bytes) -> str:
    """Return chardet's choice, or nothing if it scores too little or a rival gives another text.

    chardet rules out UTF-8 for one stray byte, so UTF-8 stays a rival if most of the bytes fit it.
    """
    if data.startswith((BOM_UTF16_LE, BOM_UTF16_BE)):
        return "utf-16"
    sample = b"".join(excerpt[0] + b"\n" for excerpt in islice(_EXCERPT.finditer(data), SAMPLE))
    guesses = chardet.detect_all(
        sample, ignore_threshold=True, include_encodings=USUAL + RARE, compat_names=False
    )
    scores = {guess["encoding"] or "": guess["confidence"] for guess in guesses}
    scores |= {encoding: scores[encoding] / 2 for encoding in RARE if encoding in scores}
    best = max(scores, key=scores.__getitem__)
    if not best or scores[best] < LEAST_SCORE:
        return ""
    rivals = [encoding for encoding in scores if MARGIN * scores[encoding] >= scores[best]]
    as_utf8 = sample.decode(errors="replace")
    if 2 * as_utf8.count("\ufffd") <= sum(not character.isascii() for character in as_utf8):
        rivals.append("utf-8")
    texts = {sample.decode(encoding, "replace").lstrip("\ufeff") for encoding in rivals}
    return best if len(texts) == 1 else ""


def is_unicode(encoding: str) -> bool:
    """Tell UTF-8 and UTF-16, which the bytes prove, from an encoding that is only likely."""
    return encoding.startswith("utf")


def decode(data: bytes, name: str | Path, stated: str | None = None) -> tuple[str, str]:
    """Return a file's text, with line feeds only, and the encoding that it was in.

    A ``stated`` encoding serves for whatever is not Unicode, and makes a stray byte into �.
    """
    encoding = encoding_of(data)
    if stated and not is_unicode(encoding):
        encoding = stated
    if not encoding:
        raise FileError(say("files.not_text", file=name))
    try:
        text = data.decode(encoding, "replace")
    except LookupError:
        raise FileError(say("files.no_encoding", encoding=stated)) from None
    stray = text.count("\ufffd") - data.count("\ufffd".encode())
    if "\0" in text or (stray > 0 and not stated):
        raise FileError(say("files.not_text", file=name))
    if stray > MAX_STRAY * (1 + len(text) // 30_000):
        raise FileError(say("files.other_encoding", file=name, encoding=encoding))
    return re.sub("\r\r?\n|\r", "\n", text.lstrip("\ufeff")), encoding


def read_text(path: str | Path, max_bytes: int = MAX_BYTES, encoding: str | None = None) -> str:
    """Return the text of a file."""
    return decode(read_bytes(path, max_bytes), path, encoding)[0]
