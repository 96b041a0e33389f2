"""Compare the numbers typed with the key and the known mistakes. ``mark.js`` does the same."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Literal

from tutor_core.language import COMMA, SPACE, language, lookup, say
from tutor_kit.quiz.closeness import (
    FULL,
    carried,
    fit,
    fit_all,
    is_near,
    is_parallel,
    lacks_percent,
)
from tutor_kit.quiz.form import Form, Part
from tutor_kit.quiz.key import Key, Mistake, Slip
from tutor_kit.quiz.question import Question
from tutor_kit.quiz.read import Reading, Typed, guesses, read, read_as, unread_steps, why
from tutor_kit.quiz.surd import Surd, Unreadable

PARALLEL = 0.25  # how well a direction fits a mistake's when only its length differs
ROUNDED = "rounded"
# What can be said of a part, in the order in which it is said. The words are in ``quiz.remarks``.
REMARKS = ("or_near", "check", "near", "percent", ROUNDED, "carried", "unfounded", "missing")


@dataclass(frozen=True)
class Verdict:
    """What became of an answer.

    ``mistakes`` names every mistake that gives this answer, and ``mistake`` is the first of them.
    ``link`` is the passage to read again, relative to an edition of the book.
    """

    status: Literal["correct", "partial", "wrong", "blank", "unreadable", "open"]
    score: float
    mistake: str | None
    read_as: str
    message: str
    link: str
    mistakes: tuple[str, ...] = ()
    doubt: str = ""  # why an instructor should look at an answer that could be read


@dataclass
class _Marks:
    """A reading's score, the mistakes recognised, and the parts that each remark is about."""

    reading: Reading
    score: float = 0
    found: list[Mistake] = field(default_factory=list)
    remarks: dict[str, list[Part]] = field(default_factory=dict)

    def remark(self, name: str, part: Part) -> None:
        self.remarks.setdefault(name, []).append(part)


def judge(text: str, question: Question, key: Key, lang: str | None) -> Verdict:
    """Read an answer, mark the reading that does it most credit, and put the marks into words."""
    form, space = question.form, SPACE[language(lang)]

    def unmarked(status: Any, message: str, doubt: str = "") -> Verdict:
        return Verdict(status, 0.0, None, "", message, question.link, doubt=doubt)

    try:
        readings = read(text, form)
    except Unreadable as error:
        return unmarked("unreadable", why(error, lang))
    if not readings:
        return unmarked("blank", lookup("quiz.status.blank", lang))
    if form.kind == "open":
        return unmarked("open", lookup("quiz.status.open", lang), lookup("quiz.doubts.open", lang))

    marked = [_mark(reading, form, key) for reading in readings]
    best = max(marked, key=lambda each: (each.score, bool(each.found)))
    if best.reading.unread and not (best.score or best.found):
        return unmarked("unreadable", space.join(unread_steps(best.reading, form, lang)))
    explained = best.score == 1 or best.found or best.reading.unread
    if not explained and any(_is_right(guess, form, key) for guess in guesses(text, form)):
        return unmarked("unreadable", lookup("quiz.unreadable.which", lang))

    status: Any = "correct" if best.score == 1 else "partial" if best.score else "wrong"
    names = [mistake.name for mistake in best.found if mistake.name]
    if ROUNDED in best.remarks:
        names.append(ROUNDED)
    doubt = _doubt(best, likeliest=marked[0])
    return Verdict(
        status=status,
        score=float(best.score),
        mistake=next(iter(names), None),
        read_as=read_as(best.reading.typed, form, lang),
        message=space.join([lookup(f"quiz.status.{status}", lang), *_sentences(best, form, lang)]),
        link=question.link_for(best.found[0] if best.found else None),
        mistakes=tuple(names),
        doubt=doubt and lookup(f"quiz.doubts.{doubt}", lang),
    )


def _mark(reading: Reading, form: Form, key: Key) -> _Marks:
    marks = _Marks(reading)
    mark_parts = _mark_steps if form.kind == "steps" else _mark_parts
    credits = mark_parts(marks, form, key)
    shares = len(credits) + len(marks.remarks.get("missing", ())) + len(reading.unread)
    marks.score = sum(credits.values()) / shares
    earning = [key.values[form.spans[index]] for index, credit in credits.items() if credit]
    if marks.score < 1 and not any(value.terms for values in earning for value in values):
        marks.score = 0  # a zero is too easily right by chance to earn anything alone
    if form.kind != "steps" and (worst := min(credits.values())) < FULL:
        return _mark_as_a_whole(marks, form, key, worst)
    return marks


def _answered(marks: _Marks, form: Form, key: Key) -> Iterator[tuple[int, list[Any], list[Surd]]]:
    """Yield each answered part's index, numbers and key, and remark on the parts left out."""
    for index, span in enumerate(form.spans):
        given = marks.reading.typed[span]
        if given and given[0] is not None:
            yield index, given, key.values[span]
        elif not (form.optional and index) and index not in marks.reading.unread:
            marks.remark("missing", form.parts[index])


def _mark_parts(marks: _Marks, form: Form, key: Key) -> dict[int, float]:
    """Return the credit of each answered part, by its index."""
    credits: dict[int, float] = {}
    for index, given, values in _answered(marks, form, key):
        credit = fit_all(given, values, form)
        if form.optional and credits and (credit or fit_all(given, values, form, is_near)):
            credit = next(iter(credits.values())) or credit  # an extra need only be close
        if credit < FULL:
            marks.remark(ROUNDED if credit else _symptom(given, values, form), form.parts[index])
        credits[index] = credit
    return credits


def _mark_as_a_whole(marks: _Marks, form: Form, key: Key, worst: float) -> _Marks:
    """Replace the parts' marks if all the numbers together are a known mistake, or mere filling."""
    reading, remarks = marks.reading, marks.remarks
    if None not in reading.typed and (found := _diagnose(reading.typed, key.slips, form, worst)):
        score = 0 if "missing" in remarks else min(mistake.credit for mistake in found)
        close = [*remarks.get("near", ()), *remarks.get(ROUNDED, ())]
        far = "check" in remarks or "percent" in remarks
        return _Marks(reading, score, found, {"or_near": close} if close and not far else {})
    return _Marks(reading) if _is_filler(reading.typed) else marks


def _mark_steps(marks: _Marks, form: Form, key: Key) -> dict[int, float]:
    """Return the credit of each answered step. One that follows from an earlier slip earns it."""
    credits: dict[int, float] = {}
    founded = False  # is any number so far right, or a known mistake?
    for index, given, values in _answered(marks, form, key):
        part, credit, named = form.parts[index], fit_all(given, values, form), []
        if credit < FULL:
            symptom = "near" if credit else _symptom(given, values, form)
            followed = carried(part, given, marks.reading.typed, form)
            unfounded = followed > credit and not founded
            if followed > credit and founded:
                credit = followed
                marks.remark("carried", part)
            slips = [slip for slip in key.slips if slip.mistake.step == index]
            if named := _diagnose(given, slips, form, credit):
                credit = 0
                if not {each.name for each in named} & {each.name for each in marks.found}:
                    marks.found += named  # one mistake may spoil several steps
                if symptom == "near":
                    marks.remark("or_near", part)
            elif credit < FULL:
                marks.remark(ROUNDED if credit else "unfounded" if unfounded else symptom, part)
        right = any(fit(number, value, form) for number, value in zip(given, values, strict=True))
        founded = founded or right or bool(named)
        credits[index] = credit
    return credits


def _symptom(given: list[Any], values: list[Surd], form: Form) -> str:
    """Return the remark on numbers that earn nothing."""
    if fit_all(given, values, form, is_near):
        return "near"
    return "percent" if fit_all(given, values, form, lacks_percent) else "check"


def _diagnose(typed: list[Any], slips: list[Slip], form: Form, above: float) -> list[Mistake]:
    """Return the mistakes that fit best, provided that they fit better than the key does."""
    fits = [
        fit_all(typed, slip.values, form)
        or PARALLEL * (form.kind == "direction" and is_parallel(typed, slip.values))
        for slip in slips
    ]
    best = max(fits, default=0)
    found = [slip.mistake for slip, each in zip(slips, fits, strict=True) if above < each == best]
    return list({mistake.name: mistake for mistake in found}.values())


def _is_filler(typed: Typed) -> bool:
    """Is this one number three times or more? It may match a part by chance."""
    first, *rest = (number and number.value for number in typed)
    return len(rest) > 1 and all(value == first for value in rest)


def _is_right(text: str, form: Form, key: Key) -> bool:
    with suppress(Unreadable):
        return any(_mark(reading, form, key).score == 1 for reading in read(text, form))
    return False


def _doubt(best: _Marks, likeliest: _Marks) -> str:
    """Name the entry of ``quiz.doubts`` that says why an instructor should look, if any does."""
    if "unfounded" in best.remarks:
        return "unfounded"
    if best.reading.unread:
        return "unread"
    return "reading" if best.score > likeliest.score else ""


def _sentences(marks: _Marks, form: Form, lang: str | None) -> list[str]:
    """Explain each mistake, and make each remark."""
    words, found = lookup("quiz.remarks", lang), marks.found
    rivals = [i > 0 and found[i - 1].step == mistake.step for i, mistake in enumerate(found)]
    sentences = [words["several"]] if any(rivals) else []
    for mistake, rival in zip(found, rivals, strict=True):
        sentences.append((words["or"] if rival else "") + mistake.message(lang))
    for remark in REMARKS:
        needless = remark == "check" and not marks.score and form.kind != "steps"
        if remark in marks.remarks and marks.score < 1 and not needless:
            sentences.append(_remark(remark, marks.remarks[remark], form, lang))
    sentences += unread_steps(marks.reading, form, lang)
    return sentences or ([] if marks.score else [words["unknown"]])


def _remark(name: str, parts: list[Part], form: Form, lang: str | None) -> str:
    labels = COMMA[language(lang)].join(part.label(lang) for part in parts)
    several = len(form.parts) > 1 and not form.optional
    about = say("quiz.remarks.about", lang, parts=labels) if several else ""
    if name == ROUNDED and form.digits is not None:
        name = "decimals"
    return say(f"quiz.remarks.{name}", lang, parts=labels, about=about, digits=form.digits)
