"""QTI 1.2 as Canvas reads it: one quiz, with a group for each question that draws one variant."""

import io
from decimal import Decimal
from zipfile import ZIP_DEFLATED, ZipFile

from tutor_kit.grading.handout.lms.bands import Band
from tutor_kit.grading.handout.lms.items import Group, Item
from tutor_kit.grading.rendering import render
from tutor_kit.grading.safe_text import digest

NAME, ENDING = "Canvas", ".zip"
SMALLEST = Decimal("0.01")  # Canvas keeps four decimal places, which below this are not 3 digits


def misfit(item: Item) -> str:
    if item.blanks[1:]:
        return "several"
    if item.blanks and 0 < abs(item.blanks[0].bands[0].centre) < SMALLEST:
        return "small"
    return item.misfit([_right(blank.bands) for blank in item.blanks])


def pack(title: str, groups: list[Group]) -> bytes:
    # Canvas replaces an earlier import that has the same identifier, so each content has its own.
    contents = [
        title,
        *((g.points, i.prompt, i.options, i.blanks) for g in groups for i in g.items),
    ]
    name = f"tutor_{digest(repr(contents).encode())}"
    values = {"title": title, "groups": groups, "name": name, "right": _right}
    packed = io.BytesIO()
    with ZipFile(packed, "w", ZIP_DEFLATED) as archive:
        archive.writestr("imsmanifest.xml", render("qti-manifest.xml", **values))
        archive.writestr(f"{name}/{name}.xml", render("qti.xml", **values))
        archive.writestr(f"{name}/assessment_meta.xml", render("qti-quiz.xml", **values))
    return packed.getvalue()


def _right(bands: list[Band]) -> list[Band]:
    """Canvas gives full marks to every number that is listed, whatever score stands beside it."""
    return [band for band in bands if band.credit == 1]
