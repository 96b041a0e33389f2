"""The scripts in ``static/`` that read and mark in a browser, and the data that they work from."""

from collections.abc import Sequence
from typing import Any

from tutor_core.language import COMMA, language, lookup
from tutor_kit.quiz.problem import Problem
from tutor_kit.quiz.read import reader_settings
from tutor_kit.templating import packaged


def sheet_scripts() -> str:
    """Return the scripts that read an answer and hand it in. They hold no marker."""
    return _source("surd", "arithmetic", "notation", "read", "boxes", "save", "hand-in")


def marker_scripts() -> str:
    """Return the scripts of a sheet, and the marker."""
    return sheet_scripts() + _source("closeness", "mark")


def question_scripts() -> str:
    """Return the marker's scripts, and those that run a question and the summary."""
    return marker_scripts() + _source("progress", "question", "summary")


def _source(*names: str) -> str:
    return packaged(*(f"quiz/static/{name}.js" for name in names))


def marker_settings(lang: str | None = None) -> dict[str, Any]:
    """Return what ``TutorMark(settings)`` needs, which serves ``TutorRead`` as well."""
    words = {name: lookup(f"quiz.{name}", lang) for name in ("remarks", "doubts")}
    return {**reader_settings(lang), **words, "comma": COMMA[language(lang)]}


def marking_data(problems: Sequence[Problem], lang: str | None = None) -> dict[str, Any]:
    """Return the keys and mistakes of some variants of one question.

    In a page, ``TutorMark(settings)(text, data, data.variants[i])`` marks an answer to the ith.
    """
    question = problems[0].question
    return {
        "form": question.form.data(lang),
        "follows": [part.follows for part in question.form.parts],
        "link": question.link,
        "mistakes": [
            {
                "name": mistake.name,
                "message": mistake.message(lang),
                "credit": mistake.credit,
                "step": mistake.step,
                "link": question.link_for(mistake),
            }
            for mistake in question.mistakes
        ],
        "variants": [
            {
                "key": [*map(str, problem.key)],
                "slips": [
                    [question.mistakes.index(mistake), [*map(str, values)]]
                    for mistake, values in problem.slips
                ],
            }
            for problem in problems
        ],
    }
