"""Doing the same work for every student, on several cores when the class is large."""

import signal
from collections.abc import Callable
from functools import partial
from multiprocessing import get_context
from typing import Any, TypeVar

from tutor_core.language import language, set_language
from tutor_core.progress import progress

T = TypeVar("T")
WORTH_SHARING = 3000  # answers; below this, starting the processes costs more than it saves


def for_each(
    work: Callable[..., T], tasks: list[tuple[Any, ...]], label: str, *, answers: int, jobs: int
) -> list[T]:
    """Return ``work(*task)`` for each task, in order, with a progress bar."""
    if jobs < 2 or answers < WORTH_SHARING:
        return [work(*task) for task in progress(tasks, label)]
    # The workers leave Ctrl-C to this process, which stops them.
    with get_context("spawn").Pool(jobs, signal.signal, (signal.SIGINT, signal.SIG_IGN)) as pool:
        done = pool.imap(partial(_speaking, language(), work), tasks, chunksize=10)
        return list(progress(done, label, len(tasks)))


def _speaking(lang: str, work: Callable[..., T], task: tuple[Any, ...]) -> T:
    set_language(lang)
    return work(*task)
