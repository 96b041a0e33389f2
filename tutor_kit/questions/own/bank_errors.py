"""What can be wrong with one question of a bank."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from typing import Any

from tutor_core.language import listed, say
from tutor_kit.files import FileError


class BankError(ValueError):
    """``reason`` names an entry of the ``bank`` catalogue."""

    def __init__(self, reason: str, /, **values: object) -> None:
        super().__init__(say(f"bank.{reason}", **values))


@contextmanager
def naming(position: int, table: Any, file: object = None) -> Iterator[None]:
    """Put a question's place and id, and its file if given, before whatever is wrong with it."""
    try:
        yield
    except BankError as error:
        name = str(table.get("id", ""))[:60] if isinstance(table, dict) else ""
        fault = say(f"bank.file.{'named' if name else 'unnamed'}", n=position, id=name, fault=error)
        message = say("bank.file.faults", file=file, faults=fault) if file else fault
        raise FileError(message) from None


def suggest(typed: str, known: Collection[str]) -> str:
    """Return a sentence with the known name nearest to a mistyped one, or else with all of them."""
    if close := get_close_matches(typed.lower(), known, n=1):
        return say("bank.nearest", name=close[0])
    return say("bank.known", names=listed(known)) if known else say("bank.none")


def check_keys(table: Any, known: Collection[str], needed: Collection[str], where: str) -> None:
    """Refuse a table that has a key of no meaning, or lacks one of those ``needed``."""
    if not isinstance(table, dict):
        raise BankError("keys.table", where=where)
    for key in table:
        if key not in known:
            advice = say("bank.keys.points") if key == "points" else suggest(key, known)
            raise BankError("keys.unknown", where=where, key=key[:60], advice=advice)
    for key in needed:
        if key not in table:
            raise BankError("keys.missing", where=where, key=key)


def items(value: Any, where: str, most: int, least: int = 0) -> list[Any]:
    """Return a value that has to be a list of limited length."""
    if not isinstance(value, list) or not least <= len(value) <= most:
        raise BankError("keys.list", where=where, least=least, most=most)
    return value
