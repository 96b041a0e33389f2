"""A bank's file as a list of tables, with plain words for what goes wrong in typing TOML."""

import json
import re
import tomllib
from pathlib import Path
from typing import Any

from tutor_core.language import say
from tutor_kit.files import FileError
from tutor_kit.questions.own.bank_errors import BankError, check_keys

# Comments and the other kinds of string are matched only in order to be passed over.
_STRINGS = re.compile(
    r"""\#.*|'''[\s\S]*?'''|'[^'\n]*'|(?P<double>"{3}(?:\\[\s\S]|[^\\])*?"{3}|"(?:\\.|[^"\\\n])*")"""
)
_ESCAPE = re.compile(r'\\(?:["\\nrt]|[uU][0-9a-fA-F]{4})')
# What a line that is not TOML may hold, and the advice for it. The first that fits is given.
_SLIPS = {
    "fence": r"^\s*```",
    "quotes": r"(?:[=\[,]|^)\s*[“”‘’]|=\s*[\"'][^\"']*[”’]\s*$",
    "space": r"^[^\"']*[\u00a0\u2000-\u200b\u3000]|[\u00a0\u3000]\s*$",
    "wide": r"^[^\"']*[＝，：［］【】｛｝]|[\"']\s*[，］】｝]",
    "apostrophe": r"=\s*'[^']*[A-Za-z]'[^,\]}]",
    "brackets": r"^\s*\[\s*question\s*\]",
    "truth": r"=\s*(?:True|False|TRUE|FALSE)\b",
    "unclosed": r"""^[^"']*=\s*(?:"[^"]*|'[^']*)$""",
    "braces": r"^[^\"']*=\s*\{[^}]*$",
    "name": r"^[^\"']*[Α-Ωα-ω]\w*\s*=",
    "point": r"^[^\"']*[^\w\"']\.\d",
    "bare": r"^[^\"']*(?:\d\s*/|^\s*\w+\s*=\s*[^\s\d\[{][^\"']*$)",
}


def tables_in(text: str, path: str | Path) -> list[Any]:
    """Return the ``[[question]]`` tables as JSON data, in which a decimal keeps its spelling."""
    if (offset := _eaten_backslash(text)) is not None:
        raise _at_line(path, text, text.count("\n", 0, offset) + 1, say("bank.toml.backslash"))
    try:
        document = json.loads(json.dumps(tomllib.loads(text, parse_float=str), default=str))
    except RecursionError:
        raise FileError(say("bank.file.deep", file=path)) from None
    except ValueError as error:
        raise _not_toml(path, text, str(error)) from None
    if not isinstance(tables := document.get("question"), list) or not tables:
        raise FileError(say("bank.file.empty", file=path))
    try:
        check_keys(document, ["question"], [], say("bank.keys.file"))
    except BankError as error:
        raise FileError(say("bank.file.faults", file=path, faults=error)) from None
    return tables


def _eaten_backslash(text: str) -> int | None:
    r"""Find TeX in double quotes, where TOML refuses \alpha and takes \theta for a tab and "heta".

    Outside a formula, \n is taken to be a line break that the author meant.
    """
    for string in _STRINGS.finditer(text):
        in_formula = False
        for found in re.finditer(r"\$|\\(?:[uU][0-9a-fA-F]{4}|[a-z]+|\S)", string["double"] or ""):
            if found[0] == "$":
                in_formula = not in_formula
            elif not (_ESCAPE.fullmatch(found[0]) or (found[0][1] == "n" and not in_formula)):
                return string.start() + found.start()
    return None


def _not_toml(path: str | Path, text: str, reason: str) -> FileError:
    place = re.search(r" \(at (?:line (\d+)|end).*", reason)
    number = int(place[1]) if place and place[1] else text.rstrip().count("\n") + 1
    line = text.split("\n")[number - 1][:2000]
    slip = next((name for name, sign in _SLIPS.items() if re.search(sign, line)), "other")
    advice = say(f"bank.toml.{slip}", reason=reason[: place.start() if place else None])
    return _at_line(path, text, number, advice)


def _at_line(path: str | Path, text: str, number: int, fault: str) -> FileError:
    """Name a line, and the question that it belongs to if its id has come already."""
    so_far = "\n".join(text.split("\n")[:number]).rpartition("[[question]]")[2]
    found = re.search(r"^[ \t]*id[ \t]*=\W{1,5}([\w-]{1,60})", so_far, re.M)
    which = "line_of" if found else "line"
    return FileError(
        say(f"bank.file.{which}", file=path, n=number, id=found and found[1], fault=fault)
    )
