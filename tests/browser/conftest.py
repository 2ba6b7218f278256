"""Opens the pages that wayfare writes in a headless Chromium.

WAYFARE names the binary (default: target/debug/wayfare), and CHROMIUM the browser (default: the
one on PATH).
"""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
from panes import NOTE_WRITING
from playwright.sync_api import sync_playwright

ROOT = Path(__file__).resolve().parents[2]
WAYFARE = Path(os.environ.get("WAYFARE", ROOT / "target/debug/wayfare")).resolve()
OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-first-run",
]


@pytest.fixture(scope="session")
def browser():
    chromium = shutil.which(os.environ.get("CHROMIUM", "chromium"))
    if chromium is None:
        give_up = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        give_up("chromium was not found; install it, or name it in CHROMIUM")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=OFFLINE)


@pytest.fixture
def wayfare(tmp_path):
    def run(*args, stdin=""):
        done = subprocess.run(
            [WAYFARE, *args], input=stdin, cwd=tmp_path, capture_output=True, text=True, check=False
        )
        assert done.returncode == 0, done.stderr
        return done.stdout

    return run


@pytest.fixture
def open_page(browser, wayfare, tmp_path):
    """Runs a command with --picture and opens the result. Any error, dialog or request fails."""
    context = browser.new_context(offline=True, has_touch=True)
    context.add_init_script(NOTE_WRITING)
    faults = []

    def open_(*args, stdin="", size=(1366, 650), name="page.html"):
        wayfare(*args, "--picture", name, stdin=stdin)
        file = tmp_path / name
        assert file.stat().st_size < 5_000_000
        page = context.new_page()
        page.set_viewport_size({"width": size[0], "height": size[1]})
        page.on("pageerror", faults.append)
        page.on("dialog", lambda dialog: (faults.append(dialog), dialog.dismiss()))
        page.on("console", lambda message: message.type == "error" and faults.append(message))
        own = (file.as_uri(), "data:")
        page.on("request", lambda request: request.url.startswith(own) or faults.append(request))
        page.goto(file.as_uri())
        if file.suffix == ".html":
            page.locator(".labels p").first.wait_for()
        return page

    yield open_
    context.close()
    assert not faults
