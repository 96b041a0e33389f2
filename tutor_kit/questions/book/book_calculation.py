"""One of the book's calculations: a table with an ``example``, and perhaps a class beside it.

The draws, the key and each mistake come from the table if it has them, and else from the class.
"""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import partial
from itertools import product
from typing import Any

from tutor_core.exact.steps import Step, worked
from tutor_core.language import LANGUAGES
from tutor_kit.questions.book.mathematics import Mathematics, Values, require
from tutor_kit.questions.own.bank_errors import BankError, check_keys
from tutor_kit.questions.own.formula_working import formula_steps
from tutor_kit.questions.own.formulas import Formula
from tutor_kit.questions.own.number_lists import choices_from, pick, with_entries
from tutor_kit.questions.own.question_kinds import KEYS, MISTAKE_KEYS, QuestionTable, check_names
from tutor_kit.questions.own.question_text import text_from
from tutor_kit.quiz.form import Form, Part, Text
from tutor_kit.quiz.key import Key, Mistake, Solution
from tutor_kit.quiz.question import Calculation, Question

BOOK_KEYS = ("example", "signed", "any_size", "form", "working", "mistakes_of")
FORM_KEYS = ("kind", "sizes", "follows", "least", "optional", "names")
FORMULAS = ("answer", "or_answer")  # the keys for two ways to make one mistake


@dataclass(frozen=True, kw_only=True, eq=False)
class BookCalculation(Question):
    """``formula`` is the key's, if it has one. ``working`` has the labels of lines, by name."""

    mathematics: type[Mathematics] = field(repr=False)
    formula: Formula | None = field(repr=False)
    working: Mapping[str, Text] = field(repr=False)

    def steps(self, key: Key) -> Sequence[Any]:
        def labelled(name: str, *formulas: str) -> tuple[Any, ...]:
            words = (self.fill(self.working[name](lang), key.numbers) for lang in LANGUAGES)
            return Text(*words), *formulas

        if self.formula and self.form.kind != "shapes":  # a shape is explained in words
            return formula_steps(self.formula, self.form, key)
        return [line if isinstance(line, Step) else labelled(*line) for line in key.steps]

    def calculation(self, key: Key) -> Calculation | None:
        if (call := self.mathematics(**vars(key.given)).calculation()) is None:
            return None
        arguments = json.loads(json.dumps(call.keywords, default=_as_json))
        return Calculation(call.func.__name__, arguments)


def _as_json(number: Fraction) -> int | str:
    return int(number) if number.denominator == 1 else str(number)


def calculation_from(
    table: Any, neighbours: list[Any], page: str, classes: Mapping[str, type[Mathematics]]
) -> Question:
    """Return the question of a table. ``neighbours`` and ``classes`` are all those of its page."""
    mathematics = classes.get(table.get("id")) or classes.get(table.get("mistakes_of"), Mathematics)
    needed = ["id", "prompt"] + (["answer"] if mathematics is Mathematics else [])
    check_keys(table, (*KEYS, "numbers", "answer", *BOOK_KEYS), needed, "[[question]]")
    words = QuestionTable(_with_shared_mistakes(table, neighbours), table["example"], page)
    form = _form(words)
    formula = Formula.of(table["answer"], words.names, "answer") if "answer" in table else None
    working = {
        name: text_from(label, f"working.{name}", words.names, varies=True)
        for name, label in table.get("working", {}).items()
    }
    any_size = words.flag("any_size")
    vary = None if mathematics.draw is Mathematics.draw else mathematics().draw
    if "numbers" in table:
        vary = partial(pick, choices_from(table["numbers"]))

    def solve(given: Any) -> Solution:
        require(any_size or with_entries(vars(given)).keys() == words.names.keys())
        if formula:
            return Solution(formula.values(vars(given)), [])
        right = mathematics(**vars(given))
        solved: Any = worked(right.solve).steps()  # type: ignore[arg-type]
        in_steps = form.kind == "steps" and right.steps
        return Solution(right.every_step() if in_steps else solved.value, solved.lines)

    return BookCalculation(
        **words.fields(),
        form=form,
        signed=words.flag("signed"),
        vary=vary,
        solve=solve,
        mistakes=_mistakes(words, form, mathematics),
        mathematics=mathematics,
        formula=formula,
        working=working,
    )


def _with_shared_mistakes(table: Any, neighbours: list[Any]) -> Any:
    """Add the mistakes of the question named by ``mistakes_of``. This one's own keys prevail."""
    if "mistakes_of" not in table:
        return table
    source = next((each for each in neighbours if each.get("id") == table["mistakes_of"]), None)
    if source is None:
        raise BankError("page.source", id=table["mistakes_of"])
    shared = {mistake.get("name"): mistake for mistake in source.get("mistakes", [])}
    own = [shared.pop(each.get("name"), {}) | each for each in table.get("mistakes", [])]
    return table | {"mistakes": own + [{"anchor": source["anchor"]} | m for m in shared.values()]}


def _form(words: QuestionTable) -> Form:
    check_keys(given := words.table.get("form", {}), FORM_KEYS, (), "form")
    settings = dict(given)
    sizes = settings.pop("sizes", [1] * len(words.table.get("labels", [""])))
    follows = map(tuple, settings.pop("follows", [()] * len(sizes)))
    parts = zip(words.labels(len(sizes)), sizes, follows, strict=True)
    return Form(parts=tuple(Part(*part) for part in parts), digits=words.digits(), **settings)


def _mistakes(words: QuestionTable, form: Form, mathematics: type[Mathematics]) -> list[Mistake]:
    """Return each mistake once for every way to make it and every step that it may spoil."""
    stepwise = form.kind == "steps"
    every_step = range(len(mathematics.steps) if stepwise else 0)
    needed = ["name", "message"] + (["step"] if stepwise and not every_step else [])
    names = with_entries(words.example | {"key": [0] * form.counts[-1]})
    named, mistakes = [], []
    for where, table in words.mistakes.items():
        check_keys(table, (*MISTAKE_KEYS, *FORMULAS, "step", "every_draw"), needed, where)
        named.append(mistake := words.mistake(where, None))
        stated = table.get("step", 0) - 1 if stepwise else 0
        formulas = [Formula.of(table[k], names, f"{where}.{k}") for k in FORMULAS if k in table]
        ways = [formula.mistaken for formula in formulas] or _methods(mathematics, mistake.name)
        for step, way in product(every_step or [stated], ways):
            rule = partial(_slip, mathematics, way, step if stepwise else -1, step != stated)
            every_draw = step == stated and table.get("every_draw", True)
            mistakes.append(replace(mistake, rule=rule, step=step, every_draw=every_draw))
    check_names(named)
    return mistakes


def _methods(mathematics: type[Mathematics], name: str) -> list[Callable[[Any], Any]]:
    if not hasattr(mathematics, name):
        raise BankError("page.rule", name=name, where=mathematics.__name__)
    methods = (getattr(mathematics, each, None) for each in (name, f"{name}_2"))
    return [method for method in methods if method]


def _slip(
    mathematics: type[Mathematics], method: Callable[[Any], Any], step: int, new: bool, given: Any
) -> Values | None:
    """Return what a mistake gives at one step; if ``new``, only where it is not carried forward.

    One that puts another quantity in the place of a step may also be made in the last step alone.
    """
    right = mathematics(**vars(given))
    if not isinstance(wrong := method(right), Mathematics):
        return wrong
    values = getattr(wrong, name := wrong.steps[step])
    if not new or (name == wrong.steps[-1] and wrong.replaces_a_step):
        return values
    carried = right.but(**{each: getattr(wrong, each) for each in wrong.steps[:step]})
    return values if values != getattr(carried, name) else None
