"""The subcommands of ``tutor``: one module each, found by its name.

A module has ``ABOUT``, a sentence in each language; ``OPTIONS``; and ``run(lang, **options)``.
An option that the user left out is not passed on, so its one default is that of the function
which does the work. A module imports that function inside ``run``, so that ``--help`` answers
at once and no command waits for another's libraries.
"""

import sys
from argparse import SUPPRESS, ArgumentParser
from typing import Any

from tqdm import tqdm

from tutor_core.language import language, say

QUESTIONS: dict[str, Any] = {"nargs": "+", "action": "extend", "metavar": "ID[=POINTS]"}


class Option:
    """A command-line argument, with its help in both languages and its settings for argparse.

    ``usage`` is its name, followed by the word that stands for its value, as in ``--out DIR``.
    """

    def __init__(self, usage: str, *, en: str, zh: str, **settings: Any) -> None:
        self.name, _, value = usage.partition(" ")
        self.help = {"en": en, "zh": zh}
        self.settings: dict[str, Any] = {"default": SUPPRESS, **settings}
        if value:
            self.settings["metavar"] = value

    def add_to(self, parser: ArgumentParser) -> None:
        """Add the argument to a parser, with its help in the current language."""
        parser.add_argument(self.name, help=self.help[language()], **self.settings)


# The options that several commands have.
OWN_BANK = Option(
    "--bank FILE",
    en="a TOML file of your own questions",
    zh="自编题库（TOML 文件）",
)
QUESTIONS_TO_SET = Option(
    "--questions",
    en="the questions and their points, as in: svd-energy lda-gibbs=2 (default: all of "
    "--bank, or one for each method; a point each)",
    zh="题目及分值，例如 svd-energy lda-gibbs=2（默认是 --bank 里的全部题目，"
    "没有题库则每种方法一题；每题 1 分）",
    **QUESTIONS,
)
ENCODING = Option(
    "--encoding NAME",
    en="the roster's encoding, such as gb18030, if it was not told rightly",
    zh="名单的编码，如 gb18030；自动判断不对时才需要",
)
SEED = Option(
    "--seed",
    en="draw the same numbers as another run with this seed",
    zh="随机种子；种子相同，抽到的数字就相同",
    type=int,
)
JOBS = Option(
    "--jobs N",
    en="how many cores a large class may use (default: all, up to 4)",
    zh="人数多时使用几个处理器核心（默认全部，最多 4 个）",
    type=int,
)


def warn(message: str) -> None:
    """Print a note that does not stop the command."""
    tqdm.write(say("cli.warning", message=message), file=sys.stderr)
