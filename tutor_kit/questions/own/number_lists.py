"""The numbers of a question: the values that each may take, and how they are written."""

import re
import unicodedata
from collections.abc import Mapping
from typing import Any, TypeAlias

from tutor_kit.questions.own.bank_errors import BankError, items
from tutor_kit.quiz.question import Dice

MAX_NAMES, MAX_VALUES, MAX_ENTRIES = 30, 1000, 12
NAME = r"[A-Za-zΑ-Ωα-ω][A-Za-zΑ-Ωα-ω0-9_]*"
_NUMBER = re.compile(r"-?[0-9]{1,12}(\.[0-9]{1,12}|/[1-9][0-9]{0,11}|(\.[0-9]{1,6})?e-?[0-9])?")

Value: TypeAlias = int | str | list[Any]  # 4, "0.75", "1/2", or a vector of those
Choices: TypeAlias = Mapping[str, list[Value]]


def choices_from(table: Any) -> Choices:
    """Return the values that each name may take. A lone number is a list of one."""
    if not isinstance(table, dict) or len(table) > MAX_NAMES:
        raise BankError("numbers.table", limit=MAX_NAMES)
    choices = {}
    for name, given in table.items():
        if not re.fullmatch(NAME, name) or name in ("sqrt", "key"):
            raise BankError("numbers.name", name=name[:60])
        listed = items(given if isinstance(given, list) else [given], name, MAX_VALUES, least=1)
        choices[name] = [_value(name, value) for value in listed]
        if len({len(value) if isinstance(value, list) else 0 for value in choices[name]}) > 1:
            raise BankError("numbers.uneven", name=name)
    for name, values in choices.items():
        if clash := (with_entries({name: values[0]}).keys() - {name}) & choices.keys():
            raise BankError("numbers.clash", name=min(clash), vector=name)
    return choices


def pick(choices: Choices, dice: Dice) -> dict[str, Value]:
    """Draw one value for each name."""
    return {name: dice.pick(values) for name, values in choices.items()}


def _value(name: str, value: Any) -> Value:
    if isinstance(value, list):
        return [_number(name, entry) for entry in items(value, name, MAX_ENTRIES, least=2)]
    return _number(name, value)


def _number(name: str, value: Any) -> int | str:
    text = unicodedata.normalize("NFKC", str(value)).replace("−", "-").replace("⁄", "/")
    text = re.sub(r" */ *", "/", text.strip().lower())
    if not _NUMBER.fullmatch(text):
        raise BankError("numbers.value", name=name, value=str(value)[:60])
    return int(text) if text.lstrip("-").isdigit() else text


def with_entries(numbers: Mapping[str, Value]) -> dict[str, Value]:
    """Return the numbers, and the entries of each vector ``v`` as ``v1``, ``v2``, ….

    A matrix is a vector of rows, so ``W2`` is a row and ``W21`` is its first entry.
    """
    named = dict(numbers)
    for name, value in numbers.items():
        if isinstance(value, list):
            named |= with_entries({f"{name}{place}": each for place, each in enumerate(value, 1)})
    return named


def plain(value: Value) -> str:
    return f"({', '.join(map(plain, value))})" if isinstance(value, list) else str(value)


def tex(value: Value) -> str:
    """Typeset a value as its author spelt it, so that 0.75 stays a decimal."""
    text = re.sub(r"(\d+)/(\d+)", r"\\frac{\1}{\2}", plain(value))
    return re.sub(r"e(-?\d)", r"\\times 10^{\1}", text)


def operand(value: Value) -> str:
    """Typeset a value so that it stays whole beside any operator."""
    bare = isinstance(value, list) or re.fullmatch(r"[\d.]+", str(value))
    return tex(value) if bare else rf"\left({tex(value)}\right)"
