"""A real server and a real browser, for the page's tests and benchmarks."""

import os
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager
from typing import NamedTuple

PATIENCE = 600  # seconds, for a slow request on a busy machine
FIREFOX = os.environ.get("MINES_FIREFOX")  # the path of a stock one, to use in place of Chromium

# The browser is to talk to our server and to nothing else.
BROWSER_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
]


class Server(NamedTuple):
    url: str
    process: subprocess.Popen


@contextmanager
def running_server(*options, **popen):
    """`mines serve` on a free port."""
    command = [sys.executable, "-m", "mines.cli", "serve", "--port", "0", "--no-browser", *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **popen) as process:
        try:
            url = process.stdout.readline().strip()
            assert url.startswith("http://127.0.0.1:"), "the server did not start"
            yield Server(url, process)
        finally:
            process.send_signal(signal.SIGTERM)
            process.wait(30)


def find_chromium():
    """The headless shell if there is one: it has no windows to draw, and costs far less."""
    names = ("chromium-headless-shell", "chromium", "chromium-browser")
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def running_browser():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        if FIREFOX:
            browser = playwright.firefox.launch(channel="moz-firefox", executable_path=FIREFOX)
        else:
            browser = playwright.chromium.launch(
                executable_path=find_chromium(), args=BROWSER_FLAGS
            )
        try:
            yield browser
        finally:
            browser.close()
