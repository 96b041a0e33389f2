"""One ``[[question]]`` table as a question: a calculation, a choice, yes or no, or open."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import partial
from typing import Any

from tutor_core.language import LANGUAGES
from tutor_kit.questions.own.bank_errors import BankError, check_keys, items
from tutor_kit.questions.own.formulas import Formula
from tutor_kit.questions.own.number_lists import MAX_ENTRIES, choices_from, pick, with_entries
from tutor_kit.questions.own.own_question import OwnQuestion, example_error
from tutor_kit.questions.own.question_text import both, names_in, text_from
from tutor_kit.quiz import Numbers
from tutor_kit.quiz.form import LETTERS, Form, Part, Text
from tutor_kit.quiz.key import Mistake, Solution
from tutor_kit.quiz.question import NO_WORDS, always, known

KEYS = ("id", "anchor", "title", "prompt", "hint", "solution", "labels", "digits", "mistakes")
MISTAKE_KEYS = ("message", "name", "label", "credit", "anchor")
MAX_MISTAKES = MAX_ECHOES = 20
MAX_DIGITS = 9
YES_NO = (("true", "yes", "是", "对", "正确"), ("false", "no", "否", "错", "错误"))
# Keys that have a meaning for one kind of answer only.
ONLY_FOR = {"labels": "numbers", "digits": "numbers", "echoes": "yes_no", "shuffle": "choice"}
_ID = re.compile(r"[^\W\d_][\w-]{0,39}")
_ANCHOR = re.compile(r"([a-z][a-z0-9-]{0,60}#)?[a-z][a-z0-9-]{0,80}")


def question_from(table: Any, page: str = "") -> OwnQuestion:
    """Return the question of a table, or raise ``BankError``. Nothing in it is run as code."""
    keys = (*KEYS, "numbers", "answer", "options", "shuffle", "echoes")
    check_keys(table, keys, ["id", "prompt"], "[[question]]")
    choices = choices_from(table.get("numbers", {}))
    words = QuestionTable(table, {name: values[0] for name, values in choices.items()}, page)
    for where, mistake in words.mistakes.items():
        check_keys(mistake, ("answer", *MISTAKE_KEYS), ("answer", "message"), where)
    answer = table.get("answer")
    if answer is None:
        kind = _open(words)
    elif "options" in table:
        kind = _choice(words)
    elif _yes_or_no(answer) is not None and str(answer) not in words.names:
        kind = _yes_no(words)
    else:
        kind = _calculation(words)
    for key, only in ONLY_FOR.items():
        if key in table and kind["form"].kind != only:
            raise BankError(f"only_for.{only}", key=key)
    check_names(kind.get("mistakes", []))
    varying = {name: values[0] for name, values in choices.items() if values[1:]}
    vary = partial(pick, choices) if varying else None
    question = OwnQuestion(**words.fields(), **kind, choices=choices, vary=vary)
    _check_shown(question, varying)
    return question


class QuestionTable:
    """Reads what every kind of question has. ``page`` is the book's page that it is on, if any."""

    def __init__(self, table: dict[str, Any], example: Numbers, page: str) -> None:
        self.table, self.example, self.page = table, example, page
        self.names = with_entries(example)
        listed = enumerate(items(table.get("mistakes", []), "mistakes", MAX_MISTAKES), 1)
        self.mistakes = {f"mistakes[{index}]": mistake for index, mistake in listed}

    def fields(self) -> dict[str, Any]:
        """Return the fields of a ``Question`` that do not depend on its kind."""
        title = self._optional("title")
        if "$" in title.zh + title.en:
            raise BankError("text.title")
        return {
            "id": _name(self.table["id"], "id"),
            "anchor": self._anchor(self.table, "anchor"),
            "title": title,
            "prompt": text_from(self.table["prompt"], "prompt", self.names, varies=True),
            "hint": self._optional("hint"),
            "solution": self._optional("solution", varies=True),
            "example": self.example,
        }

    def flag(self, key: str) -> bool:
        if not isinstance(value := self.table.get(key, False), bool):
            raise BankError("keys.flag", key=key)
        return value

    def digits(self) -> int | None:
        """Return the number of decimal places that the author asks for, if any."""
        digits = self.table.get("digits")
        if digits is not None and (type(digits) is not int or not 0 <= digits <= MAX_DIGITS):
            raise BankError("answer.digits", limit=MAX_DIGITS)
        return digits

    def texts(self, key: str, least: int, most: int) -> list[Text]:
        listed = enumerate(items(self.table[key], key, most, least), 1)
        return [text_from(written, f"{key}[{index}]", self.names) for index, written in listed]

    def labels(self, count: int) -> list[Text]:
        """Return a name for each part of the answer."""
        if "labels" in self.table:
            return self.texts("labels", count, count)
        entries = [both("entry", n=n) for n in range(1, count + 1)]
        return entries if count > 1 else [Form().parts[0].label]

    def mistake(self, where: str, rule: Any, label: Text | None = None) -> Mistake:
        """Return the mistake at this place in the file. ``label`` serves if it gives none."""
        table = self.mistakes[where]
        message = text_from(table["message"], f"{where}.message", self.names)
        if "label" in table:
            label = text_from(table["label"], f"{where}.label", self.names)
        name = table.get("name", f"mistake_{[*self.mistakes].index(where) + 1}")
        return Mistake(
            "" if name == "" else _name(name, f"{where}.name"),
            rule,
            label or message,
            message,
            credit=_credit(table.get("credit", 0), f"{where}.credit"),
            anchor=self._anchor(table, f"{where}.anchor"),
        )

    def _optional(self, key: str, *, varies: bool = False) -> Text:
        written = self.table.get(key, "")
        return text_from(written, key, self.names, varies=varies) if written != "" else NO_WORDS

    def _anchor(self, table: dict[str, Any], where: str) -> str:
        """Return a passage of the book. In a page's file it is on that page, unless it says not."""
        if "anchor" not in table:
            return ""
        if not _ANCHOR.fullmatch(anchor := str(table["anchor"])):
            raise BankError("text.anchor", where=where)
        implied = "#" in anchor or self.page in ("", anchor.partition("-")[0])
        return anchor if implied else f"{self.page}#{anchor}"


def check_names(mistakes: Sequence[Mistake]) -> None:
    """Refuse mistakes that the report could not tell apart."""
    names = [mistake.name for mistake in mistakes if mistake.name]
    if twice := [name for name in names if [*names, "rounded"].count(name) > 1]:
        raise BankError("answer.same_name", name=twice[0])


def _open(words: QuestionTable) -> dict[str, Any]:
    if needless := [key for key in ("options", "mistakes") if key in words.table]:
        raise BankError("answer.missing", key=needless[0])
    return {"form": Form("open"), "solve": known([])}


def _choice(words: QuestionTable) -> dict[str, Any]:
    options = _unlettered(words.texts("options", 2, len(LETTERS)))
    if any(len({option(lang) for option in options}) < len(options) for lang in LANGUAGES):
        raise BankError("answer.same_option")
    form = Form("choice", options=tuple(options))
    return _one_of(words, form, partial(_option, options)) | {"shuffle": words.flag("shuffle")}


def _yes_no(words: QuestionTable) -> dict[str, Any]:
    def place(written: Any, where: str) -> int:
        if (index := _yes_or_no(written)) is None:
            raise BankError("answer.yes_no", where=where)
        return index

    check_keys(echoes := words.table.get("echoes", {}), ("yes", "no"), (), "echoes")
    yes, no = (items(echoes.get(key, []), f"echoes.{key}", MAX_ECHOES) for key in ("yes", "no"))
    form = Form("yes_no", echoes=(tuple(map(str, yes)), tuple(map(str, no))))
    return _one_of(words, form, place)


def _one_of(words: QuestionTable, form: Form, place: Callable[[Any, str], int]) -> dict[str, Any]:
    """Every wrong option is a mistake, so that the report counts who chose it."""
    key, explained = place(words.table["answer"], "answer"), {}
    for where, table in words.mistakes.items():
        chosen = place(table["answer"], at := f"{where}.answer")
        if chosen == key or chosen in explained:
            raise BankError("draws.equal" if chosen == key else "answer.again", where=at)
        label = form.options[chosen] if form.options else None
        explained[chosen] = words.mistake(where, always(chosen), label)
    mistakes = [
        explained.get(index)
        or Mistake(f"option_{LETTERS[index].lower()}", always(index), text, both("again"))
        for index, text in enumerate(form.options or (both("yes"), both("no")))
        if index != key
    ]
    return {"form": form, "mistakes": mistakes, "solve": known([key])}


def _calculation(words: QuestionTable) -> dict[str, Any]:
    def size_of(formula: Formula) -> int:
        try:
            return len(formula.values(words.example))
        except BankError as error:
            raise example_error(error, words.example) from None

    key = Formula.of(words.table["answer"], words.names, "answer")
    slips = {
        where: Formula.of(table["answer"], words.names, f"{where}.answer")
        for where, table in words.mistakes.items()
    }
    if (size := size_of(key)) > MAX_ENTRIES:
        raise BankError("answer.long", limit=MAX_ENTRIES)
    for slip in slips.values():
        if (found := size_of(slip)) != size:
            raise BankError("answer.size", where=slip.where, found=found, size=size)
    return {
        "form": Form(parts=tuple(map(Part, words.labels(size))), digits=words.digits()),
        "solve": lambda given: Solution(key.values(vars(given)), []),
        "mistakes": [words.mistake(where, slip.mistaken) for where, slip in slips.items()],
        "formulas": (key, *slips.values()),
    }


def _check_shown(question: OwnQuestion, varying: Numbers) -> None:
    """Refuse a key that depends on a varying number of which the student is not told."""
    used = question.formulas[0].operands if question.formulas else ()
    for name, value in varying.items():
        spellings = with_entries({name: value}).keys()
        hidden = any(spellings.isdisjoint(names_in(question.prompt(lang))) for lang in LANGUAGES)
        if hidden and not spellings.isdisjoint(used):
            raise BankError("answer.hidden", name=name)


def _name(written: Any, where: str) -> str:
    name = unicodedata.normalize("NFKC", str(written)).strip().lower()
    if not isinstance(written, str) or not _ID.fullmatch(name):
        raise BankError("id.spelling", where=where)
    return name


def _credit(written: Any, where: str) -> float:
    if re.fullmatch(r"0(\.[0-9]{1,9})?|[1-9][0-9]?/[1-9][0-9]?", str(written)):
        share = Fraction(str(written))
        if share < 1:
            return float(share) or 0
    raise BankError("answer.credit", where=where)


def _yes_or_no(written: Any) -> int | None:
    return next((i for i, words in enumerate(YES_NO) if str(written).lower() in words), None)


def _unlettered(options: list[Text]) -> list[Text]:
    """Drop "A. ", "B. ", … where every option has its own: the book supplies the letters."""
    bare = [
        Text(
            *(re.sub(rf"^[(（]?{letter}[.)）．、]\s*(?=\S)", "", text(lang)) for lang in LANGUAGES)
        )
        for letter, text in zip(LETTERS, options, strict=False)
    ]
    return options if set(bare) & set(options) else bare


def _option(options: list[Text], written: Any, where: str) -> int:
    """Return the place of an option that is named by its letter or by its words."""
    text = str(written).strip()
    letter = unicodedata.normalize("NFKC", text).upper()
    found = [
        index
        for index, option in enumerate(options)
        if letter == LETTERS[index] or text in map(option, LANGUAGES)
    ]
    if len(found) != 1:
        last = LETTERS[len(options) - 1]
        raise BankError("answer.either" if found else "answer.option", where=where, last=last)
    return found[0]
