"""Keeps a page's outputs until something that it uses has changed.

A *part* is a folder or module at the top of the kit, such as ``tutor_kit.grading``. A page
uses the parts that it names, those that they name in turn, and the whole core. MyST-NB caches
outputs by a page's code, so each set of parts has its own cache, named by their fingerprint.
"""

import os
import re
import shutil
from hashlib import sha256
from importlib.metadata import distributions
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx

from tutor_kit import KIT

MENTION = re.compile(rb"\btutor_kit(\.\w+| import [\w, ]+)")


class Sources:
    """The two packages and the installed versions, read once for a build."""

    def __init__(self, root: Path = KIT.parent) -> None:
        versions = sorted({(each.name, each.version) for each in distributions()})
        self.common = repr(versions).encode() + _contents(root, root / "tutor_core")
        self.parts = {
            path.stem.encode(): _contents(root, path) for path in (root / "tutor_kit").iterdir()
        }

    def used_by(self, page: bytes) -> set[bytes]:
        """Return the names of the kit's parts that a page with this text can reach."""
        used = {b"__init__"}
        named = _parts_named(page + self.common)
        while new := (named & self.parts.keys()) - used:
            used |= new
            named = {name for part in new for name in _parts_named(self.parts[part])}
        return used

    def fingerprint(self, page: bytes) -> str:
        """Return a digest of all that a page's outputs can depend on, other than its cells."""
        digest = sha256(self.common)
        for part in sorted(self.used_by(page)):
            digest.update(self.parts[part])
        return digest.hexdigest()[:16]


def _parts_named(text: bytes) -> set[bytes]:
    return {name for mention in MENTION.findall(text) for name in re.findall(rb"\w+", mention)}


def _contents(root: Path, part: Path) -> bytes:
    paths = (path for path in [part, *sorted(part.rglob("*"))] if "__pycache__" not in path.parts)
    files = (path for path in paths if path.is_file())
    return b"".join(
        path.relative_to(root).as_posix().encode() + path.read_bytes() for path in files
    )


def _caches(app: Sphinx) -> Path:
    return Path(app.config.tutor_outputs or Path(app.outdir).parent / ".outputs")


def outdated_pages(app: Sphinx, env: Any, *already_known: set[str]) -> list[str]:
    """Return the pages whose fingerprint has changed, and delete the caches that none needs."""
    sources = Sources()
    before = getattr(env, "tutor_fingerprints", {})
    now = {
        page: sources.fingerprint(Path(env.doc2path(page)).read_bytes()) for page in env.found_docs
    }
    env.tutor_fingerprints = now
    for unused in set(before.values()) - set(now.values()):
        shutil.rmtree(_caches(app) / unused, ignore_errors=True)
    return [page for page in now if now[page] != before.get(page)]


def choose_cache(app: Sphinx, page: str, source: list[str]) -> None:
    """Point MyST-NB at this page's cache, just before it reads the page."""
    env: Any = app.env
    cache = _caches(app) / env.tutor_fingerprints[page]
    cache.mkdir(parents=True, exist_ok=True)
    os.environ["TUTOR_CORPUS_CACHE"] = str(cache)  # for the page's kernel
    env.mystnb_config = env.mystnb_config.copy(execution_cache_path=str(cache))
