"""Judges a function that has one right result for each input.

A bug is named only if it reproduces what the function did on every input. Otherwise the verdict
states a symptom: something that is true of the result, whatever its cause.
"""

from collections.abc import Callable, Iterator
from copy import deepcopy
from dataclasses import dataclass
from itertools import combinations, permutations
from typing import Any, TypeAlias

import numpy as np

from tutor_core.language import say, sentences
from tutor_kit.exercises.calling import Call, call, first_nan
from tutor_kit.exercises.cases import Case
from tutor_kit.exercises.exercise import Exercise
from tutor_kit.exercises.raised_errors import failure
from tutor_kit.exercises.returned_values import Unreadable, read
from tutor_kit.exercises.slips import Slips, mistakes_in
from tutor_kit.exercises.verdict import Verdict, assignments, details, pasteable, rounded

TOLERANCE = 1e-4  # lets through single precision, and a small constant in a denominator
MAX_SLIPS = 3  # in one function
MAX_SHOWN = 200  # entries of a result of the wrong shape
DISTRIBUTIONS = ("r", "theta", "phi", "p")  # results that sum to 1 along their last axis
# Results whose rows may change sign, each with the result whose columns must change with them.
DIRECTIONS = {"loadings": "coordinates", "directions": "scores"}

Results: TypeAlias = dict[str, np.ndarray]


@dataclass(frozen=True)
class Attempt:
    """One call. ``got`` is empty if it raised, or if ``fault`` made its result unreadable."""

    case: Case
    call: Call
    got: Results
    fault: Unreadable | None = None


def compare(exercise: Exercise, function: Callable[..., Any], cases: list[Case]) -> Verdict:
    """Call the function on every case, and report on the smallest that it fails."""
    attempts = [_attempt(exercise, function, case) for case in cases]
    failed = [each for each in attempts if _wrong_names(exercise, each.case, each.got)]
    if not failed:
        shown = next((each for each in attempts if each.call.output["warnings"]), attempts[0])
        passed = say("exercises.correct", count=len(cases))
        return Verdict("correct", passed, None, details(**shown.call.output))
    mistakes = _misarranged(exercise, attempts) or _known_bugs(exercise, attempts)
    if mistakes and failed[0].got:
        return _report(exercise, failed[0], mistakes)
    # A fault that gives only wrong numbers on a square matrix may be plain on another.
    plain = (each for each in failed if not _shapes_fit(exercise, each))
    return _report(exercise, next(plain, failed[0]), [])


def _attempt(exercise: Exercise, function: Callable[..., Any], case: Case) -> Attempt:
    done = call(function, *deepcopy(case).values())
    if done.error is not None:
        return Attempt(case, done, {})
    try:
        got = read(list(exercise.results), done.value)
    except Unreadable as fault:
        return Attempt(case, done, {}, fault)
    for name, axes in exercise.results.items():
        if not axes and got[name].size == 1:  # one number, in a list
            got[name] = got[name].reshape(())
    if not all(np.isfinite(array).all() for array in got.values()):
        where = first_nan(function, *deepcopy(case).values())
        done.output["warnings"] = f"{done.output['warnings']}\n{where}".strip()
    return Attempt(case, done, got)


def _computed(exercise: Exercise, case: Case, slips: Slips = ()) -> Results:
    """Return what the exercise's formula gives with these slips."""
    with np.errstate(all="ignore"):
        results = exercise.formula.compute(slips, *case.values())
    return dict(zip(exercise.results, map(np.asarray, results), strict=True))


def _expected(exercise: Exercise, case: Case, got: Results) -> Results:
    """Return the right results, with each direction turned the way that the student's points."""
    expected = _computed(exercise, case)
    for name, scores in DIRECTIONS.items():
        if name in got and got[name].shape == expected[name].shape:
            signs = np.where((np.nan_to_num(got[name]) * expected[name]).sum(1) < 0, -1, 1)
            expected |= {name: expected[name] * signs[:, None], scores: expected[scores] * signs}
    return expected


def _close(got: Any, right: Any) -> np.ndarray:
    return np.isclose(got, right, rtol=TOLERANCE, atol=TOLERANCE, equal_nan=True)


def _same(got: np.ndarray, right: np.ndarray) -> bool:
    return got.shape == right.shape and bool(_close(got, right).all())


def _wrong_names(exercise: Exercise, case: Case, got: Results) -> list[str]:
    expected = _expected(exercise, case, got)
    return [name for name in expected if not (got and _same(got[name], expected[name]))]


def _shapes_fit(exercise: Exercise, attempt: Attempt) -> bool:
    right = _computed(exercise, attempt.case)
    return bool(attempt.got) and all(attempt.got[name].shape == right[name].shape for name in right)


def _rearrangements(got: Results) -> Iterator[tuple[str, Results]]:
    """Yield the results in each other order, and then with their axes in each other order."""
    for arrays in permutations(got.values()):
        yield "order", dict(zip(got, arrays, strict=True))
    for name, array in got.items():
        for axes in permutations(range(array.ndim)) if array.ndim <= 3 else ():
            yield "transposed", got | {name: array.transpose(axes)}
    yield "transposed", {name: array.T for name, array in got.items()}


def _misarranged(exercise: Exercise, attempts: list[Attempt]) -> list[str]:
    """Return the mistake, if one rearrangement makes the results right on every input."""
    for ways in zip(*(_rearrangements(each.got) for each in attempts), strict=False):
        pairs = zip(attempts, ways, strict=True)
        if not any(_wrong_names(exercise, each.case, got) for each, (_, got) in pairs):
            return [ways[0][0]]
    return []


def _known_bugs(exercise: Exercise, attempts: list[Attempt]) -> list[str]:
    """Find the fewest slips that reproduce every call. If several sets do, name what they share."""
    seen = {(a.shape, x) for each in attempts for a in each.got.values() for x in a.round(4).flat}
    if len(seen) == len({shape for shape, _ in seen}):
        return []  # one number fills each shape, which any number of bugs would give
    for count in range(MAX_SLIPS + 1):
        fitting = [
            mistakes_in(slips) or ["signs"]
            for slips in combinations(exercise.formula.slips, count)
            if all(_reproduces(exercise, slips, attempt) for attempt in attempts)
        ]
        if fitting:
            return [mistake for mistake in fitting[0] if all(mistake in each for each in fitting)]
    return []


def _reproduces(exercise: Exercise, slips: Slips, attempt: Attempt) -> bool:
    """Tell whether these slips give the student's results. Of directions, signs are ignored."""
    try:
        slipped = _computed(exercise, attempt.case, slips)
    except ValueError:  # the slip does not fit these shapes, so her function must not either
        return isinstance(attempt.call.error, ValueError)
    if "columns" in mistakes_in(slips):  # its scores depend on the signs that the solver chose
        slipped = {name: slipped[name] for name in slipped.keys() - DIRECTIONS.values()}
    seen = np.abs if DIRECTIONS.keys() & slipped else np.asarray
    got = attempt.got
    return bool(got) and all(_same(seen(got[name]), seen(slipped[name])) for name in slipped)


def _symptom(exercise: Exercise, name: str, got: np.ndarray, right: np.ndarray) -> str:
    """Say what is wrong with one result, and nothing about why."""

    def symptom(key: str, **words: object) -> str:
        return say(f"exercises.symptom.{key}", **words)

    def first(places: np.ndarray) -> tuple[tuple[int, ...], str]:
        index = tuple(np.argwhere(places)[0].tolist())
        return index, f"{name}{list(index)}" if index else name

    if got.shape != right.shape:
        key, axes = "shape" if right.ndim else "one_number", "×".join(exercise.results[name])
        return symptom(key, name=name, got=got.shape, right=right.shape, axes=axes)
    if not np.isfinite(got).all():
        index, entry = first(~np.isfinite(got))
        return symptom("nan", entry=entry, got=got[index])
    index, entry = first(~_close(got, right))
    said = [symptom("entry", entry=entry, got=rounded(got[index]), right=rounded(right[index]))]
    if name in DISTRIBUTIONS and not _close(totals := got.sum(-1), 1).all():
        index, entry = first(~_close(totals, 1))
        said.append(symptom("total", entry=entry, got=rounded(totals[index])))
    return sentences(*said, symptom("by_hand"))


def _report(exercise: Exercise, attempt: Attempt, mistakes: list[str]) -> Verdict:
    case, got, done = attempt.case, attempt.got, attempt.call
    given = pasteable(exercise.function, case)
    if done.error is not None:
        return failure(done.error, input=given, **done.output)
    names, expected = _wrong_names(exercise, case, got), _expected(exercise, case, got)
    if attempt.fault:
        summary, mistake, shown = str(attempt.fault), attempt.fault.mistake, attempt.fault.got
    else:
        summary = sentences(*map(exercise.explanation, mistakes))
        summary = summary or _symptom(exercise, names[0], got[names[0]], expected[names[0]])
        mistake = mistakes[0] if mistakes else None
        shown = assignments({name: got[name] for name in names if got[name].size <= MAX_SHOWN})
    right = assignments({name: expected[name] for name in names})
    evidence = details(input=given, expected=right, got=shown, **done.output)
    return Verdict("wrong", summary, mistake, evidence)
