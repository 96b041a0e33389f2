"""The JSON files in which one command leaves a record for a later one."""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from msgspec import to_builtins

from tutor_core.language import say
from tutor_kit.files.disk import MB, FileError, read_bytes, write_bytes

MAX_RECORD = 200 * MB


def write_record(path: Path, kind: str, version: int, fields: Mapping[str, Any]) -> None:
    """Write fields, which may be dataclasses and arrays, in the format ``tutor-<kind>``."""
    record = {"format": f"tutor-{kind}", "version": version, **fields}
    plain = to_builtins(record, enc_hook=lambda array: array.tolist())
    write_bytes(path, json.dumps(plain, ensure_ascii=False).encode(errors="backslashreplace"))


@contextmanager
def reading(path: Path, kind: str, latest: int, damaged: str) -> Iterator[dict[str, Any]]:
    """Give a record's fields. If they cannot be read or used, say the message ``damaged``."""
    data = read_bytes(path, MAX_RECORD)
    try:
        record = json.loads(data)
        if record["format"] != f"tutor-{kind}":
            raise ValueError(kind)
        if record["version"] <= latest:
            yield record
            return
    except (ValueError, LookupError, TypeError, AttributeError, ArithmeticError, RecursionError):
        raise FileError(say(damaged, file=path)) from None
    raise FileError(say("files.newer", file=path, version=record["version"]))
