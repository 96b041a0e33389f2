"""Builds each edition from the root ``_config.yml`` and ``_toc.yml``, and joins them."""

import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import yaml
from jinja2 import Environment, PackageLoader

from tutor_core.language import LANGUAGES, lookup

TEMPLATES = Environment(loader=PackageLoader("tutor_core.site"), autoescape=True)


def pages(root: Path) -> list[str]:
    """Return the names of the pages, in reading order."""
    toc = yaml.safe_load((root / "_toc.yml").read_text("utf-8"))
    return [Path(file).name for file in (toc["root"], *(c["file"] for c in toc["chapters"]))]


def build_edition(root: Path, lang: str) -> Path:
    """Run Jupyter Book on ``book/<lang>``, and return the folder of HTML."""
    work = root / "_build" / lang
    work.mkdir(parents=True, exist_ok=True)
    config = yaml.safe_load((root / "_config.yml").read_text("utf-8"))
    config["sphinx"]["config"]["language"] = lookup("site.code", lang)
    config["repository"]["path_to_book"] = f"book/{lang}"
    first, *rest = pages(root)
    toc = {"format": "jb-book", "root": first, "chapters": [{"file": page} for page in rest]}
    command = [sys.executable, "-c", "from jupyter_book.cli.main import main; main()", "build"]
    for name, settings in (("config", config), ("toc", toc)):
        (work / f"{name}.yml").write_text(yaml.safe_dump(settings), "utf-8")
        command += [f"--{name}", str(work / f"{name}.yml")]
    command += [str(root / "book" / lang), "--path-output", str(work), "-W", "-n", "-q"]
    # The editions build side by side, and BLAS threads would fight over the cores.
    environment = os.environ | {"OPENBLAS_NUM_THREADS": "1", "PYTHONUTF8": "1"}
    done = subprocess.run(command, env=environment, capture_output=True, encoding="utf-8")
    if done.returncode:
        sys.exit(f"{done.stdout}{done.stderr}\nThe {lang} edition did not build.")
    return work / "_build" / "html"


def build_site(root: Path, languages: tuple[str, ...] = LANGUAGES) -> Path:
    """Write ``_build/site``, with a front page and a folder for each edition."""
    site = root / "_build" / "site"
    with ThreadPoolExecutor() as pool:
        built = list(pool.map(lambda lang: build_edition(root, lang), languages))
    for lang, html in zip(languages, built, strict=True):
        shutil.rmtree(site / lang, ignore_errors=True)
        shutil.copytree(html, site / lang, ignore=shutil.ignore_patterns("*.map", ".buildinfo"))
    editions = {lang: lookup("site", lang) for lang in LANGUAGES}
    front = TEMPLATES.get_template("front.html").render(editions=editions)
    (site / "index.html").write_text(front, "utf-8")
    (site / ".nojekyll").touch()  # or GitHub Pages drops the folders that start with _
    return site
