"""A progress bar for long jobs."""

import os
from collections.abc import Iterable
from typing import TypeVar

from tqdm.auto import tqdm

T = TypeVar("T")


def progress(items: Iterable[T], label: str, total: int | None = None) -> Iterable[T]:
    """Iterate, with a bar in a terminal or notebook once a second has passed.

    Pipes and log files get no bar, and neither does anything while ``TQDM_DISABLE`` is set.
    """
    disable = True if os.environ.get("TQDM_DISABLE") else None
    return tqdm(items, desc=label, total=total, delay=1, leave=False, disable=disable)
