"""What the page's worker calls: it runs the text of an editor."""

import ast
import json
import linecache
from collections.abc import Callable
from contextlib import redirect_stdout
from dataclasses import asdict, replace
from functools import partial
from typing import Any

from tutor_core.language import say, set_language
from tutor_kit.exercises.calling import Output, call
from tutor_kit.exercises.checker import check_code, find
from tutor_kit.exercises.isolation import fresh_variables
from tutor_kit.exercises.raised_errors import failure
from tutor_kit.exercises.verdict import Verdict, details

SOURCE = "<editor>"


def run(code: str, exercise_id: str, lang: str, echo: Callable[[str], object]) -> str:
    """Run a cell, check it if it is an exercise, and return the verdict as JSON.

    ``echo`` is given the first output as it comes, so the page has it if the run is stopped. An
    empty text says that a new call has begun, so that the page's time limit is for one call.
    """
    set_language(lang)
    linecache.cache[SOURCE] = (len(code), None, code.splitlines(keepends=True), SOURCE)
    with redirect_stdout(Output(echo)), fresh_variables() as names:
        try:
            verdict = _verdict(code, exercise_id, names)
        except Exception as error:  # the code has replaced something that the checker uses
            verdict = Verdict("error", say("exercises.raised"), None, details(error=repr(error)))
    return json.dumps(asdict(verdict))


def _verdict(code: str, exercise_id: str, names: dict[str, Any]) -> Verdict:
    parsed = call(_statements, code)
    if parsed.error is not None:
        return failure(parsed.error)
    done = call(partial(exec, parsed.value, names))
    if done.error is not None:
        return failure(done.error, **done.output)
    printed, warned = done.output["printed"], done.output["warnings"]
    if not exercise_id:
        shown = ("", printed or say("exercises.silent"))
        return Verdict("correct", "", None, (shown, *details(warnings=warned)))
    name = find(exercise_id).function
    if callable(names.get(name)):
        verdict = check_code(exercise_id, names[name])
    else:
        verdict = Verdict("error", say("exercises.undefined", name=name))
    outside = "\n".join(filter(None, [printed, warned]))
    return replace(verdict, details=verdict.details + details(outside=outside))


def _statements(code: str) -> Any:
    """Compile a cell. As in a notebook, the value of an expression at its end is shown."""
    tree = ast.parse(code, SOURCE)
    if tree.body and isinstance(last := tree.body[-1], ast.Expr):
        hook = ast.parse("__import__('sys').displayhook", mode="eval").body
        last.value = ast.copy_location(ast.Call(hook, [last.value], []), last)
    return compile(tree, SOURCE, "exec")
