"""Calls a student's code, and keeps what it prints, warns of and raises."""

import io
import sys
import warnings
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass
from types import FrameType
from typing import Any

import numpy as np

from tutor_core.language import say

MAX_SHOWN, MAX_PRINTED = 10_000, 200_000  # characters that one call prints


class TooMuchOutput(BaseException):
    """Not an Exception, so that a student's ``except Exception`` does not swallow it."""


class Output(io.TextIOBase):
    """Keeps the start of what is printed, hands it to ``echo``, and stops a flood."""

    def __init__(self, echo: Callable[[str], object] = lambda text: None) -> None:
        self.echo, self.kept, self.size = echo, "", 0

    def keep(self, text: str) -> None:
        if shown := text[: MAX_SHOWN - len(self.kept)]:
            self.kept += shown
            self.echo(shown)

    def write(self, text: str) -> int:
        self.keep(text)
        self.size += len(text)
        if self.size > MAX_PRINTED:
            raise TooMuchOutput
        return len(text)

    def text(self) -> str:
        cut = say("exercises.cut", limit=MAX_SHOWN) if self.size > MAX_SHOWN else ""
        return f"{self.kept.rstrip()}\n{cut}".strip("\n")


@dataclass(frozen=True)
class Call:
    """What one call returned or else raised, with its ``printed`` text and its ``warnings``."""

    value: Any
    error: BaseException | None
    output: dict[str, str]


def call(function: Callable[..., Any], *arguments: Any) -> Call:
    """Call a function. In the page, the whole run has an ``Output`` too, which follows the call."""
    whole_run = sys.stdout if isinstance(sys.stdout, Output) else Output()
    whole_run.echo("")  # a new call begins
    printed = Output(whole_run.keep)
    with (
        redirect_stdout(printed),
        redirect_stderr(printed),
        warnings.catch_warnings(record=True, action="default") as warned,
    ):
        try:
            value, error = function(*arguments), None
        except (Exception, SystemExit, TooMuchOutput) as raised:
            value, error = None, raised
    lines = "\n".join(f"{each.category.__name__}: {each.message}" for each in warned)
    return Call(value, error, {"printed": printed.text(), "warnings": lines[:MAX_SHOWN]})


def first_nan(function: Callable[..., Any], *arguments: Any) -> str:
    """Say which line first gives NaN or infinity. In a browser, numpy itself cannot warn of 0/0."""
    source = getattr(getattr(function, "__code__", None), "co_filename", None)
    lines: dict[FrameType | None, int] = {}  # the line that each frame last began
    found: list[int] = []

    def trace(frame: FrameType, event: str, result: Any) -> Any:
        if not _finite([result, *frame.f_locals.values()]):
            found.append(lines.get(frame) or lines[frame.f_back])
        lines[frame] = frame.f_lineno
        return trace

    usual = sys.gettrace()
    sys.settrace(lambda *event: trace(*event) if event[0].f_code.co_filename == source else None)
    try:
        call(function, *arguments)
    finally:
        sys.settrace(usual)
    return say("exercises.first_nan", line=found[0]) if found else ""


def _finite(value: Any) -> bool:
    if isinstance(value, list | tuple):
        return all(map(_finite, value))
    return not isinstance(value, np.ndarray | float) or bool(np.isfinite(value).all())
