import os
from pathlib import Path
from tempfile import TemporaryDirectory
from uuid import uuid4

import pytest

from tutor_core import set_language


def pytest_configure(config):
    """Keep notebooks' kernels, which inherit this, away from the user's own saved answers."""
    folder = TemporaryDirectory()
    config.add_cleanup(folder.cleanup)
    os.environ["TUTOR_PROGRESS"] = str(Path(folder.name, "progress.json"))
    os.environ["TUTOR_CORPUS_CACHE"] = folder.name  # and count each corpus once for them all


@pytest.fixture(autouse=True)
def no_progress_yet(monkeypatch):
    monkeypatch.setenv("TUTOR_PROGRESS", f"{os.environ['TUTOR_PROGRESS']}.{uuid4()}")


@pytest.fixture(autouse=True)
def english():
    """Start every test in English, whatever the machine's locale or the test before chose."""
    set_language("en")


@pytest.fixture
def shown(monkeypatch):
    """The outputs that examples, sliders and questions would give to a cell."""
    bundles = []
    monkeypatch.setattr(
        "tutor_kit.display.page.display", lambda bundle, raw: bundles.append(bundle)
    )
    return bundles


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """In CI everything is installed, so a skipped test is a failure."""
    report = yield
    if os.environ.get("CI") and report.skipped and not hasattr(report, "wasxfail"):
        report.outcome = "failed"
    return report
