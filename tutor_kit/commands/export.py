"""``tutor export``."""

from typing import Any

from tutor_core.language import say
from tutor_kit.commands import OWN_BANK, QUESTIONS, SEED, Option, warn

ABOUT = {
    "en": "Write questions as a file that Moodle or Canvas imports.",
    "zh": "把题目导出成可以导入 Moodle 或 Canvas 的文件。",
}
OPTIONS = [
    Option(
        "--to",
        en="moodle for Moodle XML, or qti for Canvas",
        zh="moodle 表示 Moodle XML，qti 用于 Canvas",
        required=True,
        choices=("moodle", "qti"),
        type=str.lower,
    ),
    Option(
        "--out FILE",
        en="the file to write: .xml for Moodle, .zip for Canvas",
        zh="要生成的文件：Moodle 用 .xml，Canvas 用 .zip",
        required=True,
    ),
    Option(
        "--variants N",
        en="how many variants of each question whose numbers vary (default: 10)",
        zh="可以换数的题目各出几道变式（默认 10 道）",
        type=int,
    ),
    Option(
        "--questions",
        en="the questions and their points, as in: svd-energy lda-gibbs=2 (default: all those "
        "of --bank, or all the book's)",
        zh="题号和分值，如 svd-energy lda-gibbs=2（默认导出 --bank 里的全部题目；"
        "没有题库时导出本书的全部题目）",
        **QUESTIONS,
    ),
    OWN_BANK,
    Option(
        "--title",
        en="the name of Moodle's category or Canvas's quiz (default: the file's name)",
        zh="Moodle 题目类别或 Canvas 测验的名称（默认用文件名）",
    ),
    SEED,
]


def run(lang: str | None, **options: Any) -> None:
    from tutor_kit.grading.handout.lms import export

    counts = export(**options, warn=warn).values()
    facts = {"questions": sum(map(bool, counts)), "left": sum(not count for count in counts)}
    print(say("export.done.written", out=options["out"], items=sum(counts), **facts))
    print(say(f"export.done.{options['to']}"))
