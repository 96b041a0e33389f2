"""Reading a column of dates and times."""

import re
import unicodedata
import warnings
from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from dateutil import parser

ZONES = timedelta(hours=14)  # how far a clock whose zone is not stated can be from UTC
_ISO = re.compile(r"\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d(\.\d+)?Z?")
_AFTERNOON = "下午|晚上|傍晚|中午"
# dateutil knows English alone, and takes the sign of "GMT+8" the wrong way round.
_RESPELLINGS = [
    (r"(星期|周|週)[一二三四五六日天]|[()]|(GMT|UTC)(?=[+-]\d)", " "),
    (r"(\d+) ?年 ?(\d+) ?月 ?(\d+) ?[日号號]?", r"\1-\2-\3 "),
    (r"(\d+)[时時点點](\d+)分?(?:(\d+)秒)?", lambda time: ":".join(time.groups("00"))),
    (rf"(?:{_AFTERNOON}) ?(\d+:[\d:]+)|(\d+:[\d:]+) ?(?:{_AFTERNOON})", r" \1\2 PM"),
    (r"(?:上午|早上|凌晨) ?(\d+:[\d:]+)|(\d+:[\d:]+) ?(?:上午|早上|凌晨)", r" \1\2 AM"),
]


class Time(NamedTuple):
    """A time read both ways, since 3/5/2026 may be in March or in May. Mostly the two agree."""

    month_first: datetime
    day_first: datetime

    def is_before(self, other: "Time") -> bool:
        """Tell whether this is the earlier one however the two are read."""
        return all(map(_is_before, self, other))


def _is_before(one: datetime, other: datetime) -> bool:
    if bool(one.tzinfo) == bool(other.tzinfo):
        return one < other
    clocks = [
        time.replace(tzinfo=None) - (time.utcoffset() or timedelta()) for time in (one, other)
    ]
    return clocks[1] - clocks[0] > ZONES


def read_times(column: Sequence[str]) -> list[Time | None]:
    """Return each cell's time, or None. One 25/3/2026 puts the day first in the whole column."""
    texts = [text if _ISO.fullmatch(text) else _respelt(text) for text in column]
    times = [_time(text) for text in texts]
    day_first = set()
    for text, time in zip(texts, times, strict=True):
        if time and (found := re.match(r"(\d\d?)[-/.](\d\d?)[-/.]", text)):
            first, second = int(found[1]), int(found[2])
            day_first |= {first > 12} if max(first, second) > 12 else set()
    if len(day_first) != 1:
        return times
    way = day_first.pop()
    return [time and Time(time[way], time[way]) for time in times]


def _respelt(text: str) -> str:
    text = unicodedata.normalize("NFKC", text[:100])
    if re.fullmatch(r"[45]\d{4}(\.\d+)?", text):  # a spreadsheet's date that has lost its format
        return str(datetime(1899, 12, 30) + timedelta(seconds=round(float(text) * 24 * 3600)))
    for pattern, replacement in _RESPELLINGS:
        text = re.sub(pattern, replacement, text)  # type: ignore[call-overload]
    return text.strip()


def _time(text: str) -> Time | None:
    year_first = bool(re.match(r"\d{4}", text))
    # The library fills in what a text leaves out, so two defaults show whether it names a day.
    defaults = datetime(2000, 1, 20), datetime(2000, 3, 21)
    try:
        if _ISO.fullmatch(text):  # as in every answer file, and a hundred times as fast
            return Time(*[datetime.fromisoformat(text)] * 2)
        with warnings.catch_warnings(action="ignore"):  # a zone such as CST counts as not stated
            one = parser.parse(text, default=defaults[0], dayfirst=False)
            other = parser.parse(text, default=defaults[1], dayfirst=not year_first)
        one.utcoffset()  # raises for an impossible zone
    except (ValueError, ArithmeticError):
        return None
    return Time(one, other) if {one.month, one.day} == {other.month, other.day} else None
