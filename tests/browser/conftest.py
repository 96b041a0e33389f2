"""Real Chromium, cut off from every host but this one."""

import os
import re
import subprocess
import sys
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from filelock import FileLock
from playwright.sync_api import sync_playwright

from tests.browser.book import ROOT
from tutor_kit.site.chromium import NoChromium, launch

# A pattern is matched in the driver, where a function would bring every request to Python.
OUTSIDE = re.compile(r"^https?://(?!(127\.0\.0\.1|localhost)(:\d+)?/)")


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        try:
            chromium = launch(playwright)
        except NoChromium as error:
            pytest.skip(str(error))
        yield chromium
        chromium.close()


@pytest.fixture
def new_page(browser):
    """Open pages that fail the test on a script error, a missing file or an outside request."""
    contexts, faults = [], []

    def refuse(route):
        faults.append(f"outside request: {route.request.url}")
        route.abort()

    def missing(response):
        if response.status == 404 and not response.url.endswith("favicon.ico"):
            faults.append(f"not found: {response.url}")

    def open_page(**options):
        contexts.append(browser.new_context(**options))
        contexts[-1].route(OUTSIDE, refuse)
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(f"script error: {error}"))
        page.on("response", missing)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture(scope="session")
def site_folder(tmp_path_factory, worker_id):
    """The built site. Building is quick when nothing has changed.

    TUTOR_ONLY="lsa self-test" builds a draft of just those pages, for a test that needs no more.
    """
    command = [sys.executable, "-m", "tutor_kit.site", "html"]
    only = os.environ.get("TUTOR_ONLY", "").split()
    shared = tmp_path_factory.getbasetemp()
    built = (shared if worker_id == "master" else shared.parent) / "site-is-built"
    with FileLock(f"{built}.lock"):  # one worker builds for all
        if not built.exists():
            subprocess.run(command + ["--only", *only] * bool(only), cwd=ROOT, check=True)
            built.touch()
    return ROOT / "_build" / ("draft" if only else "site")


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *args):
        pass


@pytest.fixture(scope="session")
def site(browser, site_folder):
    """The site's address, which is a sub-path, as on GitHub Pages."""
    handler = partial(QuietHandler, directory=site_folder.parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/{site_folder.name}/"
        server.shutdown()
