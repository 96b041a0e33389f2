"""The class list."""

import re
from collections import Counter
from dataclasses import dataclass, field, replace
from pathlib import Path

from tutor_core.language import say
from tutor_kit.files import FileError, read_bytes
from tutor_kit.grading.collect.class_tables import find_tables, tell_classes
from tutor_kit.grading.collect.headers import Headers
from tutor_kit.grading.notes import Warn


@dataclass(frozen=True)
class Roster:
    """Each student's name by id, in the list's order, and any class and email address."""

    names: dict[str, str] = field(default_factory=dict)
    sections: dict[str, str] = field(default_factory=dict)
    emails: dict[str, str] = field(default_factory=dict)


def is_damaged(student_id: str) -> bool:
    """Tell whether a spreadsheet has rounded a long id to something like 2.026E+18."""
    return bool(re.fullmatch(r"\d([.,]\d+[eE]\+?|[eE]\+)\d+", student_id))


def read_roster(path: str | Path, warn: Warn, encoding: str | None = None) -> Roster:
    """Return the students of every sheet that has a column of ids."""
    tables = find_tables(read_bytes(path), str(path), Headers({}), encoding, warn)
    if not (lists := [table for table in tables if "student_id" in table.columns]):
        raise FileError(max(tables, key=lambda table: len(table.rows)).lacks_id())
    for table in tables:
        if "student_id" not in table.columns:
            warn(say("grading.roster.skipped", reason=table.lacks_id()))
    tell_classes(lists)
    roster = Roster()
    for table in lists:
        for row, (student_id, name, section, email) in table.students(warn):
            where = {"file": table.name, "row": row.number, "id": student_id}
            if is_damaged(student_id):
                raise FileError(say("grading.roster.damaged", **where))
            if not student_id:
                warn(say("grading.roster.no_id", **where))
            elif roster.names.setdefault(student_id, name) != name:
                raise FileError(say("grading.roster.twice", **where))
            elif section and roster.sections.setdefault(student_id, section) != section:
                warn(say("grading.roster.sections", section=roster.sections[student_id], **where))
            if student_id and email:
                roster.emails.setdefault(student_id, email)
    if not roster.names:
        raise FileError(say("grading.table.empty", file=path))
    uses = Counter(roster.emails.values())  # an address that several share is nobody's own
    return replace(roster, emails={k: e for k, e in roster.emails.items() if uses[e] == 1})
