"""``tutor assign``."""

from pathlib import Path
from typing import Any

from tutor_core.language import language, say
from tutor_kit.commands import ENCODING, JOBS, OWN_BANK, QUESTIONS_TO_SET, SEED, Option, warn

ABOUT = {
    "en": "Write one homework sheet for the class, on which each student gets their own numbers.",
    "zh": "生成一份全班通用的作业网页，各人看到的数字不同。",
}
OPTIONS = [
    Option(
        "roster",
        en="a table of student ids and names (CSV, TSV, xlsx, xls or ods)",
        zh="含学号和姓名的名单（CSV、TSV、xlsx、xls 或 ods）",
        metavar="ROSTER",
    ),
    Option(
        "--out DIR",
        en="a new folder for the assignment",
        zh="存放这次作业的新文件夹",
        required=True,
    ),
    QUESTIONS_TO_SET,
    OWN_BANK,
    Option(
        "--title",
        en="the heading of the sheets (default: the folder's name)",
        zh="作业的标题（默认用文件夹的名字）",
    ),
    JOBS,
    SEED,
    ENCODING,
]


def run(lang: str | None, **options: Any) -> None:
    from tutor_kit.grading import assign
    from tutor_kit.grading.safe_text import number
    from tutor_kit.grading.workers import prepare_process

    prepare_process(language())
    homework, out = assign(**options, warn=warn), Path(options["out"]).as_posix()
    facts = {"students": len(homework.roster), "questions": len(homework.points), "out": out}
    print(say("grading.done.assign", points=number(sum(homework.points.values())), **facts))
