"""Questions as a file that a learning platform imports. See docs/course.md."""

import random
from collections.abc import Callable, Iterable
from itertools import islice
from pathlib import Path

from tutor_core.language import say
from tutor_core.progress import progress
from tutor_kit.files import write_bytes
from tutor_kit.grading.handout.lms import moodle, qti
from tutor_kit.grading.handout.lms.items import Group, Item
from tutor_kit.grading.handout.variants import PATIENCE, different
from tutor_kit.grading.notes import Warn
from tutor_kit.grading.safe_text import clean
from tutor_kit.grading.selection import select
from tutor_kit.questions import BANK
from tutor_kit.quiz import Question

__all__ = ["export"]

MAX_VARIANTS = 200
FORMATS = {"moodle": moodle, "qti": qti}


def export(
    to: str,
    out: str | Path,
    *,
    variants: int = 10,
    questions: Iterable[str] = (),
    bank: str | Path | None = None,
    title: str | None = None,
    seed: int | None = None,
    warn: Warn = print,
) -> dict[str, int]:
    """Write the file, and return how many variants each question has in it: none, if left out.

    The arguments are those of ``tutor export``.
    """
    out, platform, chance = Path(out), FORMATS[to], random.Random(seed)
    if not 1 <= variants <= MAX_VARIANTS:
        raise ValueError(say("export.done.variants", limit=MAX_VARIANTS))
    if out.suffix.lower() != platform.ENDING:
        facts = {"platform": platform.NAME, "ending": platform.ENDING}
        raise ValueError(say("export.done.ending", out=out, **facts))
    chosen = select(list(questions) or ([] if bank else BANK), bank)
    groups = []
    for name, question in progress(chosen.questions().items(), say("export.done.drawing")):
        items = _items(question, variants, chance.getrandbits(63), platform.misfit, warn)
        groups.append(Group(question, chosen.points[name], items))
    if not (kept := [group for group in groups if group.items]):
        raise ValueError(say("export.done.none", platform=platform.NAME))
    write_bytes(out, platform.pack(clean(title or out.stem), kept))
    return {group.question.id: len(group.items) for group in groups}


def _items(
    question: Question, count: int, seed: int, misfit: Callable[[Item], str], warn: Warn
) -> list[Item]:
    """Return variants that the platform marks as we do, and say what had to be left out."""
    items, reason = [], ""
    for item in map(Item, islice(different(question, seed), PATIENCE + 3 * count)):
        if fault := misfit(item):
            reason = say(f"export.misfit.{fault}")
        else:
            items.append(item)
        if len(items) == count:
            break
    if reason:
        warn(say(f"export.done.{'some' if items else 'left_out'}", id=question.id, reason=reason))
    if question.varies and 0 < len(items) < count:
        warn(say("export.done.few", id=question.id, count=len(items), asked=count))
    return items
