"""Moodle XML: a category for each question, from which a quiz can draw one variant."""

import re
from html import escape

from tutor_kit.grading.handout.lms.items import Blank, Group, Item, html
from tutor_kit.grading.rendering import render
from tutor_kit.grading.safe_text import plain

NAME, ENDING = "Moodle", ".xml"


def misfit(item: Item) -> str:
    return item.misfit([blank.bands for blank in item.blanks])


def pack(title: str, groups: list[Group]) -> bytes:
    return render("moodle.xml", title=title, groups=groups, cloze=_cloze, html=html)


def _cloze(item: Item) -> str:
    """Return the text of an "embedded answers" question, in which only our blanks are fields."""

    def inert(text: str) -> str:
        return re.sub(r"\{(?=\d*:|#)", "&#123;", text)

    blanks = (f"<p>{inert(blank.label)} {_field(blank)}</p>" for blank in item.blanks)
    return inert(item.prompt) + "".join(blanks)


def _field(blank: Blank) -> str:
    answers = (
        f"%{band.credit * 100:.0f}%{plain(band.centre)}:{plain(band.margin)}"
        + (f"#{_feedback(band.message)}" if band.message else "")
        for band in blank.bands
    )
    return f"{{1:NUMERICAL:{'~'.join(answers)}}}"


def _feedback(message: str) -> str:
    r"""Moodle ends a message at ~ or }, decodes its entities once, and drops a \ before } or #."""
    text = escape(re.sub(r"\\(?=[}#])", "&#92;", html(message)), quote=False)
    return re.sub(r"[\\~{}]", lambda sign: f"&#{ord(sign[0])};", text)
