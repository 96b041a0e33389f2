"""The numbers with which a question is offered, which are the same on the site and in Jupyter."""

import json
from contextlib import suppress
from functools import cache

from tutor_kit.display.page import is_static
from tutor_kit.display.progress_file import progress
from tutor_kit.questions import BANK
from tutor_kit.quiz import Problem, Question
from tutor_kit.templating import packaged

POOL = 20
RELEASED = json.loads(packaged("display/released_numbers.json"))


@cache
def offered(question: Question) -> list[Problem]:
    """Return the question with the book's numbers, and then with those of "Another one"."""
    drawn = [question.draw(seed) for seed in range(POOL)] if question.varies else []
    problems = (Problem.of(question, numbers) for numbers in (question.example, *drawn))
    return list({problem.prompt(): problem for problem in problems}.values())


def first_variant(question: Question) -> int:
    """Return the index of the first offered variant whose key is not the worked example's."""
    example, *drawn = offered(question)
    return next((i for i, problem in enumerate(drawn, 1) if problem.key != example.key), 0)


def unoffered(question: Question) -> list[Problem]:
    """Return the variants that are not offered, but to which an answer may be stored.

    A kernel can see which those are. A browser may hold answers to any that release 1.0 offered.
    """
    if is_static():
        candidates = RELEASED.get(question.id, []) if BANK.get(question.id) is question else []
    else:
        work = progress().read()
        answers = (work[section].get(question.id, {}) for section in ("answers", "practice"))
        candidates = [answer.get("numbers") for answer in answers]
    current, problems = [problem.numbers for problem in offered(question)], []
    for numbers in candidates:
        if numbers not in current:
            with suppress(ValueError):  # a file may hold any numbers
                problems.append(Problem.of(question, numbers))
    return problems
