"""Finding the files in folders and zips."""

import io
from collections import Counter
from collections.abc import Callable, Collection, Iterator
from functools import partial
from pathlib import Path
from typing import NoReturn, TypeAlias
from zipfile import ZipFile, ZipInfo

from tutor_core.language import say
from tutor_kit.files import MAX_BYTES, MB, FileError, read_bytes
from tutor_kit.files.encoding import encoding_of
from tutor_kit.files.naming import is_clutter
from tutor_kit.grading.safe_text import clean
from tutor_kit.grading.scoring.results_folder import RECORD

MAX_ARCHIVE = 500 * MB  # both packed and unpacked
MAX_ENTRIES = 50_000
IN_UTF8 = 0x800  # the flag of an entry whose name is in UTF-8
# A zip's other names are in one of these, or else in Western Europe's MS-DOS code page, cp850.
ZIP_ENCODINGS = {"utf-8", "gb18030", "big5hkscs", "cp932", "cp949"}

Member: TypeAlias = tuple[str, Callable[[], bytes]]  # a name, and what loads it or says why not


def walk(path: Path, skipped: Collection[Path]) -> Iterator[Path]:
    """Yield a file, or the files in a folder but for the grader's own."""
    if not path.exists():
        raise FileError(say("files.missing", file=path))
    if not path.is_dir():
        yield path
        return
    for inside in sorted(path.iterdir()):
        if is_clutter(inside.name) or inside.resolve() in skipped:
            continue
        if not inside.is_dir():
            yield inside
        elif not (inside.is_symlink() or (inside / RECORD).exists()):
            yield from walk(inside, skipped)


def members(path: Path) -> Iterator[Member]:
    """Yield a file, or the files of a zip and of the zips directly inside it."""
    limit = MAX_ARCHIVE if path.suffix.lower() == ".zip" else MAX_BYTES
    return _members(clean(str(path)), partial(read_bytes, path, limit), Counter())


def _members(name: str, load: Callable[[], bytes], unpacked: Counter[str]) -> Iterator[Member]:
    if not name.lower().endswith(".zip"):
        yield name, load
        return
    try:
        archive = _open(name, load(), unpacked)
    except FileError as error:
        yield name, partial(_fail, str(error))
        return
    for entry in sorted(archive.infolist(), key=lambda entry: entry.filename):
        if not entry.is_dir() and not is_clutter(entry.filename):
            inside = clean(f"{name}/{entry.filename}")
            yield from _members(inside, partial(_unpack, archive, entry, inside), unpacked)


def _encoding_of_names(archive: ZipFile) -> str:
    """Windows does not state its encoding. One name is too short to show it, so all are used."""
    unstated = [entry for entry in archive.infolist() if not entry.flag_bits & IN_UTF8]
    names = "\n".join(entry.orig_filename for entry in unstated)
    encoding = encoding_of(names.encode("cp437"))  # the bytes, before zipfile read them so
    return encoding if encoding in ZIP_ENCODINGS else "cp850"


def _open(name: str, data: bytes, unpacked: Counter[str]) -> ZipFile:
    """Open a zip, which shares its limits with those inside it."""
    if name.lower().count(".zip/") > 1:
        raise FileError(say("grading.file.nested", file=name))
    try:
        encoding = _encoding_of_names(ZipFile(io.BytesIO(data)))
        archive = ZipFile(io.BytesIO(data), metadata_encoding=encoding)
    except Exception:  # zipfile has many errors for a damaged archive
        raise FileError(say("grading.file.damaged", file=name)) from None
    sizes = [entry.file_size for entry in archive.infolist()]
    unpacked.update(entries=len(sizes), bytes=sum(sizes))
    if unpacked["entries"] > MAX_ENTRIES or unpacked["bytes"] > MAX_ARCHIVE:
        limits = {"entries": MAX_ENTRIES, "limit": MAX_ARCHIVE // MB}
        raise FileError(say("grading.file.archive", file=name, **limits))
    return archive


def _unpack(archive: ZipFile, entry: ZipInfo, name: str) -> bytes:
    if entry.file_size > MAX_BYTES:
        raise FileError(say("files.too_large", file=name, limit=MAX_BYTES / MB))
    try:
        with archive.open(entry) as member:
            return member.read(entry.file_size + 1)
    except Exception:
        reason = "password" if entry.flag_bits & 1 else "damaged"
        raise FileError(say(f"grading.file.{reason}", file=name)) from None


def _fail(message: str) -> NoReturn:
    raise FileError(message)
