"""Downloads Pyodide, Temml and numpy, each pinned by hash, and keeps them packed."""

import shutil
import subprocess
import sys
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock

from tutor_kit.site.runtime.libraries import INSTALLED, choose, pack

HERE = Path(__file__).parent
RECIPE = ("pins/*.*", "fetch.py", "libraries.py", "parts.py", "NOTICE.txt")
PLATFORM = ("--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14")
PIP = (sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:", *PLATFORM)
SECONDS = 900  # for one tool


class Unavailable(Exception):
    """The runtime cannot be had. The message completes "…, because"."""


def fetched(cache: Path) -> Path:
    """Return the folder of the runtime's parts and licences, which is fetched only once."""
    sources = sorted(path for pattern in RECIPE for path in HERE.glob(pattern))
    recipe = "".join([*(path.read_text("utf-8") for path in sources), *map(version, INSTALLED)])
    folder = cache / sha256(recipe.encode()).hexdigest()[:16]
    if folder.exists():
        return folder
    if not (npm := shutil.which("npm")):
        raise Unavailable("npm was not found; install Node.js to have it")
    cache.mkdir(parents=True, exist_ok=True)
    with FileLock(cache / "lock"), TemporaryDirectory(dir=cache) as temporary:
        if not folder.exists():  # another build may have held the lock
            work = shutil.copytree(HERE / "pins", Path(temporary, "work"))
            _run("npm", [npm, "ci", "--ignore-scripts", "--no-audit", "--no-fund"], work)
            _run("pip", [*PIP, "--require-hashes", "--requirement", "numpy.txt"], work)
            choose(work)
            _run("Node.js", ["node", "precompile.mjs"], work)
            pack(work, work / "packed")
            (work / "packed").rename(folder)
    return folder


def _run(tool: str, command: list[str], work: Path) -> None:
    try:
        subprocess.run(command, cwd=work, capture_output=True, check=True, timeout=SECONDS)
    except subprocess.CalledProcessError as error:
        lines = error.stderr.decode(errors="replace").strip().splitlines() or ["no message"]
        cause = next((line for line in lines if "error" in line.lower()), lines[-1])
        raise Unavailable(f"{tool} failed ({cause.strip()[:200]})") from error
    except (OSError, subprocess.TimeoutExpired) as error:
        raise Unavailable(f"{tool} failed ({error})") from error
