"""What an instructor is shown of a problem: its key, and the answer that each mistake gives."""

import re
from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from tutor_core.language import say
from tutor_kit.grading.handout.variants import different
from tutor_kit.grading.rendering import write_page
from tutor_kit.quiz import Problem, Question
from tutor_kit.quiz.surd import Surd

OTHER_DRAWS = 3  # shown in a preview, besides the example


class Entry(NamedTuple):
    """An answer, with the share of the points that it earns and what is said of it.

    ``decimals`` follows the exact ``text``, if that has a fraction or a root.
    """

    text: str
    decimals: str
    share: float = 1
    message: str = ""


class Answers(NamedTuple):
    problem: Problem
    right: Entry
    wrong: list[Entry]


def answers_to(problem: Problem) -> Answers:
    form = problem.question.form
    wrong = []
    for mistake, values in problem.slips:
        if form.kind == "steps":  # the other steps can all still be earned
            text, decimals = _written(values, lambda numbers: ", ".join(map(str, numbers)))
            text = say("paper.key.step", n=mistake.step + 1, values=text)
            share = 1 - 1 / len(form.parts)
        else:
            text, decimals = _written(values, form.write)
            share = problem.check(form.write(values)).score
        wrong.append(Entry(text, decimals, share, mistake.message()))
    right = Entry(*_written(problem.key, form.write))
    return Answers(problem, right, sorted(wrong) if form.options else wrong)


def _written(values: list[Surd], write: Callable[[list[Any]], str]) -> tuple[str, str]:
    """Return numbers exactly and as decimals, or only as decimals where nobody would do more."""
    exact, decimals = write(values), write([f"{float(value):.4g}" for value in values])
    if not re.search("[/√]", exact):
        return exact, ""
    return (decimals, "") if re.search(r"/\d{7}", exact) else (exact, decimals)


def write_preview(
    path: Path, title: str, questions: Iterable[Question], notes: Sequence[str]
) -> None:
    """Write a page with each question's example and a few other draws, all with their keys."""
    if path.suffix.lower() not in (".html", ".htm"):
        raise ValueError(say("bank.done.page", out=path))
    shown = []
    for question in questions:
        example = Problem.of(question, question.example)
        others = (each for each in different(question, 0) if each.prompt() != example.prompt())
        shown.append((answers_to(example), [*map(answers_to, islice(others, OTHER_DRAWS))]))
    write_page(path, "preview.html", title=title, shown=shown, notes=notes)
