"""A student's work in Jupyter, kept in one file that every notebook's kernel shares.

``docs/answering.md`` specifies the work. The file lies in Jupyter's data folder, unless
``TUTOR_PROGRESS`` names another.
"""

import json
import os
import time
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext, suppress
from functools import cache
from pathlib import Path
from threading import RLock, Thread
from typing import Any

from filelock import FileLock
from IPython import get_ipython
from jupyter_core.paths import jupyter_data_dir

from tutor_kit.files import FileError, write_bytes
from tutor_kit.questions import MIXED, check

POLL_SECONDS, LOCK_SECONDS = 1, 10
SECTIONS = {"answers": "text", "practice": "text", "drafts": "text", "exercises": "code"}
Work = dict[str, Any]


def _completed(stored: Any) -> Work:
    """Return stored work with every field, no removed entry, and a mark on each answer.

    Work from version 1 has no ``practice``, and its one answer to a question opens in both places.
    """
    twice = {id: answer for id, answer in stored["answers"].items() if id in MIXED}
    stored = {"practice": twice} | stored
    work: Work = {name: str(stored.get(name) or "") for name in ("student_id", "name")}
    for section, part in SECTIONS.items():
        entries = (stored.get(section) or {}).items()
        work[section] = {id: each for id, each in entries if each and isinstance(each[part], str)}
    for section in ("answers", "practice"):
        work[section] = {id: _marked(id, answer) for id, answer in work[section].items()}
    return work


def _marked(question_id: str, answer: dict[str, Any]) -> dict[str, Any]:
    """Add the mark that an answer from a file lacks, unless the book has no such problem."""
    with suppress(ValueError):
        if "score" not in answer:
            verdict = check(question_id, answer["text"], numbers=answer.get("numbers") or None)
            return answer | {"status": verdict.status, "score": verdict.score}
    return answer


class Progress:
    """The work in one file. Where that cannot be written, ``kept`` is false and memory serves."""

    def __init__(self, path: Path) -> None:
        self.path, self.work, self.kept = path, _completed({"answers": {}}), True
        self.read_at = 0.0  # tells a browser which kernel's news is the latest
        self._watchers: list[Callable[[], None]] = []
        self._turn = RLock()  # widgets and the polling have a thread each

    def watch(self, watcher: Callable[[], None]) -> None:
        """Call ``watcher`` at once, and whenever this kernel or another changes the work."""
        with self._turn:
            if not self._watchers and hasattr(get_ipython(), "kernel"):
                Thread(target=self._poll, daemon=True).start()
            self.read()
            self._watchers.append(watcher)
            watcher()

    def read(self) -> Work:
        """Take up what other kernels have stored, and return the work."""
        with self._turn:
            before = self.work
            with self._locked():  # Windows cannot replace a file while it is being read
                self._load()
            if self.work != before:
                self._announce()
            return self.work

    def change(self, patch: Work) -> None:
        """Store these fields and entries over the latest work. None removes an entry."""
        with self._turn:
            with self._locked():
                sound = self._load()
                merged = {name: self.work[name] | patch.get(name, {}) for name in SECTIONS}
                self.work = _completed(self.work | patch | merged)
                self._store(over_damage=not sound)
            self._announce()

    def _announce(self) -> None:
        for watcher in self._watchers:
            watcher()

    def _poll(self) -> None:
        while True:
            time.sleep(POLL_SECONDS)
            self.read()

    def _locked(self) -> AbstractContextManager[object]:
        try:
            return FileLock(f"{self.path}.lock").acquire(timeout=LOCK_SECONDS)
        except OSError:  # then writing fails too, and says so
            return nullcontext()

    def _load(self) -> bool:
        """Read the file, unless memory is ahead of it. Return false if it is damaged."""
        self.read_at = time.time()
        try:
            if self.kept:
                self.work = _completed(json.loads(self.path.read_bytes()))
        except OSError:
            pass  # nothing has been stored yet
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            return False
        return True

    def _store(self, *, over_damage: bool) -> None:
        try:
            if over_damage:
                self.path.replace(self.path.with_suffix(".damaged"))
            write_bytes(self.path, json.dumps(self.work).encode())
            self.kept = True
        except (OSError, FileError):
            self.kept = False


_progress_in = cache(Progress)


def progress() -> Progress:
    """Return this student's progress."""
    usual = Path(jupyter_data_dir(), "tutor", "progress.json")
    return _progress_in(Path(os.environ.get("TUTOR_PROGRESS") or usual))


def save_exercise(id: str, code: str, status: str | None, mistake: str | None) -> None:
    """Keep an exercise's code and result for handing in. Only a pass replaces a pass."""
    stored = progress().read()["exercises"].get(id, {})
    if status == "correct" or stored.get("status") != "correct":
        progress().change({"exercises": {id: {"code": code, "status": status, "mistake": mistake}}})
