"""Python in the page: Pyodide, libraries and our own code, in one folder that both editions share.

``fetch`` downloads, ``libraries`` chooses the files, ``parts`` writes them as scripts, ``pages``
links them from the pages, and ``scripts`` run it.
"""

import os
import shutil
import sys
from pathlib import Path
from typing import Any

from tutor_kit import KIT
from tutor_kit.site.runtime.fetch import Unavailable, fetched
from tutor_kit.site.runtime.parts import archive, write_parts

FOLDER = "runtime"
# How the names of the files begin that each kind of worker loads, in that order.
NEEDS = {
    "exercises": ("pyodide", "python_stdlib", "numpy", "checker"),
    "examples": ("pyodide", "python_stdlib", "sympy", "temml", "calculator"),
}
CALCULATOR = (
    "tutor_core/*.py",
    "tutor_core/exact/*.py",
    "tutor_core/messages/*/exact.toml",
    "tutor_kit/__init__.py",
    "tutor_kit/calculator/*.py",
    "tutor_kit/calculator/**/*.toml",
)
CHECKER = (
    "tutor_core/__init__.py",
    "tutor_core/language.py",
    "tutor_kit/__init__.py",
    "tutor_kit/exercises/*.py",
    "tutor_kit/exercises/messages/*/*.toml",
)


def own_code(patterns: tuple[str, ...]) -> bytes:
    """Return some of this project's files, ``CHECKER`` or ``CALCULATOR``, as a zip file."""
    root = KIT.parent
    paths = [path for pattern in patterns for path in root.glob(pattern)]
    return archive({path.relative_to(root).as_posix(): path.read_bytes() for path in paths})


def install_runtime(root: Path, site: Path) -> dict[str, Any]:
    """Write the site's runtime folder, and return what a page needs to load it.

    If the runtime cannot be fetched, say so and return an empty dict; but in CI, stop.
    """
    folder = site / FOLDER
    shutil.rmtree(folder, ignore_errors=True)
    try:
        cache = fetched(Path(os.environ.get("TUTOR_RUNTIME_CACHE") or root / ".runtime"))
    except Unavailable as reason:
        if os.environ.get("CI"):
            sys.exit(f"The runtime for running code in the page is required in CI, but {reason}.")
        print(f"Left out running code in the page, because {reason}.", flush=True)
        return {}
    shutil.copytree(cache, folder)
    write_parts(folder, "checker.zip", own_code(CHECKER))
    write_parts(folder, "calculator.zip", own_code(CALCULATOR))
    sizes = {path.name: path.stat().st_size for path in sorted(folder.glob("*.js"))}
    needs = {
        kind: [name for start in starts for name in sizes if name.startswith(start)]
        for kind, starts in NEEDS.items()
    }
    return {"folder": f"../{FOLDER}/", "parts": sizes, "needs": needs}
