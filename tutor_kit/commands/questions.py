"""``tutor questions``."""

from pathlib import Path

from tutor_core.language import say
from tutor_core.progress import progress
from tutor_kit.commands import OWN_BANK, Option, warn

ABOUT = {
    "en": "List the questions and their ids, and check a file of your own.",
    "zh": "列出题目及其题号，并检查自编题库。",
}
OPTIONS = [
    OWN_BANK,
    Option(
        "--out FILE",
        en="write a page that shows the questions with their keys: yours, if --bank is given",
        zh="生成带答案的预览网页；给了 --bank 时只含自编的题目",
    ),
]


def run(lang: str | None, bank: str | None = None, out: str | None = None) -> None:
    from tutor_kit.grading.handout.keys import write_preview
    from tutor_kit.questions import BANK
    from tutor_kit.questions.own import read_bank

    own = read_bank(bank).questions if bank else {}
    notes = [note for q in progress(own.values(), say("bank.done.checking")) for note in q.survey()]
    width = max(map(len, listed := {**BANK, **own}))
    for question in listed.values():
        print(f"{question.id:{width}} {'*' if question.varies else ' '} {question.title()}")
    print("", say("grading.done.bank"), sep="\n")
    for note in notes:
        warn(note)
    if own:
        print(say("bank.done.checked", file=bank, count=len(own)))
    if out:
        title = Path(bank).name if bank else say("bank.done.book")
        write_preview(Path(out), title, (own or BANK).values(), notes)
        print(say("bank.done.preview", out=out))
