"""Writing spreadsheets in which text stays text and numbers are numbers."""

import csv
import io
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypeAlias

from tutor_core.language import say
from tutor_kit.files.disk import unsaved, write_bytes

MAX_CELL = 32_767  # Excel's limit, in units of UTF-16

Cells: TypeAlias = Sequence[str | float | None]
Columns: TypeAlias = Sequence[tuple[str, int, str]]


def write_csv(path: Path, rows: Iterable[Cells], number: Callable[[float], str] = str) -> None:
    """Write a CSV file, with an apostrophe before any text that Excel would run as a formula."""

    def text(cell: str | float | None) -> str:
        if isinstance(cell, str):
            return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) else cell
        return "" if cell is None else number(cell)

    table = io.StringIO()
    csv.writer(table).writerows(map(text, row) for row in rows)
    write_bytes(path, table.getvalue().encode("utf-8-sig"))


def write_xlsx(path: Path, title: str, columns: Columns, rows: Iterable[Cells]) -> None:
    """Write one sheet. A column is a header, a width and a style: text, wrap, entry or number."""
    write_workbook(path, {title: (columns, rows)}, streaming=False)


def write_workbook(
    path: Path, sheets: Mapping[str, tuple[Columns, Iterable[Cells]]], *, streaming: bool = True
) -> None:
    """Write several sheets, given by title. ``streaming`` is slower, but holds only one row."""
    from xlsxwriter import Workbook  # slow to load, and the processes that grade never need it
    from xlsxwriter.exceptions import FileCreateError

    saved = io.BytesIO()
    try:
        with (
            TemporaryDirectory(ignore_cleanup_errors=True) as scratch,
            Workbook(saved, {"constant_memory": streaming, "tmpdir": scratch}) as book,
        ):
            for title, (columns, rows) in sheets.items():
                _fill(book, title, columns, rows)
    except (OSError, FileCreateError) as error:
        raise unsaved(path, error if isinstance(error, OSError) else error.args[0]) from None
    write_bytes(path, saved.getvalue())


def _fill(book: Any, title: str, columns: Columns, rows: Iterable[Cells]) -> None:
    # In the format "@", Excel leaves 8/11 and 00731 alone even when the cell is edited.
    text = {"num_format": "@", "valign": "top"}
    styles = {
        "text": book.add_format(text),
        "wrap": book.add_format(text | {"text_wrap": True}),
        "entry": book.add_format(text | {"bg_color": "#FFF6D5", "border": 4}),
        "number": book.add_format({"valign": "top"}),
    }
    heading = book.add_format({"bold": True, "bottom": 1, "text_wrap": True, "valign": "top"})
    sheet = book.add_worksheet(title)
    for column, (header, width, style) in enumerate(columns):
        sheet.set_column(column, column, width, styles[style])
        sheet.write_string(0, column, header, heading)
    row = 0
    for row, cells in enumerate(rows, 1):
        for column, cell in enumerate(cells):
            if isinstance(cell, str):
                if cell:
                    sheet.write_string(row, column, _storable(cell))
            elif cell is not None:
                sheet.write_number(row, column, cell)
    sheet.freeze_panes(1, 2)
    sheet.autofilter(0, 0, row, len(columns) - 1)
    sheet.ignore_errors({"number_stored_as_text": "A1:XFD1048576"})


def _storable(text: str) -> str:
    """Return a text that fits in a cell. If it has to be cut, its end says so."""
    if 2 * len(text) >= MAX_CELL and len(units := text.encode("utf-16-le")) > 2 * MAX_CELL:
        mark = say("files.cut", length=len(text))
        return units[: 2 * (MAX_CELL - len(mark))].decode("utf-16-le", "ignore") + mark
    return f"{text} " if text.endswith("</r>") else text  # xlsxwriter takes <r>…</r> for markup
