import os

import pytest

from tutor_core import set_language


@pytest.fixture(autouse=True)
def english():
    """Start every test in English, whatever the machine's locale or the test before chose."""
    set_language("en")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """In CI everything is installed, so a skipped test is a failure."""
    report = yield
    if os.environ.get("CI") and report.skipped and not hasattr(report, "wasxfail"):
        report.outcome = "failed"
    return report
