"""The working of a key that is a formula: the formula, then its numbers, then its result."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from typing import Any

from tutor_kit.questions.own.formulas import Formula
from tutor_kit.questions.own.number_lists import Value, operand, with_entries
from tutor_kit.questions.own.question_text import both
from tutor_kit.quiz.form import Form
from tutor_kit.quiz.key import Key
from tutor_kit.quiz.surd import Surd

_GREEK = "alpha beta gamma delta epsilon eta theta lambda mu nu pi rho sigma tau phi psi omega"
# Each operation as TeX, and which of its operands it encloses so that they need no brackets.
_TEX = {
    "add": ("%s + %s", ()),
    "sub": ("%s - %s", ()),
    "mul": (r"%s \times %s", ()),
    "truediv": (r"\frac{%s}{%s}", (0, 1)),
    "pow": ("{%s}^{%s}", (1,)),
    "neg": ("{-%s}", ()),
    "root": (r"\sqrt{%s}", (0,)),
    "percent": (r"%s\%%", ()),
}


def formula_steps(formula: Formula, form: Form, key: Key) -> list[tuple[Any, ...]]:
    """Return a labelled line for each part that has a formula of its own, or else one for all."""
    numbers, pieces = with_entries(key.numbers), formula.tree.children
    if len(pieces) == len(form.parts) == len(key.values) > 1:
        lines = [
            (part.label, *sides(replace(formula, tree=piece), numbers, [value]))
            for part, piece, value in zip(form.parts, pieces, key.values, strict=True)
        ]
    else:
        lines = [(both("working"), *sides(formula, numbers, key.values))]
    return [line for line in lines if line[2:]]  # a bare number needs no working


def sides(formula: Formula, numbers: Mapping[str, Value], result: list[Surd]) -> list[str]:
    """Return as TeX the formula, then the same with its numbers, and then its result."""
    names = [_symbol(each) if each in numbers else operand(each) for each in formula.operands]
    values = [operand(numbers.get(each, each)) for each in formula.operands]
    written = [_tex(leaves, formula.tree, enclosed=True) for leaves in (names, values)]
    first, *rest = dict.fromkeys([*written, _result(result)])
    return [first, *(f"{{}}= {side}" for side in rest)]


def _tex(leaves: Sequence[str], node: Any, enclosed: bool = False) -> str:
    if node.data == "number":
        return leaves[int(node.children[0])]
    if node.data == "item":
        return _tex(leaves, node.children[0])
    if node.data == "items":
        inside = r",\ ".join(map(partial(_tex, leaves), node.children))
        return inside if enclosed and not node.children[1:] else rf"\left({inside}\right)"
    pattern, encloses = _TEX[node.data]
    operands = []
    for place, child in enumerate(node.children):  # a comprehension would double the recursion
        operands.append(_tex(leaves, child, place in encloses))
    return pattern % tuple(operands)


@lru_cache(maxsize=1024)
def _symbol(name: str) -> str:
    """Typeset a name: ``alpha`` as α, and ``n1`` and ``n_dk`` with a subscript."""
    stem, *rest = re.split(r"_|(?=\d)", name, maxsplit=1)
    letter = f"\\{stem}" if stem in _GREEK.split() else rf"\mathit{{{stem}}}"
    return rf"{{{letter}_{{{rest[0].replace('_', ',')}}}}}" if rest else letter


def _result(values: list[Surd]) -> str:
    text = re.sub(r"√(\d+)", r"\\sqrt{\1}", r",\ ".join(map(str, values)))
    text = re.sub(r"([\d\\][^-+/, ]*)/(\d+)", r"\\frac{\1}{\2}", text)
    return rf"\left({text}\right)" if values[1:] else text
