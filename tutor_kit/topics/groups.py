"""Sorting documents into groups or periods by a column, and each one's share of every topic."""

import re
from calendar import monthrange
from collections import Counter
from collections.abc import Callable, Container, Sequence
from dataclasses import dataclass, field
from datetime import date, timedelta
from typing import NamedTuple

import numpy as np
from dateutil.parser import parserinfo
from scipy.special import stdtrit

from tutor_core.language import say
from tutor_core.models.base import Array
from tutor_kit.corpus.text_documents import excerpt
from tutor_kit.corpus.words import spelling
from tutor_kit.files.naming import natural_order
from tutor_kit.files.times import read_times

Period = tuple[int, str]  # its place in time, and its name

MAX_GROUPS = 20
MAX_PERIODS = 40
MIN_PERIODS = 3  # fewer show no trend, and are compared as groups
THIN = 10  # a period with fewer documents is pooled with its neighbours
RANGES = 5  # of a column with too many different numbers
READABLE = 0.8  # the share of filled cells that makes a column one of dates, or of numbers
_YEAR = r"(1[5-9][0-9]{2}|20[0-9]{2})"
_MONTH = r"(0?[1-9]|1[0-2]|[a-z]{3,9})"
_ONLY_YEAR = re.compile(rf"{_YEAR}(?:\.0| ?年度?)?")
_ONLY_MONTH = re.compile(rf"{_YEAR}[-/.年 ]+{_MONTH} ?月?|{_MONTH}[-/., ]+{_YEAR}")
_NUMERALS = str.maketrans({numeral: f" {n}" for n, numeral in enumerate("一二三四五六七八九十", 1)})
_MAY_BE_DAY = re.compile(r"\d\D+\d+\D+\d|[a-z].*\d{4}|\d{8}")
_AFTER_CLOCK = r"[ap]m|[上下]午|z|utc|[a-z]{2,3}t\b|[+-]\d\d?(:?\d\d)?"
_CLOCK = re.compile(rf"[t ]*([上下]午)? ?\d+:\d\d(:\d\d)?(\.\d+)?( ?({_AFTER_CLOCK}))*")


class Shares(NamedTuple):
    """For each group, its documents and their mean shares with 95% intervals: NaN if too few."""

    documents: Array
    mean: Array
    low: Array
    high: Array

    def widest_gaps(self, most: int = 3) -> list[tuple[int, int, int]]:
        """Return (topic, highest group, lowest group) for the topics in which groups differ most.

        A thin group takes no part, since its mean would often be the extreme by chance.
        """
        groups = np.flatnonzero(self.documents >= THIN)
        if len(groups) < 2:
            return []
        mean = self.mean[groups]
        topics = np.argsort(-np.ptp(mean, axis=0), kind="stable")[:most]
        return [(k, groups[mean[:, k].argmax()], groups[mean[:, k].argmin()]) for k in topics]


@dataclass(frozen=True)
class Grouping:
    """``members`` has each document's place in ``labels``, or −1. Periods have ``times``."""

    column: str
    labels: list[str]
    members: Array
    times: list[float] | None = None
    doubts: list[str] = field(default_factory=list)

    def shares(self, theta: Array) -> Shares:
        """Average θ over each group's documents, with Student's t interval."""
        counts = np.bincount(self.members[self.members >= 0], minlength=len(self.labels))
        mean, margin = np.full((2, len(self.labels), theta.shape[1]), np.nan)
        for g in np.flatnonzero(counts):
            own, n = theta[self.members == g], counts[g]
            mean[g] = own.mean(axis=0)
            if n > 1:
                margin[g] = stdtrit(n - 1, 0.975) * own.std(axis=0, ddof=1) / np.sqrt(n)
        return Shares(counts, mean, np.maximum(mean - margin, 0), np.minimum(mean + margin, 1))


def group(column: str, cells: Sequence[str]) -> Grouping:
    """Return periods for a column of years or dates, ranges for many numbers, or else groups."""
    values = [spelling(cell) for cell in cells]
    if not any(values):
        raise ValueError(say("study.by.empty", column=column))
    return _periods(column, values) or _ranges(column, values) or _groups(column, cells, values)


def _mostly(values: list[str], readable: Container[str]) -> bool:
    return sum(value in readable for value in values) >= READABLE * sum(map(bool, values))


def _periods(column: str, values: list[str]) -> Grouping | None:
    """Return periods as fine as most values allow. A vaguer value is kept if it lies within one."""
    values = [_CLOCK.sub("", value[:100]) for value in values]
    years = {value: span for value in set(values) if (span := _year(value))}
    months = {value: span for value in set(values) if (span := _month(value))}
    # The date library would make a day of nearly any number.
    rest = [v for v in set(values) - {*years, *months} if _MAY_BE_DAY.search(v)]
    times = {v: time for v, time in zip(rest, read_times(rest), strict=True) if time}
    days = {value: (time.month_first.date(),) * 2 for value, time in times.items()}
    spans = years | months | days
    if not _mostly(values, spans):
        return None
    starts = [first for first, _ in spans.values()]
    period = _period(starts, _mostly(values, days), _mostly(values, days | months))
    found = {
        v: period(first) for v, (first, last) in spans.items() if period(first) == period(last)
    }
    pools = _pooled(Counter(found[value] for value in values if value in found))
    place = {each: g for g, pool in enumerate(pools) for each in pool}
    members = np.array([place[found[value]] if value in found else -1 for value in values])
    doubts = _left_out(column, members)
    if either := sorted(v for v, t in times.items() if period(t.day_first.date()) != found[v]):
        doubts.append(say("study.by.month_first", column=column, value=either[0]))
    ends = ((pool[0][1].split("–")[0], pool[-1][1].split("–")[-1]) for pool in pools)
    labels = ["–".join(dict.fromkeys(pair)) for pair in ends]
    middles = [(pool[0][0] + pool[-1][0]) / 2 for pool in pools]
    is_trend = len(pools) >= MIN_PERIODS and np.bincount(members[members >= 0]).min() >= THIN
    return Grouping(column, labels, members, middles if is_trend else None, doubts)


def _pooled(sizes: Counter[Period]) -> list[list[Period]]:
    """Join neighbouring periods, from the earliest on, until none is thin."""
    if len(sizes) < MIN_PERIODS or sizes.total() < 2 * THIN:
        return [[period] for period in sorted(sizes)]
    pools: list[list[Period]] = [[]]
    for period in sorted(sizes):
        pools[-1].append(period)
        if sum(sizes[each] for each in pools[-1]) >= THIN:
            pools.append([])
    rest = pools.pop()
    pools[-1] += rest
    return pools


def _year(value: str) -> tuple[date, date] | None:
    """Return the first and last days of a year such as 2026 or 2026年."""
    found = _ONLY_YEAR.fullmatch(value)
    return (date(int(found[1]), 1, 1), date(int(found[1]), 12, 31)) if found else None


def _month(value: str) -> tuple[date, date] | None:
    """Return the first and last days of a month such as 2026-03, 2026年3月 or March 2026."""
    if not (found := _ONLY_MONTH.fullmatch(value)):
        return None
    year, name = int(found[1] or found[4]), found[2] or found[3]
    month = int(name) if name.isdigit() else parserinfo().month(name)
    return (date(year, month, 1), date(year, month, monthrange(year, month)[1])) if month else None


def _period(days: list[date], has_days: bool, has_months: bool) -> Callable[[date], Period]:
    """Return day → its period, for the finest periods that are few."""
    span = (max(days) - min(days)).days
    if has_days and span < MAX_PERIODS:
        return lambda day: (day.toordinal(), str(day))
    if has_days and span < 7 * MAX_PERIODS / 2:
        return lambda day: (
            (monday := day - timedelta(day.weekday())).toordinal(),
            say("study.by.week", day=monday),
        )
    if has_months and span < 30 * MAX_PERIODS:
        return lambda day: (12 * day.year + day.month, f"{day.year}-{day.month:02}")
    step = next(
        n for n in (1, 5, 10, 50, 500) if len({day.year // n for day in days}) <= MAX_PERIODS
    )
    return lambda day: (
        year := day.year // step * step,
        f"{year}–{year + step - 1}" if step > 1 else str(year),
    )


def _ranges(column: str, values: list[str]) -> Grouping | None:
    """Return ranges of many numbers, unless they are codes: long, of one length, and recurring."""
    numbers = {v: float(v) for v in set(values) if re.fullmatch(r"-?\d{1,15}(\.\d+)?", v)}
    widths = set(map(len, numbers))
    are_codes = len(widths) == 1 and min(widths) > 3 and "".join(numbers).isdigit()
    if (
        len(numbers) <= MAX_GROUPS
        or (are_codes and 3 * len(numbers) <= len(values))
        or not _mostly(values, numbers)
    ):
        return None
    x = np.array([numbers.get(value, np.nan) for value in values])
    tops = np.unique(np.nanquantile(x, np.arange(1, RANGES + 1) / RANGES, method="lower"))
    members = np.where(np.isnan(x), -1, np.searchsorted(tops, x))
    labels = [f"{x[members == g].min():.10g}–{top:.10g}" for g, top in enumerate(tops)]
    return Grouping(column, labels, members, doubts=_left_out(column, members))


def _groups(column: str, cells: Sequence[str], values: list[str]) -> Grouping:
    """Group values that differ only in case or width. Past the limit, the smallest are pooled."""
    sizes, spelt = Counter(filter(None, values)), dict(zip(values[::-1], cells[::-1], strict=True))
    kept = [value for value, _ in sizes.most_common(MAX_GROUPS)]
    kept.sort(key=lambda value: natural_order(value.translate(_NUMERALS)))
    labels, place = [excerpt(spelt[v], 40) for v in kept], {v: g for g, v in enumerate(kept)}
    if pooled := len(sizes) - len(kept):
        labels.append(say("study.by.others", count=pooled))
    members = np.array([place.get(value, len(kept)) if value else -1 for value in values])
    return Grouping(column, labels, members, doubts=_left_out(column, members))


def _left_out(column: str, members: Array) -> list[str]:
    count = int(np.sum(members < 0))
    return [say("study.by.left_out", column=column, count=count)] if count else []
