"""``tutor paper``."""

from pathlib import Path
from typing import Any

from tutor_core.language import say
from tutor_kit.commands import ENCODING, OWN_BANK, QUESTIONS_TO_SET, SEED, Option, warn

ABOUT = {
    "en": "Write an exam to print, in versions A, B, …, with keys and a table for the marks.",
    "zh": "生成供打印的 A、B 等多套试卷，附参考答案和登分表。",
}
OPTIONS = [
    Option(
        "--out DIR",
        en="a new folder for the exam",
        zh="存放试卷的新文件夹",
        required=True,
    ),
    Option(
        "--versions N",
        en="how many versions (default: 2)",
        zh="出几套试卷（默认 2 套）",
        type=int,
    ),
    QUESTIONS_TO_SET,
    OWN_BANK,
    Option(
        "--roster FILE",
        en="the class list, to fill in the ids and names in marks.xlsx",
        zh="学生名单，用来预先填好 marks.xlsx 的学号和姓名",
    ),
    ENCODING,
    Option(
        "--title",
        en="the heading of the papers (default: the folder's name)",
        zh="试卷的标题（默认用文件夹名）",
    ),
    SEED,
]


def run(lang: str | None, **options: Any) -> None:
    from tutor_kit.grading.handout.paper import write_paper
    from tutor_kit.grading.safe_text import number

    exam = write_paper(**options, warn=warn)
    facts = {"versions": len(exam.orders), "questions": len(exam.points)}
    total, out = number(sum(exam.points.values())), Path(options["out"]).as_posix()
    print(say("paper.done.written", **facts, points=total, out=out))
