"""A question whose numbers come from lists, and which of their draws are fair to deal."""

import json
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache, partial
from itertools import product
from math import prod
from typing import Any

from tutor_core.language import say
from tutor_kit.questions.own import question_text
from tutor_kit.questions.own.bank_errors import BankError
from tutor_kit.questions.own.formula_working import formula_steps
from tutor_kit.questions.own.formulas import Formula
from tutor_kit.questions.own.number_lists import Choices, pick, plain, with_entries
from tutor_kit.quiz import Numbers, Problem, Question
from tutor_kit.quiz.key import Key, alike
from tutor_kit.quiz.question import Dice
from tutor_kit.quiz.read import read

MAX_CHECKED = 400  # draws of one question that are looked at before it is set
MAX_SURVEYED = 2000  # and those that `tutor questions` reports on
LEAST_FAIR = 0.05  # the share of a question's draws that must be fair


@dataclass(frozen=True, kw_only=True, eq=False)
class OwnQuestion(Question):
    """``formulas`` are those of the key and then of each mistake, if it is a calculation."""

    choices: Choices = field(repr=False)
    formulas: tuple[Formula, ...] = field(default=(), repr=False)

    def fill(self, text: str, numbers: Numbers) -> str:
        return question_text.fill(text, with_entries(numbers))

    def steps(self, key: Key) -> Sequence[Any]:
        return formula_steps(self.formulas[0], self.form, key) if self.formulas else []

    def admits(self, name: str, value: Any) -> bool:
        return value in self.choices[name]

    @property
    def combinations(self) -> int:
        return prod(map(len, self.choices.values()))

    def is_fair(self, numbers: Numbers) -> bool:
        return not self.fault(numbers)

    def fault(self, numbers: Numbers) -> str:
        """Say why these numbers would be unfair, if they would."""
        return _fault(self, json.dumps(numbers))

    def doubt(self, text: str, problem: Problem) -> str:
        """Say why an answer that misses the key may still be what its author meant."""
        if not self.formulas:
            return ""
        if (bare := re.sub("[%％]", "", text)) != text and problem.check(bare).score == 1:
            return say("bank.doubt.percent")
        decimals = self.formulas[0].decimals(problem.key)
        for reading in read(text, self.form) if decimals else ():
            pairs = zip(decimals, reading.typed, strict=True)
            if all(typed and key.stands_for(typed.value) for key, typed in pairs):
                return say("bank.doubt.rounded")
        return ""

    def check_example(self) -> None:
        """Refuse an unfair example, since a table of answers is graded on it."""
        if fault := self.fault(self.example):
            raise example_error(fault, self.example)

    def check_draws(self) -> None:
        """Refuse a question with so few fair draws that a class would share the same numbers."""
        draws = self._draws(MAX_CHECKED)
        fair, faults = [], Counter[str]()
        for numbers in draws:
            if fault := self.fault(numbers):
                faults[fault] += 1
            else:
                fair.append(numbers)
            if len(fair) >= LEAST_FAIR * len(draws) and any(each != self.example for each in fair):
                return
        if faults:
            ((fault, _),) = faults.most_common(1)
            numbers = next(each for each in draws if self.fault(each) == fault)
            facts = {"count": faults.total(), "total": len(draws), "numbers": listing(numbers)}
            raise BankError("draws.few", fault=fault, **facts)

    def survey(self) -> Iterator[str]:
        """Yield a note for each cause of unfair draws, among all of them or else a sample."""
        draws = self._draws(MAX_SURVEYED)
        if len(draws) < self.combinations:
            yield say("bank.draws.sample", id=self.id, total=self.combinations, count=len(draws))
        unfair: dict[str, list[Numbers]] = {}
        for numbers in draws:
            if fault := self.fault(numbers):
                unfair.setdefault(fault, []).append(numbers)
        for fault, found in unfair.items():
            facts = {"count": len(found), "total": len(draws), "numbers": listing(found[0])}
            yield say("bank.draws.unfair", id=self.id, fault=fault, **facts)

    def _draws(self, most: int) -> list[Numbers]:
        """Return every draw, or a sample of this size if there are more."""
        if self.combinations > most:
            dice = Dice(f"{self.id}:survey")
            return [pick(self.choices, dice) for _ in range(most)]
        values = product(*self.choices.values())
        return [dict(zip(self.choices, each, strict=True)) for each in values]


def listing(numbers: Numbers) -> str:
    return ", ".join(f"{name} = {plain(value)}" for name, value in numbers.items())


def example_error(fault: object, example: Numbers) -> BankError:
    return BankError(
        "draws.example" if example else "draws.only", fault=fault, numbers=listing(example)
    )


@lru_cache(maxsize=16384)
def _fault(question: OwnQuestion, drawn: str) -> str:
    if not question.formulas:
        return ""
    numbers = json.loads(drawn)
    try:
        key, *slips = (formula.values(numbers) for formula in question.formulas)
    except BankError as error:
        return str(error)
    for formula, values in zip(question.formulas[1:], slips, strict=True):
        if values == key:
            return say("bank.draws.equal", where=formula.where)
        # Nobody rounds a count, so 4995 and 5000 are far enough apart.
        whole = all(str(value).lstrip("-").isdigit() for value in key + values)
        if not whole and all(map(partial(alike, places=question.form.digits), values, key)):
            return say("bank.draws.close", where=formula.where)
    return ""
