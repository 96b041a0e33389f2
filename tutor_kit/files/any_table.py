"""A table in any format. Its contents tell which, not its name."""

from collections.abc import Iterator
from pathlib import Path

from tutor_kit.files import delimited, html_tables
from tutor_kit.files.disk import MAX_BYTES, read_bytes
from tutor_kit.files.encoding import decode
from tutor_kit.files.excel_read import OLD_OFFICE, ZIP, workbook
from tutor_kit.files.rows import Sheet


def is_workbook(data: bytes) -> bool:
    """Tell an xlsx, xls or ods file from text."""
    return data.startswith((ZIP, OLD_OFFICE))


def sheets(
    data: bytes, name: str | Path, max_bytes: int = MAX_BYTES, encoding: str | None = None
) -> Iterator[Sheet]:
    """Yield the rows of each visible sheet of a workbook, each table of a page, or a CSV or TSV."""
    if is_workbook(data):
        yield from workbook(data, name, max_bytes)
        return
    text, encoding = decode(data, name, encoding)
    for sheet in text_sheets(text, name):
        sheet.encoding = encoding
        yield sheet


def text_sheets(text: str, name: str | Path) -> list[Sheet]:
    """Return each table of a page, or the one of a CSV or TSV."""
    if html_tables.is_markup(text):
        return html_tables.tables(text, name)
    return [Sheet.of(delimited.records(text, name), name)]


def read_table(path: str | Path, max_bytes: int = MAX_BYTES, encoding: str | None = None) -> Sheet:
    """Return the rows of a file's first sheet that has any.

    Every cell is text, without surrounding space. Empty rows are left out; a title is not.
    """
    found = sheets(read_bytes(path, max_bytes), path, max_bytes, encoding)
    return next(filter(None, found), Sheet())
