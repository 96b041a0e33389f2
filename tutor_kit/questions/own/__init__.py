"""Questions from a TOML file, the format of which is in docs/banks.md.

``read_bank`` reads an instructor's own file. The book's files go through the same modules.
"""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

from tutor_core.language import say, sentences
from tutor_kit.files import MB, FileError, read_text
from tutor_kit.questions.own.bank_errors import BankError, naming
from tutor_kit.questions.own.own_question import OwnQuestion
from tutor_kit.questions.own.question_kinds import question_from
from tutor_kit.questions.own.toml_syntax import tables_in

__all__ = ["Bank", "OwnQuestion", "bank_from", "read_bank"]

MAX_QUESTIONS = 500
MAX_REPORTED = 10  # faulty questions named in one message
# An id heads a column in tables of answers and grades, beside these.
COLUMNS = (
    "id student_id 学号 name first_name last_name 姓名 section 班级 version 卷别 time attempt "
    "total max_total needs_review submitted late clock"
)


@dataclass(frozen=True)
class Bank:
    """The questions by id, and as ``data`` the tables from which ``bank_from`` makes them again."""

    questions: Mapping[str, OwnQuestion]
    data: list[dict[str, Any]]


def read_bank(path: str | Path, *, to_draw: bool = True) -> Bank:
    """Return the questions of a file, or raise an error that names each faulty one.

    Grading draws no numbers, so with ``to_draw=False`` only the example has to be fair.
    """
    from tutor_kit.questions import BANK  # it is made with this package, so it cannot come first

    tables, faults = tables_in(read_text(path, MB), path), []
    if len(tables) > MAX_QUESTIONS:
        raise FileError(say("bank.file.too_many", file=path, limit=MAX_QUESTIONS))
    taken = {_plain(name): "column" for name in COLUMNS.split()}
    taken |= {_plain(name): "book" for name in BANK}
    for position, table in enumerate(tables, 1):
        try:
            with naming(position, table):
                question = question_from(table)
                if owner := taken.get(_plain(question.id)):
                    raise BankError(f"id.{owner}")
                if question.id.endswith(("-mark", "得分", "给分")):
                    raise BankError("id.mark")
                taken[_plain(question.id)] = "twice"
                question.check_example()
                if to_draw:
                    question.check_draws()
        except FileError as error:
            faults.append(str(error))
    if faults:
        more = [say("bank.file.more", count=len(rest))] if (rest := faults[MAX_REPORTED:]) else []
        listing = sentences(*faults[:MAX_REPORTED], *more)
        raise FileError(say("bank.file.faults", file=path, faults=listing))
    return bank_from(tables)


def bank_from(data: Any) -> Bank:
    """Return the questions that an assignment stored.

    They have been set already, so they are not judged again: a later edition of the book may
    have taken one's id, or have another idea of a fair draw.
    """
    return _bank(json.dumps(data))


@lru_cache(maxsize=8)  # problems and verdicts are remembered by the identity of their question
def _bank(stored: str) -> Bank:
    tables, questions = json.loads(stored), []
    if not isinstance(tables, list):
        raise FileError(say("bank.file.damaged"))
    for position, table in enumerate(tables, 1):
        with naming(position, table):
            questions.append(question_from(table))
    return Bank({question.id: question for question in questions}, tables)


def _plain(name: str) -> str:
    """A table's header is matched without its hyphens, so ids must differ in more than those."""
    return re.sub("[-_]", "", name)
