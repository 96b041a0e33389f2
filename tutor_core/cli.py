"""The ``tutor`` command."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NoReturn

from tqdm import tqdm

from tutor_core.language import LANGUAGES, say, set_language


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, say("grading.cli.usage", message=message, command=self.prog) + "\n")


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(prog="tutor", description=say("grading.help.tutor"))
    commands = parser.add_subparsers(dest="command")

    def command(name: str, options: dict[str, dict[str, Any]]) -> None:
        about = say(f"grading.help.{name}.about")
        sub = commands.add_parser(name, help=about, description=about)
        for option, settings in options.items():
            sub.add_argument(
                option, help=say(f"grading.help.{name}.{option.lstrip('-')}"), **settings
            )
        sub.add_argument("--lang", choices=LANGUAGES, help=say("grading.help.lang"))

    parser.add_argument("--lang", choices=LANGUAGES, help=say("grading.help.lang"))
    file = {"metavar": "FILE"}
    shared: dict[str, dict[str, Any]] = {
        "--out": {"required": True, "metavar": "DIR"},
        "--questions": {"nargs": "+", "action": "extend", "default": [], "metavar": "ID[=POINTS]"},
        "--title": {},
        "--jobs": {"type": int, "metavar": "N", "default": min(os.cpu_count() or 1, 4)},
    }
    command("questions", {})
    command("assign", {"roster": {"metavar": "ROSTER"}, **shared, "--seed": {"type": int}})
    command(
        "grade",
        {
            "inputs": {"nargs": "+", "metavar": "ANSWERS"},
            **shared,
            "--assignment": {"metavar": "DIR"},
            "--roster": file,
            "--columns": file,
            "--marks": file,
            "--keep": {"choices": ("last", "first", "best"), "default": "last"},
            "--book": {"metavar": "ADDRESS", "default": os.environ.get("TUTOR_BOOK")},
        },
    )
    return parser


def _run(command: str, lang: str | None, options: dict[str, Any]) -> None:
    # Loaded late, so that --help answers at once.
    from tutor_core.grading import assign, grade, summary
    from tutor_core.grading.assignment import read_assignment
    from tutor_core.grading.workers import collect_rarely

    def warn(message: str) -> None:
        tqdm.write(say("grading.cli.warning", message=message), file=sys.stderr)

    collect_rarely()
    if command == "questions":
        print(summary.of_bank())
    elif command == "assign":
        print(summary.of_assignment(assign(**options, warn=warn), Path(options["out"])))
    else:
        if options["assignment"] and not lang:  # feedback in the language of the sheets
            set_language(read_assignment(options["assignment"]).language)
        print(summary.of_results(grade(**options, warn=warn), Path(options["out"])))


def main(arguments: Sequence[str] | None = None) -> int:
    """Run one command and return its exit status."""
    for stream in (sys.stdout, sys.stderr):  # on Windows, a pipe's code page may have no Chinese
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    early = _Parser(prog="tutor", add_help=False, allow_abbrev=False)
    early.add_argument("--lang", choices=LANGUAGES)
    if lang := early.parse_known_args(arguments)[0].lang:
        set_language(lang)
    parser = _parser()
    options = vars(parser.parse_args(arguments))
    command, _ = options.pop("command"), options.pop("lang")
    try:
        _run(command, lang, options) if command else parser.print_help()
    except BrokenPipeError:
        return 0
    except KeyboardInterrupt:
        print(say("grading.cli.interrupted"), file=sys.stderr)
        return 130
    except Exception as error:
        if os.environ.get("TUTOR_DEBUG"):
            raise
        print(say("grading.cli.error", message=" ".join(_reason(error).split())), file=sys.stderr)
        return 1
    return 0


def _reason(error: Exception) -> str:
    if isinstance(error, OSError) and error.filename:
        return say("files.unopened", file=error.filename, reason=error.strerror)
    if isinstance(error, ValueError | OSError):
        return str(error)
    return say("grading.cli.unexpected", error=repr(error))
