"""Reports an exception: the student's line, and what Python's words mean."""

import linecache
from traceback import format_exception_only, walk_tb
from types import FrameType

from tutor_core.language import say, sentences
from tutor_kit.exercises.calling import MAX_PRINTED, TooMuchOutput
from tutor_kit.exercises.verdict import Verdict, details

MAX_ERROR = 600  # characters

# Words of Python's or numpy's own, and the message that says the same plainly. None of these
# messages says why it happened, which the words do not prove.
MEANINGS = {
    "invalid character": "full_width",
    "invalid non-printable character": "full_width",
    "IndentationError": "indentation",
    "TabError": "indentation",
    "SyntaxError": "syntax",
    "ellipsis": "unfinished",
    "NameError": "name",
    "UnboundLocalError": "name",
    "ModuleNotFoundError": "module",
    "IndexError": "index",
    "positional argument": "parameters",
    "mismatch in its core dimension": "product",
    "broadcast": "broadcast",
    "interpreted as an integer": "whole",
    "robabilities": "probabilities",
    "ZeroDivisionError": "zero",
}


def failure(error: BaseException, **evidence: str) -> Verdict:
    """Return the verdict on an exception that ``call`` caught."""
    number, line, frame = _place(error)
    where = say("exercises.raised_at", line=number) if number else say("exercises.raised")
    if isinstance(error, TooMuchOutput):
        said, meaning = "", say("exercises.flood", limit=MAX_PRINTED)
    else:
        lines = format_exception_only(error)
        said = next(text for text in lines if not text.startswith(" ")).strip()[:MAX_ERROR]
        meaning = _meaning(said, frame)
    trace = "\n".join(filter(None, [line.strip()[:MAX_ERROR], said]))
    return Verdict("error", sentences(where, meaning), None, details(error=trace, **evidence))


def _place(error: BaseException) -> tuple[int | None, str, FrameType | None]:
    """Return the number, text and frame of the deepest line that is the student's own."""
    if isinstance(error, SyntaxError):
        return error.lineno, error.text or "", None
    frames = list(walk_tb(error.__traceback__))[1:]  # the first is that of ``call``
    if not frames:  # the arguments did not fit
        return None, "", None
    source = frames[0][0].f_code.co_filename
    frame, number = [each for each in frames if each[0].f_code.co_filename == source][-1]
    return number, linecache.getline(source, number), frame


def _meaning(said: str, frame: FrameType | None) -> str:
    if "complex" in said and frame and _uses_eig(frame):
        return say("exercises.help.eig")
    return next(
        (say(f"exercises.help.{key}") for words, key in MEANINGS.items() if words in said), ""
    )


def _uses_eig(frame: FrameType) -> bool:
    """Tell whether this frame's code, or a function defined beside it, names eig or eigvals."""
    functions = (getattr(value, "__code__", None) for value in frame.f_globals.values())
    own = [code for code in functions if code and code.co_filename == frame.f_code.co_filename]
    return any({"eig", "eigvals"} & set(code.co_names) for code in [frame.f_code, *own])
