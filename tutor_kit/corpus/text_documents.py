"""What was read from a reader's file: the texts, their other columns, and how they were found."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path

from tutor_core.language import say
from tutor_kit.files import Row

_INPUTS: set[Path] = set()  # all that this process has read texts or words from


@dataclass
class Documents:
    """Texts in the order of their source.

    Attributes:
        texts: id → text.
        header, rows: The columns' names, and each text's cells.
        columns, id_column: Which columns, counted from 0, hold the texts and the ids.
        titles: id → title, for papers that have one.
        questions: A survey column's name → the question that it asked.
        encodings: Those of the files read; none for a workbook.
        skipped: How many rows were no documents, by cause.
        doubts: What the reader should check.
    """

    texts: dict[str, str]
    header: list[str] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)
    columns: list[int] = field(default_factory=list)
    id_column: int | None = None
    titles: dict[str, str] = field(default_factory=dict)
    questions: dict[str, str] = field(default_factory=dict)
    encodings: list[str] = field(default_factory=list)
    skipped: Counter[str] = field(default_factory=Counter)
    doubts: list[str] = field(default_factory=list)

    def cells(self, column: int) -> list[str]:
        """Return a column's value for each text."""
        return [row.cell(column) for row in self.rows]

    def other_columns(self) -> list[tuple[str, list[str]]]:
        """Return the name and values of each column but the ids, and one that is the whole text."""
        taken = [self.id_column, self.columns[0] if len(self.columns) == 1 else None]
        return [(name, self.cells(i)) for i, name in enumerate(self.header) if i not in taken]

    def heading(self, *columns: int) -> str:
        """Return the names of columns for a person to read. A survey's are its questions."""
        names = (self.header[column] for column in columns)
        return " + ".join(excerpt(self.questions.get(name, name), 200) for name in names)

    def digest(self) -> str:
        """Return what is the same for the same texts in any order, and differs for others."""
        return sha256("\0".join(sorted(self.texts.values())).encode(errors="replace")).hexdigest()

    def describe(self) -> str:
        """Say how many texts there are and from which columns, with the start of the first."""
        facts = {"count": len(self.texts), "sample": excerpt(max(self.texts.values(), key=bool))}
        key = "corpus.read.column" if self.columns else "corpus.read.texts"
        return say(key, name=self.heading(*self.columns), **facts)


def excerpt(text: str, length: int = 60) -> str:
    """Return the start of a text on one line, ending at a space if there is one near the cut."""
    text = " ".join(re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", text[: 20 * length]).split())
    if len(text) <= length:
        return text
    return re.sub(r" [!-~]{0,20}$", "", text[: length + 1])[:length] + "…"


def distinct(names: Iterable[str]) -> list[str]:
    """Return the names, with " (2)", " (3)" and so on after those that have come before."""
    taken: dict[str, None] = {}
    copies: Counter[str] = Counter()
    for given in names:
        name = given
        while name in taken:
            copies[given] += 1
            name = f"{given} ({copies[given] + 1})"
        taken[name] = None
    return list(taken)


def protect(path: Path) -> None:
    """Remember that a file or folder is somebody's input, and must not be written over."""
    _INPUTS.add(path.resolve())


def is_input(path: Path) -> bool:
    """Tell whether a file or folder has been protected, under this name or another."""
    return path.exists() and any(each.exists() and path.samefile(each) for each in _INPUTS)
