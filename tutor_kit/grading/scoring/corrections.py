"""Mending an assignment's own questions from a corrected bank."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from tutor_core.language import listed, say
from tutor_kit.files import FileError
from tutor_kit.grading.notes import Warn
from tutor_kit.grading.safe_text import clean
from tutor_kit.grading.selection import BankTables
from tutor_kit.questions.own import bank_from, read_bank
from tutor_kit.quiz import Question


def corrected(stored: BankTables, path: str | Path, warn: Warn) -> BankTables:
    """Return the stored questions as a bank now has them, but with the numbers that were dealt."""
    bank, tables = read_bank(path, to_draw=False), []
    mended = dict(zip(bank.questions, bank.data, strict=True))
    old = bank_from(stored).questions
    if mended.keys().isdisjoint(old):
        warn(say("grading.corrected.none", file=path))
    for (name, before), table in zip(old.items(), stored, strict=True):
        after = bank.questions.get(name, before)
        if _shape(after, before) != _shape(before, before):
            raise FileError(say("grading.corrected.other", file=path, question=name))
        tables.append(mended.get(name, table) | {k: table[k] for k in ("numbers",) if k in table})
    return tables


def _shape(question: Question, dealt: Question) -> tuple[Any, ...]:
    """Return what no correction may change: the numbers' names, and where each option stands."""
    options = dealt.form.options
    places = [options.index(o) if o in options else n for n, o in enumerate(question.form.options)]
    return question.example.keys(), places


def changes(stored: BankTables, mended: BankTables) -> Iterator[tuple[str, str]]:
    """Yield the id of each question that was corrected, and what differs in it."""
    for name, old, new in zip(bank_from(stored).questions, stored, mended, strict=True):
        keys = [key for key in old | new if old.get(key) != new.get(key)]
        if "answer" in keys:
            before, after = (clean(str(table.get("answer", "–")), 200) for table in (old, new))
            keys[keys.index("answer")] = f"answer ({before} → {after})"
        if keys:
            yield name, listed(keys)
