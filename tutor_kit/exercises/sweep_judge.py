"""Judges a Gibbs sweep as one step from the z that it is given.

The calls are independent, so the number of them after which an event holds is binomial. Whatever
order a right sweep visits the tokens in, the event's probability lies in a range that is known
exactly. docs/exercises.md derives the bound on failing a right sweep by chance.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import dataclass
from itertools import combinations, product
from typing import Any

import numpy as np

from tutor_core.language import say, sentences
from tutor_kit.exercises.calling import call
from tutor_kit.exercises.cases import Case
from tutor_kit.exercises.exercise import Exercise
from tutor_kit.exercises.raised_errors import failure
from tutor_kit.exercises.returned_values import Unreadable, numbers, require_value
from tutor_kit.exercises.slips import Slips, mistakes_in
from tutor_kit.exercises.sweep_model import SLIPS, Corpus
from tutor_kit.exercises.verdict import Verdict, details, pasteable

RISK = 1e-5  # the most that chance can fail a right sampler, over all the events together
MAX_SLIPS = 2
TINY = 1e-12  # stands for a probability of 0 in a logarithm


class Failed(Exception):
    """A call raised an exception, or its result is not a state. Holds the verdict."""


@dataclass(frozen=True)
class Trial:
    """The calls on one corpus: a row of ``starts`` and of ``ends`` for each."""

    corpus: Corpus
    seed: np.random.SeedSequence  # of the generator that the function was given
    starts: np.ndarray
    ends: np.ndarray
    output: dict[str, str]


def judge_sweep(
    exercise: Exercise, function: Callable[..., Any], cases: list[Case], seed: int
) -> Verdict:
    """Sweep each corpus many times, and report the first event that is too rare or too common."""
    corpora = [Corpus(**case) for case in cases]
    own_seed, *seeds = np.random.SeedSequence(seed).spawn(1 + len(corpora))
    rng, limit = np.random.default_rng(own_seed), surprise_limit(corpora)
    try:
        trials = [
            _trial(function, corpus, each, rng.choice(corpus.states, corpus.calls, p=corpus.start))
            for corpus, each in zip(corpora, seeds, strict=True)
        ]
        for trial in trials:
            if evidence := _surprising_event(trial, limit):
                return _report(exercise, trial, evidence, _known_bugs(function, trials))
    except Failed as failed:
        return failed.args[0]
    passed = say("exercises.sweep.correct", count=sum(corpus.calls for corpus in corpora))
    shown = next((trial for trial in trials if trial.output["warnings"]), trials[0])
    return Verdict("correct", passed, None, details(**shown.output))


def surprise_limit(corpora: list[Corpus]) -> float:
    """Return t such that 2 exp(−t), Chernoff's bound for one event, is its share of the risk."""
    return np.log(2 * sum(len(corpus.events) for corpus in corpora) / RISK)


def surprise(frequency: Any, low: float, high: float, calls: int) -> Any:
    """Return n KL(f ‖ p), for the probability p from low to high that is nearest to f."""
    f, p = np.clip([frequency, np.clip(frequency, low, high)], TINY, 1 - TINY)
    return calls * (f * np.log(f / p) + (1 - f) * np.log((1 - f) / (1 - p)))


def _surprising_event(trial: Trial, limit: float) -> dict[str, str]:
    """Return what was expected and seen of the most surprising event, if it is over the limit."""
    corpus, found = trial.corpus, {}
    right = corpus.right_ends()
    seen = (trial.ends[:, None] == corpus.states).all(2).mean(0)
    for event, holds in corpus.events.items():
        low, high, share = (right @ holds).min(), (right @ holds).max(), seen @ holds
        if (size := surprise(share, low, high, corpus.calls)) > limit:
            limit = size
            shares = "–".join(dict.fromkeys([f"{low:.1%}", f"{high:.1%}"]))
            found = {
                "expected": say("exercises.sweep.expected", event=event, share=shares),
                "got": say("exercises.sweep.got", event=event, share=share, count=corpus.calls),
            }
    return found


@contextmanager
def _generator(seed: np.random.SeedSequence) -> Iterator[np.random.Generator]:
    """Yield a generator. Meanwhile ``np.random.choice`` and the like draw on the same numbers."""
    rng, usual = np.random.default_rng(seed), np.random.mtrand.get_bit_generator()
    np.random.mtrand.set_bit_generator(rng.bit_generator)
    try:
        yield rng
    finally:
        np.random.mtrand.set_bit_generator(usual)


def _trial(
    function: Callable[..., Any], corpus: Corpus, seed: np.random.SeedSequence, starts: np.ndarray
) -> Trial:
    """Sweep once from each start. Of each kind of output, keep the first."""
    ends: list[list[int]] = []
    output: dict[str, str] = {}
    with _generator(seed) as rng:
        for state in starts.tolist():
            done = call(function, *deepcopy(_arguments(corpus, state)).values(), rng)
            if done.error is not None:
                raise Failed(failure(done.error, input=_given(corpus, state), **done.output))
            try:
                ends.append(_state(done.value, corpus))
            except Unreadable as fault:
                evidence = details(input=_given(corpus, state), got=fault.got, **done.output)
                raise Failed(Verdict("wrong", str(fault), fault.mistake, evidence)) from None
            output = {kind: output.get(kind) or text for kind, text in done.output.items()}
    return Trial(corpus, seed, starts, np.array(ends, dtype=int), output)


def _arguments(corpus: Corpus, state: list[int]) -> Case:
    sizes = {"K": corpus.K, "V": corpus.V, "alpha": corpus.alpha, "eta": corpus.eta}
    return {"docs": corpus.docs, "z": corpus.nested(state), **sizes}


def _given(corpus: Corpus, state: list[int]) -> str:
    return pasteable("sweep", _arguments(corpus, state) | {"rng": "np.random.default_rng()"})


def _state(value: Any, corpus: Corpus) -> list[Any]:
    """Return the z that a call gave, as a state."""
    require_value(value)
    try:
        fits = list(map(len, value)) == list(map(len, corpus.docs))
    except TypeError:
        fits = False
    state = [topic for topics in value for topic in topics] if fits else []
    if not all(isinstance(topic, int | np.integer) for topic in state):
        topics = numbers(state, "z")
        state, fits = topics.ravel().tolist(), topics.size == len(state)
    if not fits:
        raise Unreadable("nesting", value)
    if not set(state) <= set(range(corpus.K)):
        raise Unreadable("topics", corpus.nested(np.array(state).tolist()), last=corpus.K - 1)
    return state


def _known_bugs(function: Callable[..., Any], trials: list[Trial]) -> list[str]:
    """Return the fewest mistakes that, from the same random numbers, reproduce every call."""
    if all((trial.ends == trial.starts).all() for trial in trials):
        return ["unchanged"]
    for count in range(1, MAX_SLIPS + 1):
        for slips, step in product(combinations(SLIPS, count), (1, -1)):
            if all(_reproduces(slips, step, trial) for trial in reversed(trials)):
                return mistakes_in(slips)
    for trial in reversed(trials):
        other_starts = np.random.default_rng(0).choice(trial.corpus.states, len(trial.starts))
        if (_trial(function, trial.corpus, trial.seed, other_starts).ends != trial.ends).any():
            return []
    return ["z_ignored"]


def _reproduces(slips: Slips, step: int, trial: Trial) -> bool:
    """Tell whether a sweep with these slips, forwards or backwards, ends as each call did."""
    uniforms = np.random.default_rng(trial.seed).random(trial.starts.shape)
    order = list(range(len(trial.corpus.tokens)))[::step]
    with np.errstate(all="ignore"):
        return bool((trial.corpus.replay(slips, order, trial.starts, uniforms) == trial.ends).all())


def _report(
    exercise: Exercise, trial: Trial, evidence: dict[str, str], mistakes: list[str]
) -> Verdict:
    given = _given(trial.corpus, trial.starts[0].tolist())
    if trial.corpus.z is None:
        given = f"{say('exercises.sweep.drawn')}\n{given}"
    summary = sentences(*map(exercise.explanation, mistakes)) or say("exercises.sweep.differs")
    found = details(input=given, **evidence, **trial.output)
    return Verdict("wrong", summary, mistakes[0] if mistakes else None, found)
