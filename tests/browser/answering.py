"""What the tests of answering share, on the site, on a sheet and in Jupyter."""

import json
import re
from base64 import b64decode

from tutor_kit.grading import grade
from tutor_kit.quiz.form import Text
from tutor_kit.quiz.question import open_question

EXPLAIN = open_question(
    id="explain-centring",
    anchor="",
    title=Text("中心化", "Centring"),
    prompt=Text("PCA 为什么先中心化？", "Explain why PCA centres first."),
    hint=Text("", ""),
)


def download(page, button):
    with page.expect_download() as started:
        button.click()
    path = started.value.path()
    return path.rename(path.with_suffix(".json"))


def in_text(text):
    return json.loads(b64decode(re.search("TUTOR-ANSWERS:(.*?):END", text)[1]))


def graded(file, out):
    """Return the total and the maximum that `tutor grade` gives to one answer file."""
    (result,) = grade([file], out)
    return [f"{result.total:g}", f"{result.max_total:g}"]


def second_tab(page):
    other = page.context.new_page()
    other.goto(page.url)
    return other
