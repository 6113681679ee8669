"""Using the page as a person does."""

import base64
import json
import os
import re
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import expect

from mines.game.grid import cells_where
from support.hosting import SITE
from support.serving import FIREFOX, PATIENCE

expect.set_options(timeout=60_000)

_DROP = """([name, data]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([Uint8Array.from(atob(data), (c) => c.charCodeAt(0))], name));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""
_COPY = """([type, data]) => {
  const blob = new Blob([Uint8Array.from(atob(data), (c) => c.charCodeAt(0))], { type });
  return navigator.clipboard.write([new ClipboardItem({ [type]: blob })]);
}"""
_ROWS = """(lines) => lines.map((line) => [...line.children].map(({ ariaLabel }) =>
  ({ h: "?", f: "F" })[ariaLabel[0]] ?? ariaLabel[0]).join(""))"""
_KEEP_BLOB = """() => {
  URL.createObjectURL = (blob) => { window.blob = blob; return "data:,"; };
  HTMLAnchorElement.prototype.click = () => {};
}"""
_FORGET = """() => new Promise((done) => {
  localStorage.clear();
  sessionStorage.clear();
  indexedDB.deleteDatabase("mines").onsuccess = () => done();
})"""
_IDLE = "icon.png" if SITE else "static/images/logo.svg"  # the same origin, but no page of ours
_VIEW = ".view:not([hidden])"


def address(position):
    total = "" if position.mine_count is None else f"mines={position.mine_count}&"
    rows = ".".join(position.rows()).replace("?", "H")
    return f"./#v=2&size={position.width}x{position.height}&{total}rows={rows}"


class Page:
    """A Playwright page, with the board's cells as (row, col)."""

    def __init__(self, tab):
        self.tab = tab
        self.faults = []
        self._listeners = {
            "console": lambda m: m.type == "error" and self.faults.append(f"{m.text} {m.location}"),
            "pageerror": lambda error: self.faults.append(str(error)),
        }
        for event, listener in self._listeners.items():
            tab.on(event, listener)
        tab.set_viewport_size({"width": 1280, "height": 800})

    def __getattr__(self, name):
        return getattr(self.tab, name)

    def close(self):
        """Leave the tab as it was found. Returns the faults."""
        self.tab.unroute_all(behavior="ignoreErrors")
        self.tab.emulate_media(color_scheme="light")
        self.tab.goto(_IDLE)
        self.tab.evaluate(_FORGET)
        for event, listener in self._listeners.items():
            self.tab.remove_listener(event, listener)
        return self.faults

    def analyse(self, position):
        self.tab.goto(address(position))
        self.settle()

    def play(self, board=None):
        """Go to Play; with `board`, to a saved game on it in which no move is made."""
        if board:
            size = {"width": board.width, "height": board.height, "mineCount": board.mine_count}
            game = {"version": 1, "size": size, "mineCells": cells_where(board.is_mine)}
            self.store(json.dumps(game | {"moves": []}))
        self.tab.goto("./#view=play")
        expect(self.cell((0, 0))).to_be_visible()

    def store(self, saved_game):
        if not self.tab.url.endswith(_IDLE):
            self.tab.goto(_IDLE)
        self.tab.evaluate("(text) => localStorage.setItem('mines.game', text)", saved_game)

    def settle(self):
        """Wait for the overlay of the position that is on the board."""
        self.tab.wait_for_selector("#analyse .grid[aria-busy=false]")

    def await_slow(self, selector):
        self.tab.wait_for_selector(selector, timeout=PATIENCE * 1000)

    def cell(self, cell):
        return self.tab.locator(f"{_VIEW} [id$='-board-{cell[0]}-{cell[1]}']")

    def marked(self, name):
        """The cells that are drawn with that class."""
        cells = self.tab.locator(f"{_VIEW} .grid .cell.{name}")
        ids = cells.evaluate_all("(cells) => cells.map((cell) => cell.id)")
        return {tuple(map(int, id.split("-")[-2:])) for id in ids}

    def rows(self):
        """The board as position text, read from the labels for screen readers."""
        lines = self.tab.locator(f"{_VIEW} .line")
        lines.first.wait_for(state="attached")  # a page is drawn a moment after it has loaded
        return lines.evaluate_all(_ROWS)

    def stored(self, key):
        return json.loads(self.tab.evaluate("(key) => localStorage.getItem(key)", key))

    def use_phone(self):
        self.tab.set_viewport_size({"width": 390, "height": 700})

    def assert_accessible(self):
        """Have axe look at the page, if AXE_CORE names the axe.min.js of npm's axe-core."""
        if not (axe := os.environ.get("AXE_CORE")):
            return
        if not self.tab.evaluate("'axe' in window"):
            self.tab.evaluate(Path(axe).read_text(encoding="utf-8") + "; null")
        found = self.tab.evaluate("axe.run({ resultTypes: ['violations'] })")["violations"]
        serious = [fault for fault in found if fault["impact"] in ("serious", "critical")]
        faults = [(fault["id"], node["html"]) for fault in serious for node in fault["nodes"]]
        assert faults == [], faults

    def expect(self, selector):
        return expect(self.tab.locator(selector))

    def press(self, *keys):
        for key in keys:
            self.tab.keyboard.press(key)

    def paste(self, data, kind="text/plain"):
        """Through the real clipboard."""
        self.tab.evaluate(_COPY, [kind, base64.b64encode(data).decode()])
        self.press("ControlOrMeta+V")

    def drop(self, name, data):
        # The page listens only once it has started, and its title then names the view.
        expect(self.tab).to_have_title(re.compile("· Mines$"))
        self.tab.evaluate(_DROP, [name, base64.b64encode(data).decode()])

    def share(self, button):
        self.tab.click(f"{_VIEW} [id^=share]")
        self.tab.click(button)

    def copied(self, button):
        self.share(button)
        self.expect("#note").to_contain_text("Copied")
        return self.tab.evaluate("navigator.clipboard.readText()")

    def downloaded(self, button):
        if self.tab.locator(f"#share-dialog {button}").count():
            self.tab.click(f"{_VIEW} [id^=share]")
        if FIREFOX:  # whose driver reports no download
            self.tab.evaluate(_KEEP_BLOB)
            self.tab.click(button)
            return self.tab.evaluate("blob.text()").encode()
        with self.tab.expect_download() as download:
            self.tab.click(button)
        return download.value.path().read_bytes()

    @contextmanager
    def without_server(self):
        self.tab.route("**/*", lambda route: route.abort())
        yield
        self.tab.unroute_all()
        self.faults[:] = [fault for fault in self.faults if "ERR_FAILED" not in fault]

    def allow_refusal(self, status):
        """Chromium logs each refused request, and the test has just asked for one."""
        if not FIREFOX and not SITE:
            self.faults.remove(
                next(fault for fault in self.faults if f"status of {status}" in fault)
            )
