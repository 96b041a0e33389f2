"""A question, the drawing of its numbers, and helpers to define one in Python instead of TOML."""

import json
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from random import Random
from typing import Any, NamedTuple, TypeVar

from tutor_core.language import say
from tutor_kit.quiz.form import Form, Text
from tutor_kit.quiz.key import Key, Mistake, Numbers, Solution

T = TypeVar("T")
MAX_DRAWS = 1000
REMEMBERED = 2048  # solved problems, which take about 10 kB each in every process that grades
MAX_ENTRIES, MAX_NUMBER = 6, 10**6
NO_WORDS = Text("", "")


def page_of(anchor: str) -> str:
    """Return the page of an anchor: ``lda-gibbs`` lies in lda, and ``a-b#c`` in a-b."""
    return anchor.partition("#" if "#" in anchor else "-")[0]


class Calculation(NamedTuple):
    """A function of ``exact`` by its name, and its arguments as JSON data, with "3/4" for ¾."""

    name: str
    arguments: dict[str, Any]


class Dice:
    """Draws made from ``Random.random`` alone, the one method that no Python release changes."""

    def __init__(self, seed: str) -> None:
        self._random = Random(seed).random

    def pick(self, choices: Sequence[T]) -> T:
        return choices[int(self._random() * len(choices))]

    def whole(self, low: int, high: int) -> int:
        """Return a whole number from ``low`` to ``high``, both included."""
        return self.pick(range(low, high + 1))

    def different(self, choices: Sequence[T], size: int) -> list[T]:
        return sorted(choices, key=lambda _: self._random())[:size]


@dataclass(frozen=True, kw_only=True, eq=False)
class Question:
    """One question in both languages.

    In ``prompt``, ``$…$`` is TeX, ``@name`` is one of the numbers and ``@name2`` its second entry.
    The same holds in ``solution``, the words that follow the working.
    ``solve`` takes the numbers as attributes, and ``vary`` draws new ones. A question that belongs
    to no passage of the book has an empty ``anchor``, and then an empty ``page`` and ``link``.
    ``title`` may be empty too. ``shuffle`` lets a paper or a sheet reorder the options.
    """

    id: str
    anchor: str
    title: Text
    prompt: Text = field(repr=False)
    hint: Text = field(repr=False)
    solve: Callable[[Any], Solution] = field(repr=False)
    form: Form = field(default=Form(), repr=False)
    example: Numbers = field(default_factory=dict)
    vary: Callable[[Dice], Numbers] | None = field(default=None, repr=False)
    mistakes: Sequence[Mistake] = field(default=(), repr=False)
    solution: Text = field(default=NO_WORDS, repr=False)
    signed: bool = field(default=False, repr=False)  # may its numbers be negative?
    shuffle: bool = field(default=False, repr=False)

    def name(self, lang: str | None = None) -> str:
        """Return what an instructor knows it by: its title, or else its id."""
        return self.title(lang) or self.id

    @property
    def page(self) -> str:
        return page_of(self.anchor)

    @property
    def link(self) -> str:
        return self.link_for(None)

    def link_for(self, mistake: Mistake | None) -> str:
        """Return the passage to read after a mistake."""
        anchor = (mistake and mistake.anchor) or self.anchor
        return f"{page_of(anchor)}.html#{anchor.rpartition('#')[2]}" if anchor else ""

    @property
    def varies(self) -> bool:
        return self.vary is not None

    def fill(self, text: str, numbers: Numbers) -> str:
        """Put a number in place of each ``@name``, ``@name2`` or ``@name21``. ``@@`` is an @."""

        def typeset(match: re.Match[str]) -> str:
            if not match[1]:
                return "@"
            value = numbers[match[1]]
            for digit in match[2]:
                value = value[int(digit) - 1]
            tex, in_formula = _tex(value), text.count("$", 0, match.start()) % 2
            return tex if in_formula or "\\" not in tex else f"${tex}$"

        return re.sub(r"@@|@([A-Za-z_]+)(\d*)", typeset, text)

    def steps(self, key: Key) -> Sequence[Any]:
        """Return the working for some numbers, in the form that a ``Solution`` has it."""
        return key.steps

    def calculation(self, key: Key) -> Calculation | None:
        """Return the function of ``exact`` that works this out, if there is one."""
        return None

    def is_fair(self, numbers: Numbers) -> bool:
        """With these numbers, can no known mistake pass for the key?"""
        return self.key_for(numbers).tells_mistakes_apart

    def admits(self, name: str, value: Any) -> bool:
        """May this value take the place of the example's number of this name?"""
        return _like(value, self.example[name], self.signed)

    def key_for(self, numbers: Any) -> Key:
        """Solve with numbers that may come from anyone's file. Unfit ones raise ``ValueError``."""
        if not isinstance(numbers, dict) or numbers.keys() != self.example.keys():
            raise ValueError(say("quiz.errors.names", id=self.id, names=list(self.example)))
        for name, model in self.example.items():
            if not self.admits(name, numbers[name]):
                raise ValueError(say("quiz.errors.unlike", id=self.id, name=name, model=model))
        try:
            return _key(self, json.dumps(numbers, sort_keys=True))
        except (ValueError, ZeroDivisionError, IndexError) as error:
            raise ValueError(say("quiz.errors.unfit", id=self.id, why=error)) from error

    def draw(self, seed: int | str) -> Numbers:
        """Return new, fair numbers. The same seed gives the same ones."""
        if self.vary is None:
            return {}
        dice = Dice(f"{self.id}:{seed}")
        for _ in range(MAX_DRAWS):
            numbers = self.vary(dice)
            if self.is_fair(numbers):
                return numbers
        raise ValueError(f"In every draw of {self.id}, a mistake gives the same as the key.")


@lru_cache(maxsize=REMEMBERED)
def _key(question: Question, numbers: str) -> Key:
    return Key(json.loads(numbers), question.solve, question.form, question.mistakes)


def _like(value: Any, model: Any, signed: bool) -> bool:
    """Is a value small, nested as the example's is, and whole where that is an integer?"""
    if isinstance(model, list):
        short = isinstance(value, list | tuple) and 0 < len(value) <= MAX_ENTRIES
        return short and all(_like(entry, model[0], signed) for entry in value)
    if type(value) is int:
        return (-MAX_NUMBER if signed else 0) <= value <= MAX_NUMBER
    spelling = "-?" * signed + r"[0-9]{1,4}(\.[0-9]{1,4}|/[1-9][0-9]{0,3})?"
    fractional = isinstance(model, str) and isinstance(value, str | float)
    return fractional and bool(re.fullmatch(spelling, str(value)))


def _tex(value: Any) -> str:
    """Typeset numbers as the author spelt them, so that 0.75 stays a decimal."""
    if not isinstance(value, list):
        return re.sub(r"(\d+)/(\d+)", r"\\frac{\1}{\2}", str(value))
    if not isinstance(value[0], list):
        return "(" + r",\ ".join(map(_tex, value)) + ")"
    rows = r" \\ ".join(" & ".join(map(_tex, row)) for row in value)
    return rf"\begin{{bmatrix}}{rows}\end{{bmatrix}}"


class Wrong(NamedTuple):
    """A wrong option, with the name of the misreading behind it and the answer to that."""

    name: str
    text: Text
    why: Text


def choice(*, options: Sequence[Text | Wrong], because: Text, **words: Any) -> Question:
    """Define a question with options. The right one is the one that is not marked ``Wrong``."""
    (key,) = (index for index, option in enumerate(options) if isinstance(option, Text))
    texts = tuple(option if isinstance(option, Text) else option.text for option in options)
    mistakes = [
        Mistake(option.name, always(index), option.text, option.why)
        for index, option in enumerate(options)
        if isinstance(option, Wrong)
    ]
    form = Form("choice", options=texts)
    return Question(form=form, mistakes=mistakes, solve=known([key], because), **words)


def yes_no(
    *, answer: bool, why_not: Text, because: Text, yes: str = "", no: str = "", **words: Any
) -> Question:
    """Define a question whose answer is yes or no. The other answer gets ``why_not``.

    ``yes`` and ``no`` are further phrases that mean each, with ``|`` between them.
    """
    mistakes = [Mistake("", always(int(answer)), why_not, why_not)]
    solve = known([int(not answer)], because)
    form = Form("yes_no", echoes=(tuple(re.findall("[^|]+", yes)), tuple(re.findall("[^|]+", no))))
    return Question(form=form, mistakes=mistakes, solve=solve, **words)


def open_question(**words: Any) -> Question:
    """Define a question that has no key, and that an instructor marks."""
    return Question(form=Form("open"), solve=known([]), **words)


def known(key: Sequence[Any], *reasons: Text) -> Callable[[Any], Solution]:
    """Return the ``solve`` of a key that is known already, with no working but these reasons."""
    return lambda _: Solution(key, [(reason,) for reason in reasons])


def always(index: int) -> Callable[[Any], list[int]]:
    """Return the rule of a mistake that is to choose this option."""
    return lambda _: [index]
