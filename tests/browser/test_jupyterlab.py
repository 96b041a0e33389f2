"""A page opened in a real JupyterLab, set up as `make lab` and Binder set it up."""

import json
import os
import secrets
import shutil
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.book import ROOT
from tutor_core import exact

PATIENCE = 120_000


@pytest.fixture
def lab(browser, tmp_path):
    """Serve a copy of the Chinese pages, and return the address of one, to fill in."""
    shutil.copytree(ROOT / "book" / "zh", tmp_path / "book")
    config, token = tmp_path / "config", secrets.token_hex()
    settings = config / "labconfig" / "default_setting_overrides.json"
    viewer = [Path(sys.executable).with_name("jupytext-config"), "--settings-file", settings]
    subprocess.run([*viewer, "set-default-viewer"], check=True)
    options = [
        *("--no-browser", "--allow-root", "--ip=127.0.0.1", f"--IdentityProvider.token={token}"),
        *("--expose-app-in-browser", "--LabApp.news_url=", "--LabApp.extension_manager=readonly"),
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    ]
    folders = {f"JUPYTER_{name}_DIR": str(config) for name in ("CONFIG", "DATA", "RUNTIME")}
    command = [sys.executable, "-m", "jupyterlab", *options]
    with subprocess.Popen(command, cwd=tmp_path / "book", env=os.environ | folders) as server:
        try:
            while not (found := [p for p in config.glob("jpserver-*.json") if p.stat().st_size]):
                assert server.poll() is None, "JupyterLab did not start"
                time.sleep(0.2)
            yield json.loads(found[0].read_text())["url"] + "lab/tree/{}?token=" + token
        finally:
            server.terminate()
            with suppress(subprocess.TimeoutExpired):
                server.wait(20)
            server.kill()


def test_a_slider_is_live(browser, lab):
    page = browser.new_page(viewport={"width": 1300, "height": 2000})
    page.route(lambda url: "//127.0.0.1" not in url, lambda route: route.abort())
    page.goto(lab.format("index.md"))
    page.wait_for_function(
        "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status == 'idle'",
        timeout=PATIENCE,
    )
    page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells')")
    expect(page.locator(".tutor-bars")).to_contain_text("12/13", timeout=PATIENCE)
    page.locator(".noUi-handle").press("ArrowLeft")
    moved = exact.responsibility([0.7, 0.3], [0.4, 0.1])[0]
    expect(page.locator(".tutor-bars")).to_contain_text(str(moved), timeout=PATIENCE)
    page.get_by_role("button", name="复位").click()
    expect(page.locator(".tutor-bars")).to_contain_text("12/13", timeout=PATIENCE)
    page.close()
