"""Normalising and multiplying the lists of numbers that questions work with."""

from collections.abc import Iterable, Sequence
from typing import Any


def shares(values: Iterable[Any]) -> list[Any]:
    """Divide numbers by their sum."""
    values = list(values)
    total = sum(values)
    return [value / total for value in values]


def times(left: Iterable[Any], right: Iterable[Any]) -> list[Any]:
    return [a * b for a, b in zip(left, right, strict=True)]


def dots(rows: Iterable[Any], vector: Sequence[Any]) -> list[Any]:
    """Multiply a matrix by a vector: the dot product of each row with it."""
    return [sum(times(row, vector)) for row in rows]


def columns(rows: Iterable[Any]) -> list[Any]:
    """Transpose a matrix."""
    return [*map(list, zip(*rows, strict=True))]
