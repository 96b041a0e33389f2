"""Builds each edition from the root ``_config.yml`` and ``_toc.yml``, and joins them."""

import os
import shutil
import subprocess
import sys
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml

from tutor_core.language import LANGUAGES, lookup
from tutor_kit.site.contents import contents
from tutor_kit.site.front import front_page
from tutor_kit.site.runtime import install_runtime


@dataclass(frozen=True)
class Edition:
    """One language's Jupyter Book. With ``only``, it is a draft of those pages and the first."""

    root: Path
    lang: str
    only: Sequence[str] = ()

    @property
    def work(self) -> Path:
        return self.root / "_build" / (f"{self.lang}-draft" if self.only else self.lang)

    def configure(self, runtime: dict[str, Any]) -> None:
        """Write this edition's settings and its table of contents."""
        config = yaml.safe_load((self.root / "_config.yml").read_text("utf-8"))
        config["repository"]["path_to_book"] = f"book/{self.lang}"
        sphinx = config["sphinx"]["config"]
        sphinx["language"] = lookup("site.code", self.lang)
        sphinx["tutor_runtime"] = runtime
        sphinx["tutor_outputs"] = str(self.root / "_build/outputs" / self.lang)  # for drafts too
        toc = contents(self.root, self.lang)
        if self.only:
            toc = {"format": "jb-book", "root": toc["root"]}
            if chapters := [{"file": page} for page in self.only if page != toc["root"]]:
                toc["chapters"] = chapters
            sphinx["suppress_warnings"] = ["myst.xref_missing"]
        self.work.mkdir(parents=True, exist_ok=True)
        for name, settings in (("config", config), ("toc", toc)):
            (self.work / f"{name}.yml").write_text(yaml.safe_dump(settings), "utf-8")

    def arguments(self) -> list[str]:
        """Return the command line of Jupyter Book, with every warning an error."""
        return [
            *("build", str(self.root / "book" / self.lang)),
            *("--config", str(self.work / "config.yml")),
            *("--toc", str(self.work / "toc.yml")),
            *("--path-output", str(self.work)),
            *("-W", "-n", "-q"),
        ]

    def build(self) -> None:
        """Run Jupyter Book in a process of its own, and exit if it fails."""
        command = [sys.executable, "-c", "from jupyter_book.cli.main import main; main()"]
        done = subprocess.run(
            command + self.arguments(),
            env=os.environ | {"PYTHONUTF8": "1"},
            capture_output=True,
            encoding="utf-8",
        )
        if done.returncode:
            sys.exit(f"{done.stdout}{done.stderr}\nThe {self.lang} edition did not build.")

    def copy_to(self, site: Path) -> None:
        """Replace this edition's folder in the site."""
        unwanted = shutil.ignore_patterns("*.map", ".buildinfo")
        shutil.rmtree(site / self.lang, ignore_errors=True)
        shutil.copytree(self.work / "_build" / "html", site / self.lang, ignore=unwanted)


def build_site(root: Path, languages: Sequence[str] = LANGUAGES, only: Sequence[str] = ()) -> Path:
    """Write ``_build/site``, with a front page and a folder for each edition.

    With ``only``, write just those pages and the first, to ``_build/draft``.
    """
    site = root / "_build" / ("draft" if only else "site")
    runtime = install_runtime(root, site)
    editions = [Edition(root, lang, only) for lang in languages]
    for edition in editions:
        edition.configure(runtime)
    with ThreadPoolExecutor() as pool:
        list(pool.map(Edition.build, editions))
    for edition in editions:
        edition.copy_to(site)
    (site / "index.html").write_text(front_page(), "utf-8")
    (site / ".nojekyll").touch()  # or GitHub Pages drops the folders that start with _
    return site
