"""An author's formula, parsed by the grammar that reads answers and never run as code."""

import operator
import re
import unicodedata
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from itertools import chain, pairwise
from typing import Any

from tutor_core.language import lookup, say
from tutor_kit.questions.own.bank_errors import BankError, suggest
from tutor_kit.questions.own.number_lists import NAME, with_entries
from tutor_kit.quiz.arithmetic import Number, parse
from tutor_kit.quiz.surd import Surd, Unreadable

MAX_FORMULA = 1000
_LITERAL = r"(?:[0-9]+(?:\.[0-9]+)?|\.[0-9]+)(?:e[-+]?[0-9]{1,2})?"
_ROUNDED = re.compile(r"0*\.0*[1-9][0-9]+|[1-9][0-9]*\.[0-9]+")  # two significant digits or more
_SYNONYMS = {"**": "^", "sqrt": "√", "×": "*", "·": "*", "÷": "/", "−": "-", "[": "(", "]": ")"}
_SIGNS = frozenset("+-*/^√(),%")
_UNARY: dict[str, Callable[[Any], Surd]] = {
    "neg": operator.neg,
    "root": Surd.root,
    "percent": lambda value: value / 100,
}


@dataclass(frozen=True, eq=False)
class Formula:
    """A formula, parsed once. ``where`` is its place in the file.

    Each number in the ``tree`` is an index into ``operands``, the names and literals as written.
    """

    where: str
    tree: Any
    operands: tuple[str, ...]

    @classmethod
    def of(cls, written: Any, names: Collection[str], where: str) -> "Formula":
        """Read a formula, or a list with one for each number of an answer."""
        text = ", ".join(map(str, written)) if isinstance(written, list) else str(written)
        if len(text) > MAX_FORMULA:
            raise BankError("formula.long", where=where, limit=MAX_FORMULA)
        if isinstance(written, str) and (comma := re.search(r"(?<![\w.])\d+,\d+", text)):
            raise BankError("formula.comma", where=where, text=comma[0])
        text = unicodedata.normalize("NFKC", text.replace("²", "^2").replace("³", "^3"))
        found = re.findall(rf"{_LITERAL}|@?{NAME}|\*\*|\S", text)
        tokens = [_SYNONYMS.get(token, token.removeprefix("@") or "@") for token in found]
        for token, following in pairwise((*tokens, "")):
            _check(token, following, names, where)
        operands = tuple(dict.fromkeys(token for token in tokens if token not in _SIGNS))
        with _explained(where):
            tree = parse("".join(t if t in _SIGNS else str(operands.index(t)) for t in tokens))
        return cls(where, tree, operands)

    def values(self, numbers: Mapping[str, Any]) -> list[Surd]:
        """Work it out exactly."""
        given = map(with_entries(numbers).get, self.operands, self.operands)
        with _explained(self.where):
            leaves = [[*map(_exact, each if isinstance(each, list) else [each])] for each in given]
            return _value(leaves, self.tree)

    def mistaken(self, given: Any) -> list[Surd] | None:
        """Serve as the ``rule`` of a mistake, which cannot happen where the formula fails."""
        with suppress(BankError):
            return self.values(vars(given))
        return None

    def decimals(self, values: list[Surd]) -> list[Number]:
        """Return its ``values`` with their places, if any is written in it as a rounded one is."""
        written = [each for each in self.operands if _ROUNDED.fullmatch(each)]
        places = {Fraction(each): len(each.partition(".")[2]) for each in written}
        numbers = [Number(value, places.get(abs(value.approximate()))) for value in values]
        return numbers if any(number.places for number in numbers) else []


@contextmanager
def _explained(where: str) -> Iterator[None]:
    try:
        yield
    except Unreadable as error:
        why = lookup("bank.formula.why").get(error.reason)
        why = why or say(f"quiz.unreadable.{error.reason}", **error.values)
        raise BankError("formula.fails", where=where, why=why) from None


def _check(token: str, following: str, names: Collection[str], where: str) -> None:
    if re.fullmatch(NAME, token) and token not in names:
        if following == "(":
            raise BankError("formula.function", where=where, name=token)
        if not names:
            raise BankError("formula.words", where=where, name=token)
        raise BankError("formula.name", where=where, name=token, advice=suggest(token, names))
    if not (token in _SIGNS or token in names or re.fullmatch(_LITERAL, token)):
        raise BankError("formula.symbol", where=where, symbol=token)
    # Is 1/2a a half of a? Nothing is assumed.
    ends = token in (")", "%") or token not in _SIGNS
    begins = following in ("(", "√") or following in names or re.fullmatch(_LITERAL, following)
    if ends and begins:
        raise BankError("formula.product", where=where, left=token, right=following)


def _exact(number: Any) -> Surd:
    return Surd.of(Fraction(number) if isinstance(number, str) else number)


def _value(leaves: Sequence[list[Surd]], node: Any) -> list[Surd]:
    """Work on vectors entry by entry. A lone number goes with every entry."""
    if node.data == "number":
        return leaves[int(node.children[0])]
    operands = [*map(partial(_value, leaves), node.children)]
    if node.data in ("items", "item"):
        return [*chain(*operands)]
    if node.data in _UNARY:
        return [*map(_UNARY[node.data], operands[0])]
    left, right = operands
    size = max(len(left), len(right))
    if not {len(left), len(right)} <= {1, size}:
        raise Unreadable("lengths")
    operation = getattr(operator, node.data)
    return [*map(operation, left * (size // len(left)), right * (size // len(right)))]
