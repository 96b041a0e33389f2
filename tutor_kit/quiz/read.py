"""Read a typed answer whole, or say why it cannot be read. ``static/read.js`` does the same."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from tutor_core.language import SPACE, language, lookup, say
from tutor_kit.quiz.arithmetic import Number, evaluate
from tutor_kit.quiz.form import Form
from tutor_kit.quiz.notation import NOTATION, holds, pattern, rewrite, rewritings, symbols, tidy
from tutor_kit.quiz.read_choice import option, yes_or_no
from tutor_kit.quiz.surd import Surd, Unreadable

Typed = list[Number | None]


class Reading(NamedTuple):
    """One way to read an answer. An option is its index, and a part left out has None.

    ``unread`` has the steps that could not be read, by index.
    """

    typed: Typed
    unread: Mapping[int, Unreadable] = {}


def reader_settings(lang: str | None = None) -> dict[str, Any]:
    """Return the JSON data that ``TutorRead(settings)`` needs: the notation and its messages."""
    names = ("unreadable", "yes_no", "read_as", "status", "unread")
    words = {name: lookup(f"quiz.{name}", lang) for name in names}
    return {"notation": NOTATION, "space": SPACE[language(lang)], **words}


def read(text: str, form: Form) -> list[Reading]:
    """Return each reading, the likeliest first and none for a blank, or raise ``Unreadable``."""
    text = _short(text, form)
    if form.kind == "open":
        return [Reading([])] if holds(text, "visible") else []
    return _read(text, form)


def _short(text: str, form: Form) -> str:
    if len(text) > form.max_length:
        raise Unreadable("length", limit=form.max_length)
    return text


@lru_cache(maxsize=8192)
def _read(text: str, form: Form) -> list[Reading]:
    text = _short(tidy(text, form.kind), form)  # normalising can make it longer
    if not text:
        return []
    if form.kind == "choice":
        return [Reading([Number(Surd.of(option(text, form)))])]
    if form.kind == "yes_no":
        return [Reading([Number(Surd.of(yes_or_no(text, form)))])]
    if holds(text, "date"):
        raise Unreadable("date")
    if form.kind == "steps":
        return _steps(text, form)
    sizes = [part.size for part in form.parts]
    return [*map(Reading, _numbers(text, form, form.counts, sizes))]


def _steps(text: str, form: Form) -> list[Reading]:
    """Read each step by itself or, where semicolons do not part them, all the numbers in a row."""
    steps = [
        pattern(NOTATION["step_number"].replace("N", str(i))).sub("", step.strip(" "))
        for i, step in enumerate(text.split(";")[: len(form.parts) + 1], 1)
    ]
    if len(steps) > len(form.parts):
        return [*map(Reading, _numbers(text, form, form.counts, []))]
    if len(steps) == 1:
        try:
            return [*map(Reading, _numbers(steps[0], form, form.counts, []))]
        except Unreadable as error:
            if error.values.get("found") not in range(form.parts[0].size):
                raise
    ways: list[list[Typed]] = []
    unread = {}
    for index, (step, part) in enumerate(zip(steps, form.parts, strict=False)):
        ways.append([[None] * part.size])
        try:
            if step:
                ways[-1] = _numbers(step, form, [part.size], [1] * part.size)
        except Unreadable as error:
            unread[index] = error.with_traceback(None)
    return [
        Reading([n for way in ways for n in way[i % len(way)]], unread)
        for i in range(max(map(len, ways)))
    ]


def _numbers(text: str, form: Form, counts: list[int], sizes: list[int]) -> list[Typed]:
    """Return the readings that have a right count of numbers, as of 1,000 or 12/13 (0.923)."""
    found, errors = [], {}
    for spelling in dict.fromkeys(rewrite(text, way, form.kind) for way in NOTATION["readings"]):
        try:
            numbers = evaluate(symbols(spelling, form.kind, form.label_words), form.names, sizes)
            count = sum(map(bool, numbers)) if form.kind == "steps" else len(numbers)
            if count not in counts:
                raise Unreadable("count", found=count, count=counts[-1])
            found.append(numbers)
        except Unreadable as error:
            errors[spelling] = error
    if not found:
        raise errors[text]
    return found


def guesses(text: str, form: Form) -> list[str]:
    """Return what else a readable answer might mean, but too doubtfully to be marked on."""
    return rewritings(tidy(text, form.kind), "guesses", form.kind)


def why(error: Unreadable, lang: str | None = None) -> str:
    """Tell the student why a text could not be read."""
    return say(f"quiz.unreadable.{error.reason}", lang, **error.values)


def unread_steps(reading: Reading, form: Form, lang: str | None = None) -> list[str]:
    """Name each step that could not be read, and say why."""
    return [
        say(
            "quiz.unread",
            lang,
            step=index + 1,
            part=form.parts[index].label(lang),
            why=why(error, lang),
        )
        for index, error in reading.unread.items()
    ]


def read_as(typed: Typed, form: Form, lang: str | None = None) -> str:
    """Show how an answer was read. A lone decimal is also shown as a fraction, if a simple one."""
    text = form.write(typed, lang)
    if len(typed) == 1 and typed[0] and "." in text:
        value = typed[0].value.approximate()
        return f"{text} = {value}" if 1 < value.denominator <= 20 else text
    return text
