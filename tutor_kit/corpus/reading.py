"""A reader's own texts, from folders, text files, tables, exports of papers or JSON."""

import warnings
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from itertools import compress
from pathlib import Path
from typing import TypeAlias

from tutor_core.language import listed, say
from tutor_core.progress import progress
from tutor_kit import files
from tutor_kit.corpus.file_formats import EXPORTS, MAX_BYTES, PLAIN, file_documents, is_export
from tutor_kit.corpus.text_column import Column, Request, field_key, stacked
from tutor_kit.corpus.text_documents import Documents, distinct, protect
from tutor_kit.files import FileError, Row
from tutor_kit.files.naming import bare, is_clutter, natural_order

Paths: TypeAlias = str | Path | Iterable[str | Path]
Columns: TypeAlias = Column | list[str | int] | tuple[str | int, ...]


def read_texts(
    path: Paths, column: Columns = None, id_column: Column = None, encoding: str | None = None
) -> dict[str, str]:
    """Return id → text, in order. A document with no id gets its row's number, counted from 1.

    Args:
        path: A folder of .txt and .md files, a text file with a document on each line, a table
            (CSV, TSV, xlsx, xls or ods), a database's export of papers, or JSON; or a list of them.
        column: The name, or the number from 1, of the column or field that holds the text; or a
            list of several to join. If it has to be chosen, the choice is printed with a sample.
        id_column: The one that holds the ids, likewise. A repeated id gets " (2)" added.
        encoding: The files' encoding, such as "big5", if it cannot be told from their bytes.
    """
    found = read_documents(path, column, id_column, encoding)
    for doubt in found.doubts:
        warnings.warn(doubt, stacklevel=2)
    if column is None and found.columns and found.other_columns():
        print(found.describe())
    return found.texts


def read_documents(
    path: Paths, column: Columns = None, id_column: Column = None, encoding: str | None = None
) -> Documents:
    """Read as ``read_texts`` does, but keep the other columns, and print nothing."""
    paths = [Path(each).expanduser() for each in ([path] if isinstance(path, str | Path) else path)]
    columns = [column] if isinstance(column, str | int) else list(column or ())
    return _several(paths, Request(columns, id_column, encoding))


def _several(paths: list[Path], request: Request) -> Documents:
    """Read files as one corpus. A paper that an earlier file holds too is read once."""
    if not paths:
        raise ValueError(say("corpus.no_texts"))
    _check_size(paths)
    parts = [_one(path, request) for path in paths]
    if len(parts) == 1:
        return parts[0]
    first, tables, seen = parts[0], [], set[tuple[str, str]]()
    names, texts, titles, new = list[str](), list[str](), list[str](), list[bool]()
    for path, part in zip(paths, parts, strict=True):
        if _text_keys(part) != _text_keys(first):
            raise FileError(say("corpus.read.unlike", file=path, first=paths[0]))
        names += [f"{path.name}:{name}" if part.id_column is None else name for name in part.texts]
        texts += part.texts.values()
        titles += [part.titles.get(name, "") for name in part.texts]
        papers = [_paper(part.titles.get(name, ""), text) for name, text in part.texts.items()]
        new += [not paper[0] or paper not in seen for paper in papers]
        seen.update(papers)
        tables.append((part.header, part.rows or [Row(0, [])] * len(part.texts)))
    header, rows = stacked(tables)
    ids = distinct(compress(names, new))
    return replace(
        first,
        texts=dict(zip(ids, compress(texts, new), strict=True)),
        titles=dict(zip(ids, compress(titles, new), strict=True)),
        header=header,
        rows=list(compress(rows, new)),
        encodings=sorted({encoding for part in parts for encoding in part.encodings}),
        skipped=sum((part.skipped for part in parts), Counter(repeated=new.count(False))),
        doubts=[doubt for part in parts for doubt in part.doubts],
    )


def _paper(title: str, text: str) -> tuple[str, str]:
    """Return what two databases' records of one paper share. Their endings often differ."""
    return bare(title[:200]), bare(text[:200])


def _text_keys(found: Documents) -> list[str]:
    return [field_key(found.header[column]) for column in found.columns]


def _check_size(paths: list[Path]) -> None:
    if sum(path.stat().st_size for path in paths if path.is_file()) > MAX_BYTES:
        name = listed(map(str, paths), 2)
        raise FileError(say("files.too_large", file=name, limit=MAX_BYTES / files.MB))


def _one(path: Path, request: Request) -> Documents:
    found = _folder(path, request) if path.is_dir() else file_documents(path, request)
    if not any(found.texts.values()):
        raise FileError(say("corpus.read.nothing", file=path))
    protect(path)
    return found


def _folder(folder: Path, request: Request) -> Documents:
    """Read the files of a folder and those below it, with 2.txt before 10.txt.

    Each is a document, unless half or more are exports of papers: then those are one corpus.
    """
    names = [path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()]
    names = sorted((name for name in names if not is_clutter(name)), key=natural_order)
    paths = {name: folder / name for name in names if name.lower().endswith(PLAIN + EXPORTS)}
    if not paths:
        raise FileError(say("corpus.read.no_files", file=folder))
    _check_size(list(paths.values()))
    texts, encodings = {}, set()
    for name, path in progress(paths.items(), folder.name):
        data = files.read_bytes(path, MAX_BYTES)
        texts[name], encoding = files.decode(data, path, request.encoding)
        encodings.add(encoding)
    read = [name for name, text in texts.items() if is_export(text, paths[name])]
    if 2 * len(read) >= len(texts):
        found = _several([paths[name] for name in read], request)
    else:
        read = [name for name in paths if name.lower().endswith(PLAIN)]
        found = Documents({name: texts[name].strip() for name in read}, encodings=sorted(encodings))
        if any("/" in name for name in read):
            found.header, found.rows = ["folder"], [Row(0, [n.rpartition("/")[0]]) for n in read]
    if others := sorted(set(names) - set(read)):
        found.doubts.append(say("corpus.read.skipped", count=len(others), first=others[0]))
    return found
