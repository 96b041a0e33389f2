"""Rewrite an answer as people type it into the few symbols that the grammar knows."""

import re
import tomllib
import unicodedata
from functools import cache
from pathlib import Path
from typing import Any

from tutor_kit.quiz.surd import Unreadable

NOTATION: dict[str, Any] = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
_VOCABULARY = NOTATION["vocabulary"].split()
_NAME = re.compile("<([^<>]*)>")
_DIGITS = dict(zip("零一二三四五六七八九〇两", [*range(10), 0, 2], strict=True))
_UNITS = {"十": 10, "百": 100, "千": 1000, "万": 10000}


@cache
def pattern(source: str) -> re.Pattern[str]:
    """Compile a pattern so that ``\\d`` and ``\\b`` mean what they do in JavaScript."""
    return re.compile(source, re.ASCII)


@cache
def _rules(stage: str, kind: str) -> list[tuple[re.Pattern[str], str]]:
    return [
        (pattern(source), re.sub(r"\$(\d)", r"\\g<\1>", replacement.replace("\\", r"\\")))
        for source, replacement, *kinds in NOTATION[stage]
        if not kinds or kind in kinds
    ]


def rewrite(text: str, stage: str, kind: str) -> str:
    """Apply a stage's rules for this kind of answer, in order."""
    for rule, replacement in _rules(stage, kind):
        if rule.search(text):  # far quicker than a substitution that finds nothing
            text = rule.sub(replacement, text)
    return text


def rewritings(text: str, stage: str, kind: str) -> list[str]:
    """Return what each of a stage's rules makes of the text by itself, if it applies."""
    return [rule.sub(new, text) for rule, new in _rules(stage, kind) if rule.search(text)]


def tidy(text: str, kind: str) -> str:
    """Return the text in half-width lower case, without the punctuation around it."""
    return rewrite(unicodedata.normalize("NFKC", rewrite(text, "raw", kind)).lower(), "text", kind)


def holds(text: str, name: str) -> bool:
    """Does the notation's pattern of this name occur in the text?"""
    return bool(pattern(NOTATION[name]).search(text))


def symbols(text: str, kind: str, labels: tuple[str, ...] = ()) -> str:
    """Return tidied text in the grammar's symbols. What no rule knows is left as it is.

    ``labels`` are the question's own words, by which a number may be named.
    """
    if not holds(text, "wordy"):
        return rewrite(rewrite(text, "signs", kind), "entries", kind)
    text = pattern(NOTATION["numerals"]).sub(_numeral, rewrite(text, "words", kind))
    for stage in ("latex", "spelt", "signs", "names"):
        text = rewrite(text, stage, kind)
    if not all(_is_known(word, labels) for name in _NAME.findall(text) for word in words_of(name)):
        raise Unreadable("words")
    return rewrite(rewrite(text, "tags", kind), "entries", kind)


def words_of(name: str) -> list[str]:
    """Return the English words and the runs of Chinese in a name, without its symbols."""
    return [word for word in pattern(NOTATION["name_word"]).findall(name) if word]


def _is_known(word: str, labels: tuple[str, ...]) -> bool:
    """Is this a word of the vocabulary, its plural, or a run of such Chinese words?"""
    known = [*_VOCABULARY, *labels]
    if word.isascii():
        return word in known or word.removesuffix("s") in known
    for each in sorted(known, key=len, reverse=True):
        word = word.replace(each, "")
    return not word


def _numeral(match: re.Match[str]) -> str:
    """Return a Chinese numeral in digits, or unchanged if it is not well formed."""
    text = match[0]
    if all(character in _DIGITS for character in text):
        return "".join(str(_DIGITS[character]) for character in text)
    if not pattern(NOTATION["numeral"].replace("D", "[一二两三四五六七八九]")).search(text):
        return text
    total, digit, last = 0, 0, 1
    for character in text:
        if character == "万":
            total, digit, last = (total + digit) * 10000, 0, 1000
        elif unit := _UNITS.get(character):
            total, digit, last = total + (digit or 1) * unit, 0, unit // 10
        else:  # 一百五 is 150, but 一百零五 is 105
            digit = _DIGITS[character]
            last = last if digit else 1
    return str(total + digit * last)
