"""One server and one browser for all of the page's tests."""

import os
from importlib.util import find_spec

import pytest

from support.hosting import SITE, hosting
from support.serving import PATIENCE, find_chromium, running_browser, running_server


@pytest.fixture(scope="session")
def server():
    pytest.importorskip("fastapi")
    pytest.importorskip("uvicorn")
    with running_server("--timeout", "60") as running:
        yield running


@pytest.fixture(scope="session")
def site():
    if not SITE:
        pytest.skip("MINES_SITE does not name a folder that tools/build_site.py wrote")
    with hosting(SITE) as host:
        yield host


@pytest.fixture
def client(server):
    httpx = pytest.importorskip("httpx")
    with httpx.Client(base_url=server.url, timeout=PATIENCE, trust_env=False) as made:
        yield made


@pytest.fixture(scope="module")
def browser():
    needs = {name: find_spec(name) for name in ("playwright", "fastapi", "uvicorn")}
    needs["chromium (on the PATH)"] = find_chromium()
    if missing := [name for name, found in needs.items() if not found]:
        reason = f"the page's tests need {' and '.join(missing)}"
        (pytest.fail if os.environ.get("MINES_REQUIRE_BROWSER") == "1" else pytest.skip)(reason)
    with running_browser() as running:
        yield running


@pytest.fixture(scope="module")
def tab(browser, request):
    """The one tab. Opening a new one for each test would double their time."""
    server = request.getfixturevalue("site" if SITE else "server")
    context = browser.new_context(
        base_url=server.url, has_touch=True, permissions=["clipboard-read", "clipboard-write"]
    )
    yield context.new_page()
    context.close()


@pytest.fixture
def page(tab):
    """The page as on a first visit.

    A console error fails the test. The page's security policy makes one of a request elsewhere.
    """
    from support.page import Page

    driven = Page(tab)
    yield driven
    assert driven.close() == []
