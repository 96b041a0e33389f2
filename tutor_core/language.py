"""The words shown to a reader, from one catalogue per language.

The key ``exact.sum`` names the entry ``sum`` of ``messages/<language>/exact.toml``. Each
part keeps such a folder beside its code, and adds it to ``CATALOGUES``.
"""

import locale
import os
import tomllib
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

LANGUAGES = ("zh", "en")
COMMA = {"zh": "、", "en": ", "}  # between the items of a list
SPACE = {"zh": "", "en": " "}  # between sentences
CATALOGUES = [Path(__file__).with_name("messages")]


def _system_language() -> str:
    name = os.environ.get("TUTOR_LANG") or locale.getlocale()[0] or ""
    return "zh" if name.lower().startswith(("zh", "chinese")) else "en"


_current = _system_language()


def set_language(lang: str) -> None:
    """Choose the language of every later message: ``"zh"`` or ``"en"``."""
    global _current
    _current = language(lang)


def language(lang: str | None = None) -> str:
    """Return ``lang`` once checked or, given None, the current language."""
    if lang is not None and lang not in LANGUAGES:
        raise ValueError(f"The language must be one of {', '.join(LANGUAGES)}, not {lang!r}.")
    return lang or _current


def _read(lang: str, area: str) -> dict[str, Any]:
    paths = {path.stem: path for folder in CATALOGUES for path in folder.glob(f"{lang}/*.toml")}
    return tomllib.loads(paths[area].read_text("utf-8"))


@cache
def _entry(key: str, lang: str) -> Any:
    table, dot, name = key.rpartition(".")
    return _entry(table, lang)[name] if dot else _read(lang, name)


def lookup(key: str, lang: str | None = None) -> Any:
    """Return a catalogue entry as it is stored: a string, a list or a whole table."""
    return _entry(key, language(lang))


def say(key: str, lang: str | None = None, /, **values: object) -> str:
    """Return a message with its ``{placeholders}`` filled in."""
    return lookup(key, lang).format(**values)


def listed(items: Iterable[str], most: int | None = None) -> str:
    """Join the items of a list. Any after the first ``most`` become an ellipsis."""
    items = list(items)
    if most is not None and len(items) > most:
        items = [*items[:most], "…"]
    return COMMA[language()].join(items)


def sentences(*texts: str) -> str:
    """Join the sentences that are not empty."""
    return SPACE[language()].join(filter(None, texts))
