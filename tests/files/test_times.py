"""Columns of dates and times."""

from datetime import UTC, datetime

import pytest

from tutor_kit.files.times import read_times


@pytest.mark.parametrize(
    "text",
    [
        "2026-03-05 14:10",
        "2026/3/5 下午2:10:00",
        "2026/03/05 2:10:00 下午",
        "２０２６年３月５日 星期四 14:10",
        "2026年03月5日 14时10分",
        "5 March 2026  2:10 PM",
        "Thursday, 5 March 2026, 2:10\u202fPM",
        "Mar 5, 2026 at 2:10pm",
        "2026.3.5 14:10:00",
        "46086.590277",  # a spreadsheet's number, cut off a little short of the minute
        "46086.59028",
    ],
)
def test_one_time_in_many_spellings(text):
    assert read_times([text]) == [(datetime(2026, 3, 5, 14, 10),) * 2]


@pytest.mark.parametrize(
    "text", ["2026-03-05 06:10:00 UTC", "2026-03-05T06:10:00.000Z", "2026/03/05 2:10:00 PM GMT+8"]
)
def test_zones(text):
    assert read_times([text])[0].month_first == datetime(2026, 3, 5, 6, 10, tzinfo=UTC)


@pytest.mark.parametrize("text", ["", "-", "3", "10:30", "5 mins 3 secs", "yesterday", "9" * 99])
def test_what_names_no_day_is_no_time(text):
    assert read_times([text]) == [None]


@pytest.mark.parametrize(
    ("column", "order"),
    [
        (["3/5/2026 9:10 AM", "3/5/2026 2:10 PM"], (True, False)),
        (["3/5/2026", "4/2/2026"], (False, False)),
        (["3/5/2026", "4/2/2026", "3/25/2026"], (True, False)),
        (["3/5/2026", "4/2/2026", "25/3/2026"], (False, True)),
        (["2026-03-05 09:00", "2026-03-05T12:00Z"], (False, False)),
        (["2026-03-05 09:00", "2026-03-07T12:00Z"], (True, False)),
        (["46086.4", "46086.5"], (True, False)),
    ],
)
def test_an_order_holds_only_if_every_reading_gives_it(column, order):
    one, other, *_ = read_times(column)
    assert (one.is_before(other), other.is_before(one)) == order
