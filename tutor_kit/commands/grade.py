"""``tutor grade``."""

import os
from pathlib import Path
from statistics import fmean
from typing import Any

from tutor_core.language import language, say
from tutor_kit.commands import JOBS, QUESTIONS, Option, warn

ABOUT = {
    "en": "Grade answers, and write grades, feedback, a report and a review file.",
    "zh": "批改答案，生成成绩表、个人反馈、班级报告和复核表。",
}
OPTIONS = [
    Option(
        "inputs",
        en="tables (CSV, TSV, xlsx, xls, ods), answer files or pasted text, or folders or zips"
        " of them",
        zh="答案表（CSV、TSV、xlsx、xls、ods）、答案文件、粘贴的答案文本，或装着它们的文件夹、zip",
        nargs="+",
        metavar="ANSWERS",
    ),
    Option(
        "--out DIR",
        en="the folder for the results; use the same one to regrade, and your marks are kept",
        zh="存放结果的文件夹；重新批改时沿用它，人工给分就会保留",
        required=True,
    ),
    Option(
        "--questions",
        en="the questions that count and their points, as in: svd-energy lda-gibbs=2",
        zh="计分的题目及分值，例如 svd-energy lda-gibbs=2",
        **QUESTIONS,
    ),
    Option(
        "--bank FILE",
        en="a TOML file of your own questions; for an assignment, a corrected one to regrade by",
        zh="自编题库（TOML 文件）；批改作业时，给出改正过的题库即可重新批改",
    ),
    Option(
        "--title",
        en="the heading of the pages, and the column's name in Canvas and Moodle",
        zh="各页面的标题，也是导入 Canvas 和 Moodle 时的列名",
    ),
    JOBS,
    Option(
        "--assignment DIR",
        en="the folder that “tutor assign” made, if these are answers to it",
        zh="批改作业时，给出“tutor assign”生成的文件夹",
    ),
    Option(
        "--roster FILE",
        en="the class list; for homework, a newer one that has those who joined late",
        zh="班级名单；批改作业时，如有后来加入的学生，请给出新名单",
    ),
    Option(
        "--deadline TIME",
        en='when the work was due, as in "2026-10-12 23:59", by this computer\'s time zone',
        zh='截止时间，例如 "2026-10-12 23:59"，按这台电脑的时区',
    ),
    Option(
        "--columns FILE",
        en="a table that maps headers to question ids (default: columns.csv in the results)",
        zh="表头与题号的对照表（默认用结果文件夹里的 columns.csv）",
    ),
    Option(
        "--marks FILE",
        en="also take marks and notes from this copy of the review file",
        zh="再从复核表的这份副本中读取给分和评语",
    ),
    Option(
        "--keep",
        en="which of a student's several submissions counts (default: last)",
        zh="同一学生多次提交时算哪一次：最后、最早或最高（默认 last）",
        choices=("last", "first", "best"),
    ),
    Option(
        "--book ADDRESS",
        en="the book's web address or built folder, for links to it (default: TUTOR_BOOK)",
        zh="本书的网址或构建好的文件夹，用于生成链接（默认取 TUTOR_BOOK）",
        default=os.environ.get("TUTOR_BOOK"),
    ),
    Option(
        "--encoding NAME",
        en="the encoding of the tables of answers and the roster, such as gb18030, if it was "
        "not told rightly",
        zh="答案表和名单的编码，如 gb18030；自动判断不对时才需要",
    ),
    Option(
        "--replace",
        en="regrade in this folder even though most students or their answers differ from the "
        "last run's, and forget that run's deadline and corrected bank",
        zh="即使多数学生或答案与上次不同，也在这个文件夹里重新批改，且不再沿用上次的截止时间和改正过的题库",
        action="store_true",
    ),
]


def run(lang: str | None, **options: Any) -> None:
    from tutor_kit.grading import grade
    from tutor_kit.grading.assignment import read_assignment
    from tutor_kit.grading.collect.generated_tables import paper_beside
    from tutor_kit.grading.safe_text import number
    from tutor_kit.grading.workers import prepare_process

    if not lang and (assignment := options.get("assignment") or paper_beside(options["inputs"])):
        lang = read_assignment(assignment).language  # feedback in the language of the sheets
    prepare_process(language(lang))
    results = grade(**options, warn=warn)
    totals = [result.total for result in results if result.present]
    facts = {
        "students": len(totals),
        "absent": len(results) - len(totals),
        "mean": number(round(fmean(totals or [0]), 2)),
        "points": number(results[0].max_total),
        "review": sum(result.needs_review for result in results),
    }
    print(say("grading.done.grade", out=Path(options["out"]).as_posix(), **facts))
