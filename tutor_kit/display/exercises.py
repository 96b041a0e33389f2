"""A programming exercise: checked at once in Jupyter, and made into an editor on the site."""

import inspect
import linecache
import re
from collections.abc import Callable
from typing import Any

from tutor_core.language import say
from tutor_kit.display.page import is_static, style
from tutor_kit.display.progress_file import progress, save_exercise
from tutor_kit.display.views import View, coloured
from tutor_kit.exercises import EXERCISES, check_code
from tutor_kit.exercises.checker import find
from tutor_kit.templating import macros

HTML = macros("display", "exercise.html")
MAX_CODE = 20_000  # characters that are kept, as on the site


def exercise(exercise_id: str, function: Callable[..., Any]) -> View:
    """Check the function, keep the cell for handing in, and show the verdict, hint and solution."""
    task = find(exercise_id)
    if is_static():
        return View(HTML.exercise(task, coloured), task.title())
    verdict, cell = check_code(exercise_id, function), _cell_of(function)
    if verdict.mistake != "unfinished":  # running a fresh copy of the page loses no code
        save_exercise(exercise_id, cell, verdict.status, verdict.mistake)
    html = HTML.exercise(task, coloured, HTML.verdict(verdict) + _stored_html(exercise_id, cell))
    return View(f"{style('exercises/static/exercises.css')}{html}", verdict.message)


def _cell_of(function: Callable[..., Any]) -> str:
    """Return the cell that defined a function, with its helpers but not the call to check it."""
    code = getattr(inspect.unwrap(function), "__code__", None)
    cell = "".join(linecache.getlines(code.co_filename)) if code else ""
    return re.sub(r"(?m)^exercise\(.*", "", cell).strip()[:MAX_CODE]


def _stored_html(exercise_id: str, cell: str) -> str:
    """Say what will be handed in, and show that code if it is not this cell's."""
    entries = progress().read()["exercises"]
    if not (stored := entries.get(exercise_id)):
        return ""
    same = stored["code"] == cell
    if stored["status"] == "correct":
        state = "this" if same else "pass"
    else:
        state = "attempt" if same else "stored"
    count = sum(entries[id]["status"] == "correct" for id in entries.keys() & EXERCISES.keys())
    return HTML.stored(
        note=say(f"exercises.page.hand_in_{state}"),
        tally=say("exercises.page.solved", count=count, total=len(EXERCISES)),
        other_code="" if same else coloured(stored["code"]),
    )
