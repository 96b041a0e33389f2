"""The documents of one file, whose contents or suffix tell how it is to be read."""

import json
import re
from collections.abc import Iterator, Mapping
from itertools import pairwise
from pathlib import Path
from statistics import mode
from typing import Any

from tutor_core.language import say
from tutor_kit import files
from tutor_kit.corpus import bibliographies
from tutor_kit.corpus.table_files import table_documents
from tutor_kit.corpus.text_column import Request, role, row_documents
from tutor_kit.corpus.text_documents import Documents
from tutor_kit.corpus.words import Words
from tutor_kit.files import FileError, Row
from tutor_kit.files.any_table import text_sheets
from tutor_kit.files.rows import MAX_CELLS

MAX_BYTES = 200 * files.MB  # for one file, or for all that are read together
MAX_FIELDS = 1000
PLAIN = (".txt", ".md", ".markdown")
TABLES = (".csv", ".tsv", ".tab", ".xlsx", ".xlsm", ".xls", ".ods")
JSON = (".jsonl", ".ndjson", ".json")
EXPORTS = (".bib", ".ris", ".ciw", ".isi", ".enw", ".nbib", ".net")


def file_documents(path: Path, request: Request) -> Documents:
    """Read a workbook, JSON, an export of papers, a table, or a document from each line."""
    data, suffix = files.read_bytes(path, MAX_BYTES), path.suffix.lower()
    if suffix not in (*PLAIN, *TABLES, *JSON, *EXPORTS, "") and not request.columns:
        raise FileError(say("corpus.read.format", file=path))
    if files.is_workbook(data):
        return table_documents(path, list(files.sheets(data, path, MAX_BYTES)), request)
    text, encoding = files.decode(data, path, request.encoding)
    if suffix in JSON:
        found = _record_documents(path, dict(_json_records(path, text)), request)
    elif papers := bibliographies.records(text, path):
        found = _record_documents(path, dict(enumerate(papers, 1)), request)
    elif suffix in EXPORTS:
        raise FileError(say("corpus.read.no_records", file=path))
    else:
        is_table = suffix in TABLES or _has_tabs(text) or _is_table_of_papers(text)
        if not is_table:
            bibliographies.refuse_other_records(text, path, by_line=True)
        if is_table or request.columns:
            found = table_documents(path, text_sheets(text, path), request, text)
        else:
            found = Documents({str(n): line for n, line in _lines(text)})
    found.encodings = [encoding]
    return found


def _has_tabs(text: str) -> bool:
    """Tell a table by its tabs, which part most lines alike."""
    tabs = [line.lstrip().count("\t") for line in text.split("\n") if line.strip()]
    return len(tabs) > 1 and mode(tabs) > 0 and 2 * tabs.count(mode(tabs)) > len(tabs)


def _is_table_of_papers(text: str) -> bool:
    names = re.split('[\t,;"]', text[:5000].partition("\n")[0])
    return {"title", "abstract"} <= set(map(role, names))


def is_export(text: str, path: Path) -> bool:
    """Tell a database's export of papers from a text that is one document."""
    try:
        bibliographies.refuse_other_records(text, path, by_line=False)
        return _is_table_of_papers(text) or bool(bibliographies.records(text, path))
    except FileError:  # an export, though not one that can be read
        return True


def _lines(text: str) -> list[tuple[int, str]]:
    """Number the lines that are not blank: as paragraphs, if blank lines part them all."""
    lines = [(n, line.strip()) for n, line in enumerate(text.split("\n"), 1) if line.strip()]
    if any(one + 1 == other for (one, _), (other, _) in pairwise(lines)):
        return lines
    return [(n, line) for n, (_, line) in enumerate(lines, 1)]


def _record_documents(
    path: Path, records: Mapping[int, dict[str, Any]], request: Request
) -> Documents:
    header = list(dict.fromkeys(key for record in records.values() for key in record))
    if len(header) > MAX_FIELDS or len(header) * len(records) > MAX_CELLS:
        raise FileError(say("corpus.read.fields", file=path, limit=MAX_FIELDS))
    rows = [Row(n, [_cell(record.get(key)) for key in header]) for n, record in records.items()]
    return row_documents(path, list(map(_cell, header)), rows, request, {})


def _json_records(path: Path, source: str) -> Iterator[tuple[int, dict[str, Any]]]:
    for number, record in _values(path, source):
        if not isinstance(record, dict | str) and not _is_words(record):
            raise FileError(say("corpus.read.json", file=path, line=number))
        yield number, record if isinstance(record, dict) else {"text": record}


def _values(path: Path, source: str) -> Iterator[tuple[int, Any]]:
    """Yield the numbered items of one JSON array, or else the value on each line."""
    decoder, source = json.JSONDecoder(parse_int=str, parse_float=str), source.rstrip()
    line = 1
    try:
        first, end = decoder.raw_decode(source, len(source) - len(source.lstrip()))
        if end == len(source):
            yield from enumerate(first if isinstance(first, list) else [first], 1)
            return
        for line, text in _lines(source):
            yield line, decoder.decode(text)
    except (ValueError, RecursionError) as error:
        line += getattr(error, "lineno", 1) - 1
        raise FileError(say("corpus.read.json", file=path, line=line)) from None


def _is_words(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(word, str) for word in value)


def _cell(value: Any) -> str:
    if _is_words(value):
        return Words(map(_cell, value))
    if isinstance(value, str):  # JSON can hold half an emoji, which nothing can print
        return value.encode(errors="replace").decode().strip()
    return str(value).lower() if isinstance(value, bool) else ""
