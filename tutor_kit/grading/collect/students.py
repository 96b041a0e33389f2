"""Who handed in what. Work whose owner is in doubt stands apart, and replaces nobody's."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from tutor_core.language import listed, say, sentences
from tutor_kit.files.naming import bare
from tutor_kit.grading.collect import names
from tutor_kit.grading.collect.roster import Roster, is_damaged
from tutor_kit.grading.collect.submissions import Submission
from tutor_kit.grading.collect.uploaders import Uploader, owners
from tutor_kit.grading.notes import Warn
from tutor_kit.grading.safe_text import page_names


@dataclass
class Student:
    """A student, or work that is held apart because its owner is in doubt."""

    id: str
    name: str
    section: str = ""
    email: str = ""
    page: str = ""  # the name of their feedback page
    is_known: bool = True  # false if held apart
    is_graded: bool = True  # false if held apart with no numbers to be marked on
    doubt: str = ""  # why it is not certain that this work is theirs, or all of theirs
    submissions: list[Submission] = field(default_factory=list)


def identify(
    submissions: list[Submission], roster: Roster, has_numbers: Callable[[str], bool], warn: Warn
) -> list[Student]:
    """Return the roster's students with their work, and then any others.

    ``has_numbers`` tells whether work that is held apart under an id can still be marked.
    """
    register = _Register(roster, submissions, has_numbers, warn)
    for submission in submissions:
        register.enter(submission)
    for key, page in page_names(register.students).items():
        register.students[key].page = page
    for student_id, doubt in register.suspected.items():
        if (student := register.students.get(student_id)) and not student.submissions:
            student.doubt = doubt
    students = list(register.students.values())
    _settle_classes(students, warn)
    return students


def _settle_classes(students: list[Student], warn: Warn) -> None:
    """Give each class its commonest spelling, and name those who have none where others do."""
    spellings = Counter(student.section for student in students)
    usual = {_spelling(section): section for section, _ in reversed(spellings.most_common())}
    for student in students:
        student.section = usual[_spelling(student.section)]
    if len(usual) > 1 and (lacking := [s.id for s in students if s.is_known and not s.section]):
        warn(say("grading.student.no_class", students=listed(lacking, 10)))


class _Doubt(NamedTuple):
    """Why work is held apart, and what its row is called."""

    reason: str
    label: str
    is_mutual: bool = False  # nothing tells whose the id is, so its other work is in doubt too


class _Register:
    """The students so far, and the evidence by which a submission is given to one of them."""

    def __init__(
        self,
        roster: Roster,
        submissions: list[Submission],
        has_numbers: Callable[[str], bool],
        warn: Warn,
    ) -> None:
        self.roster, self.has_numbers, self.warn = roster.names, has_numbers, warn
        self.students = {
            key: Student(key, name, roster.sections.get(key, ""), roster.emails.get(key, ""))
            for key, name in roster.names.items()
        }
        self._by_email = {email.lower(): key for key, email in roster.emails.items()}
        self.suspected: dict[str, str] = {}  # those whose work may be among what stands apart
        self._spellings = _unique([(_spelling(each), each) for each in self.roster])
        self._lookalikes = _unique([(bare(each).lstrip("0"), each) for each in self.roster])
        self._ids_by_name: dict[frozenset[str], list[str]] = {}
        for student_id, name in self.roster.items():
            self._ids_by_name.setdefault(names.words(name), []).append(student_id)
        self._ids_by_name.pop(frozenset(), None)
        self._uses = Counter(submission.student_id for submission in submissions)
        self._names_by_id: dict[str, list[str]] = {}  # as they were handed in
        self._signatures: dict[str, str] = {}  # the first that comes with each id
        uploads: dict[Uploader, set[str]] = {}
        for each in submissions:
            key = self._id(each.student_id)
            if each.name:
                self._names_by_id.setdefault(key, []).append(each.name)
            if each.signature:
                self._signatures.setdefault(key, each.signature)
            if each.uploader:
                uploads.setdefault(each.uploader, set()).add(key)
        signed = [(key, name) for key, found in self._names_by_id.items() for name in found]
        self._owners = owners(uploads, self.roster.items() or signed, self.roster)

    def enter(self, submission: Submission) -> None:
        """Give a submission to its student, or hold it apart."""
        key = self._id(submission.student_id)
        tests = (self._doubt_id, self._doubt_sender, self._doubt_name)
        if doubt := next(filter(None, (test(key, submission) for test in tests)), None):
            if doubt.is_mutual:
                self.students.setdefault(key, Student(key, "")).doubt = doubt.reason
            student = self._apart(key, submission, doubt.reason, doubt.label)
        else:
            student = self.students.setdefault(key, Student(key, ""))
            if names.is_other(submission.name, enrolled := self.roster.get(key, "")):
                student.doubt = _said("renamed", submission, listed=enrolled)
                self.warn(student.doubt)
        student.name = student.name or submission.name
        student.section = student.section or submission.section
        student.email = student.email or submission.email
        student.submissions.append(submission)

    def _id(self, typed: str) -> str:
        return typed if typed in self.roster else self._spellings.get(_spelling(typed), typed)

    def _sender(self, submission: Submission) -> str:
        """Return the student from whom a form or a platform says that it had this."""
        uploader = self._owners.get(submission.uploader, "") if submission.uploader else ""
        return uploader or self._by_email.get(submission.email.lower(), self._id(submission.sender))

    def _doubt_id(self, key: str, submission: Submission) -> _Doubt | None:
        """Doubt an id that is missing, damaged or not on the roster."""
        if key in self.roster:
            return None
        if not key:
            return _Doubt(_said("no_id", submission), self._by_place("?", submission))
        if is_damaged(key):  # several students may have come to share it
            label = self._by_place(key, submission) if self._uses[key] > 1 else key
            return _Doubt(_said("damaged", submission), label)
        if not self.roster:
            return None
        alone = names.may_be_same(submission.name, self._names_by_id.get(key, [""])[0])
        return _Doubt(_said("stranger", submission), key if alone else f"{key} ({submission.name})")

    def _doubt_sender(self, key: str, submission: Submission) -> _Doubt | None:
        """Doubt work that a platform or a form had from another student."""
        if (account := submission.uploader) and self._owners.get(account, key) != key:
            reason = _said("uploaded", submission, uploader=account.name)
            return _Doubt(reason, f"{key} ({account.name})")
        sender = self._sender(submission)
        # An address or a login is no sign of another student.
        is_student = sender in self.roster if self.roster else sender.isdigit() and key.isdigit()
        if is_student and _spelling(sender) != _spelling(key):
            return _Doubt(_said("sent", submission, sender=sender), f"{key} ({sender})")
        return None

    def _doubt_name(self, key: str, submission: Submission) -> _Doubt | None:
        """Doubt a name or a signature that is not the one that goes with the id."""
        name, enrolled, sign = submission.name, self.roster.get(key, ""), submission.signature
        if names.words(name) in self._ids_by_name and not names.is_same(name, enrolled):
            return _Doubt(_said("mismatch", submission, listed=enrolled), f"{key} ({name})")
        given = self._names_by_id.get(key, [""])
        on_roster = enrolled and any(names.may_be_same(each, enrolled) for each in set(given))
        if not names.may_be_same(name, owner := enrolled if on_roster else given[0]):
            reason = _said("shared", submission, other=owner)
            return _Doubt(reason, f"{key} ({name})", is_mutual=not on_roster)
        if not name and sign and bare(sign) != bare(first := self._signatures[key]):
            reason = _said("signature", submission, sign=sign, other=first)
            return _Doubt(reason, f"{key} ({sign})", is_mutual=True)
        return None

    def _by_place(self, key: str, submission: Submission) -> str:
        place = re.split(r"[/\\]", submission.source)[-1]
        self._uses[label := f"{key} [{place}]"] += 1
        return f"{label} {self._uses[label]}" if self._uses[label] > 1 else label

    def _apart(self, key: str, submission: Submission, reason: str, label: str) -> Student:
        namesakes = self._ids_by_name.get(names.words(submission.name), [])
        likely = namesakes[0] if len(namesakes) == 1 and namesakes != [key] else None
        if (sender := self._sender(submission)) in self.roster and sender != key:
            likely = sender
        if key not in self.roster:
            likely = likely or self._lookalikes.get(bare(key).lstrip("0"))
        guess = likely and say("grading.student.likely", id=likely, name=self.roster[likely])
        is_graded = self.has_numbers(key)
        fate = say("grading.student.no_export" if is_graded else "grading.student.ungraded")
        doubt = sentences(reason, guess or "", fate)
        self.warn(doubt)
        for suspect in filter(None, (key, likely, sender)):
            self.suspected[suspect] = say("grading.student.suspected", source=submission.source)
        apart = Student(label, "", is_known=False, is_graded=is_graded, doubt=doubt)
        return self.students.setdefault(label, apart)


def _said(fault: str, submission: Submission, **more: str) -> str:
    facts = {"source": submission.source, "id": submission.student_id, "name": submission.name}
    return say(f"grading.student.{fault}", **facts, **more)


def _spelling(student_id: str) -> str:
    return "".join(unicodedata.normalize("NFKC", student_id).casefold().split())


def _unique(pairs: list[tuple[str, str]]) -> dict[str, str]:
    """Return the pairs whose key is not empty and occurs only once."""
    counts = Counter(key for key, _ in pairs)
    return {key: value for key, value in pairs if key and counts[key] == 1}
