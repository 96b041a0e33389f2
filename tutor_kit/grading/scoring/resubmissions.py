"""Which of a student's several submissions counts."""

from tutor_kit.grading.collect.submissions import Submission

KEEP = ("last", "first", "best")


def counted(
    submissions: list[Submission], totals: dict[int, float], keep: str
) -> tuple[int, list[int]]:
    """Return the one that counts, and any others that might as well, since their order is unknown.

    ``totals`` has the places of those that may count. Where their times do not decide, the order
    of the input does.
    """

    def beats(one: int, other: int) -> bool:
        earlier, later = (one, other) if keep == "first" else (other, one)
        return _is_before(submissions[earlier], submissions[later])

    best = max(totals.values())
    places = [place for place, total in totals.items() if keep != "best" or total == best]
    chosen, *others = places if keep == "first" else reversed(places)
    for place in others:
        if beats(place, chosen):
            chosen = place
    rivals = [place for place in places if place != chosen and not beats(chosen, place)]
    return chosen, [] if keep == "best" else rivals


def _is_before(one: Submission, other: Submission) -> bool:
    first, second = one.time, other.time
    if first and second and (first.is_before(second) or second.is_before(first)):
        return first.is_before(second)
    return one.attempt is not None and other.attempt is not None and one.attempt < other.attempt
