"""``columns.csv``, in which the instructor says what the headers that were not recognised mean."""

from collections.abc import Collection, Iterable
from pathlib import Path

from tutor_core.language import say
from tutor_kit.files import FileError, read_table
from tutor_kit.files.excel_write import write_csv
from tutor_kit.files.header_rows import columns_under
from tutor_kit.files.naming import bare
from tutor_kit.grading.collect.headers import FIELDS, IGNORE
from tutor_kit.grading.safe_text import clean

NAME = "columns.csv"
HEADER = ["column", "question"]


def read(
    path: str | Path, questions: Collection[str], encoding: str | None = None
) -> dict[str, str]:
    """Return the question or field that the instructor entered beside each bare header."""
    known = {bare(key): key for key in (*FIELDS, IGNORE, *questions)}
    known |= {"学号": "student_id", "姓名": "name", "班级": "section", "忽略": IGNORE}
    mapping: dict[str, str] = {}
    for row in columns_under(read_table(path, encoding=encoding), HEADER):
        header, key = map(bare, row.cells)
        where = {"file": path, "row": row.number, "text": clean(row.cells[1])}
        if key and key not in known:
            raise FileError(say("grading.table.bad_mapping", **where))
        if key and mapping.setdefault(header, known[key]) != known[key]:
            raise FileError(say("grading.table.mapped_twice", **where))
    return mapping


def extend(path: Path, headers: Iterable[str], target: Path, encoding: str | None = None) -> None:
    """Write to ``target`` the rows of a mapping, and one for each header that it lacks, if any."""
    table = read_table(path, encoding=encoding) if path.exists() else []
    rows = [row.cells for row in columns_under(table, HEADER)]
    listed = {"", *(bare(header) for header, _ in rows)}
    if new := {bare(header): header for header in headers if bare(header) not in listed}:
        write_csv(target, [HEADER, *rows, *([header, ""] for header in new.values())])
