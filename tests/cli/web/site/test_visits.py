"""Loading the site, keeping it for offline use, and updating it. Each test is a first visit."""

import json
import os
import shutil
import time

import pytest
from support import ROOT
from support.hosting import ask, hosting
from support.page_checks import ONE_TWO_ONE, assert_overlay

pytestmark = pytest.mark.on_site

_KEPT = """() => new Promise((done) => {
  if (navigator.serviceWorker.controller) done();
  navigator.serviceWorker.oncontrollerchange = () => done();
})"""
_UPDATE = """async () => {
  const registration = await navigator.serviceWorker.ready;
  await registration.update();
  const worker = registration.installing ?? registration.waiting ?? registration.active;
  while (!["activated", "redundant"].includes(worker.state)) {
    await new Promise((changed) => worker.addEventListener("statechange", changed));
  }
  return worker.state;
}"""
_LOADED = "performance.getEntriesByType('resource').map(({ name }) => name)"


@pytest.fixture
def host(site):
    """A server of its own, whose origin the browser knows nothing of."""
    with hosting(site.folder) as running:
        yield running


@pytest.fixture
def visitor(browser, host):
    from support.page import Page

    context = browser.new_context(base_url=host.url)
    yield Page(context.new_page())
    context.close()


def test_the_board_works_before_the_engine_and_a_failed_download_is_retried(visitor, host):
    from support.page import address

    host.refuses = lambda path: path.endswith("first.bin")
    visitor.goto(address(ONE_TWO_ONE))
    visitor.expect("#engine").to_contain_text("could not be loaded")
    visitor.cell((0, 1)).click(button="right")
    visitor.expect("#verdict").to_contain_text("could not be loaded")
    visitor.assert_accessible()
    host.refuses = lambda path: False
    visitor.click("#engine button")
    visitor.expect("#engine progress").to_be_visible()
    visitor.expect("#verdict").to_contain_text("safe")
    visitor.expect("#engine").to_be_hidden()
    assert visitor.rows()[0] == "?F???" and (0, 0) in visitor.marked("safe")


def test_a_file_that_came_while_the_download_failed_is_read_after_it(visitor, host):
    host.refuses = lambda path: path.endswith("first.bin")
    visitor.use_phone()
    visitor.goto("./")
    visitor.drop("position.txt", b"3x1x1\n1??")
    visitor.expect("#alert").to_contain_text("Try again")
    visitor.expect("#engine").to_contain_text("could not be loaded")
    alert, strip = (visitor.locator(name).bounding_box() for name in ("#alert", "#engine p"))
    assert alert["y"] + alert["height"] <= strip["y"]
    host.refuses = lambda path: False
    visitor.click("#engine button")
    visitor.expect("#verdict").to_contain_text("1 safe cell")


def test_after_one_visit_all_of_it_works_offline(visitor, host):
    visitor.analyse(ONE_TWO_ONE)
    assert not any(path.name == "flint.bin" for path in host.sent), "it comes after the answer"
    visitor.evaluate(_KEPT)
    assert all(address.startswith(host.url) for address in visitor.evaluate(_LOADED))
    host.refuses = lambda path: True
    visitor.reload()
    assert_overlay(visitor, ONE_TWO_ONE)
    visitor.drop("shot.png", (ROOT / "examples" / "screenshot.png").read_bytes())
    visitor.expect("#analyse .grid .cell").to_have_count(16 * 16)
    folder = next(host.folder.glob("release-*")).name
    needs_flint = {"rows": ["?" * 150] * 150, "mine_count": 11_000, "timeout": 600}
    assert len(ask(visitor, "analyze", needs_flint, f"./{folder}/site/engine.js")["layouts"]) > 4300
    manifest = json.loads(visitor.evaluate("fetch('manifest.json').then((got) => got.text())"))
    assert visitor.evaluate("(url) => fetch(url).then(({ ok }) => ok)", manifest["icons"][0]["src"])
    assert visitor.faults == []


def test_an_update_is_taken_whole_or_not_at_all(visitor, host, tmp_path):
    def releases_loaded():
        paths = [address.removeprefix(host.url) for address in visitor.evaluate(_LOADED)]
        return {path.partition("/")[0] for path in paths if path.startswith("release-")}

    old = next(host.folder.glob("release-*")).name
    visitor.analyse(ONE_TWO_ONE)
    visitor.evaluate(_KEPT)
    host.folder = shutil.copytree(host.folder, tmp_path / "next")
    (host.folder / old).rename(host.folder / "release-next")
    for name in "index.html", "offline.js":
        path = host.folder / name
        path.write_bytes(path.read_bytes().replace(old.encode(), b"release-next"))

    part = host.folder / "release-next" / "parts" / "flint.bin"
    whole = part.read_bytes()
    part.write_bytes(whole[:1000])  # as in the middle of an upload
    os.utime(part, (time.time() - 1,) * 2)  # so that the whole one counts as newer
    assert visitor.evaluate(_UPDATE) == "redundant"
    visitor.reload()
    visitor.settle()
    assert releases_loaded() == {old}

    part.write_bytes(whole)
    assert visitor.evaluate(_UPDATE) == "activated"
    host.refuses = lambda path: True
    # The open page still gets its own files, though the host no longer has them.
    assert visitor.evaluate("(url) => fetch(url).then(({ ok }) => ok)", f"{old}/parts/flint.bin")
    visitor.reload()
    assert_overlay(visitor, ONE_TWO_ONE)
    assert releases_loaded() == {"release-next"}
    assert [name.rpartition(" ")[2] for name in visitor.evaluate("caches.keys()")] == [
        "release-next"
    ]


def test_each_release_that_it_holds_has_its_notice(site):
    notices = (site.folder / "licences.txt").read_text(encoding="utf-8")
    for words in "Mozilla Public", "PYTHON SOFTWARE FOUNDATION", "NumPy Developers", "GNU LESSER":
        assert words in notices
