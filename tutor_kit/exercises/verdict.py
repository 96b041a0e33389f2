"""What the checker says about a function."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from textwrap import indent
from typing import Any, Literal, TypeAlias

import numpy as np

from tutor_core.language import say

Detail: TypeAlias = tuple[str, str]  # a label, and text to be set in a fixed-width font


@dataclass(frozen=True)
class Verdict:
    """``mistake`` is the name of a known bug, or None. ``details`` are the evidence."""

    status: Literal["correct", "wrong", "error"]
    summary: str
    mistake: str | None = None
    details: tuple[Detail, ...] = ()

    @property
    def message(self) -> str:
        """The summary and the details, as plain text."""
        blocks = (f"{label}\n{indent(text, '  ')}" for label, text in self.details)
        return "\n".join([self.summary, *blocks])


def details(**texts: str) -> tuple[Detail, ...]:
    """Label each text that is not empty."""
    return tuple((say(f"exercises.details.{key}"), text) for key, text in texts.items() if text)


def pasteable(function: str, arguments: Mapping[str, Any]) -> str:
    """Write a call as lines of Python, which a student can paste under the function and run."""
    lines = []
    for name, value in arguments.items():
        if isinstance(value, np.ndarray):
            start = f"{name} = np.array("
            lines.append(f"{start}{_nested(value, len(start), repr)})")
        else:
            lines.append(f"{name} = {value}")
    return "\n".join([*lines, f"{function}({', '.join(arguments)})"])


def assignments(results: Mapping[str, np.ndarray]) -> str:
    """Write results to five decimals, with a line for each row."""
    return "\n".join(
        f"{name} = {_nested(array, len(f'{name} = '), rounded)}" for name, array in results.items()
    )


def rounded(number: float) -> str:
    return f"{round(number, 5):z.6g}"


def _nested(array: np.ndarray, column: int, write: Callable[[float], str]) -> str:
    """Write an array as nested lists that start at this column."""
    if not array.ndim:
        return write(array.item())
    separator = ", " if array.ndim == 1 else ",\n" + " " * (column + 1)
    return "[" + separator.join(_nested(row, column + 1, write) for row in array) + "]"
