"""Writing an exam: a paper and a key for each version, the record, and a table to type into."""

import random
import secrets
from collections.abc import Iterable
from itertools import cycle, islice
from pathlib import Path
from string import ascii_uppercase

from tutor_core.language import language, lookup, say
from tutor_kit.files.excel_write import write_xlsx
from tutor_kit.grading.assignment import Assignment, new_assignment, write_assignment
from tutor_kit.grading.collect.roster import Roster, read_roster
from tutor_kit.grading.handout.keys import answers_to
from tutor_kit.grading.handout.variants import for_neighbours, shuffled
from tutor_kit.grading.notes import Warn
from tutor_kit.grading.rendering import write_page
from tutor_kit.grading.safe_text import clean, number
from tutor_kit.grading.selection import select
from tutor_kit.quiz import Problem, Question

MARKS = "marks.xlsx"
MAX_VERSIONS = len(ascii_uppercase)


def write_paper(
    out: str | Path,
    *,
    versions: int = 2,
    questions: Iterable[str] = (),
    bank: str | Path | None = None,
    roster: str | Path | None = None,
    title: str | None = None,
    seed: int | None = None,
    encoding: str | None = None,
    warn: Warn = print,
) -> Assignment:
    """Write an exam into a new folder. The arguments are those of ``tutor paper``."""
    if not 1 <= versions <= MAX_VERSIONS:
        raise ValueError(say("paper.done.versions", limit=MAX_VERSIONS))
    out, chosen, chance = Path(out), select(questions, bank), random.Random(seed)
    students = read_roster(roster, warn, encoding) if roster else Roster()
    title = clean(title or out.resolve().name)
    exam = Assignment(
        secrets.token_hex(8), title, language(), chosen.points, {}, {}, bank=chosen.bank
    )
    papers: dict[str, dict[str, Problem]] = {letter: {} for letter in ascii_uppercase[:versions]}
    for name, question in chosen.questions().items():
        draws = for_neighbours(question, versions, chance.getrandbits(63))
        if question.varies and len(draws) < versions:
            warn(say("paper.done.few", id=name, count=len(draws), versions=versions))
        orders = _orders(question, versions, chance)
        for letter, draw, order in zip(papers, cycle(draws), orders):
            exam.numbers.setdefault(letter, {})[name] = draw.numbers
            exam.orders.setdefault(letter, {}).update({name: order} if order else {})
            papers[letter][name] = Problem.of(shuffled(question, tuple(order)), draw.numbers)
    with new_assignment(out) as new:
        for letter, problems in papers.items():
            common = {"title": title, "version": letter, "points": exam.points}
            keys = {name: answers_to(problem) for name, problem in problems.items()}
            write_page(new / f"{letter}.html", "paper.html", problems=problems, **common)
            write_page(new / f"{letter}-key.html", "paper-key.html", keys=keys, **common)
        _write_marks(new / MARKS, exam, chosen.questions(), students)
        write_assignment(new, exam)
    return exam


def _orders(question: Question, count: int, chance: random.Random) -> list[list[int]]:
    """Return an order of the options for each version, or empty ones if they must stay in place.

    The right option takes every letter once before it takes any twice.
    """
    if not question.shuffle:
        return [[]] * count
    size = len(question.form.options)
    key = int(str(Problem.of(question, question.example).key[0]))
    orders = []
    for place in islice(cycle(chance.sample(range(size), size)), count):
        others = [option for option in chance.sample(range(size), size) if option != key]
        orders.append([*others[:place], key, *others[place:]])
    return orders


def _write_marks(
    path: Path, exam: Assignment, questions: dict[str, Question], students: Roster
) -> None:
    """Give each question a plain column for the answer and a coloured one for the mark."""
    columns = [(header, 13, "text") for header in lookup("paper.marks.who")]
    for n, (name, worth) in enumerate(exam.points.items(), 1):
        facts = {"n": n, "id": name, "points": number(worth)}
        if questions[name].form.kind != "open":
            columns.append((say("paper.marks.answer", **facts), 22, "text"))
        columns.append((say("paper.marks.mark", **facts), 16, "entry"))
    rows = [[who, name, students.sections.get(who, "")] for who, name in students.names.items()]
    write_xlsx(path, f"marks {exam.id}", columns, rows)  # no other exam has this title
