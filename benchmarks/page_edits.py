"""The time from a key that edits a cell to the frame that shows the new overlay, in Chromium.

    python benchmarks/page_edits.py

Each edit hides a clue on the frontier of a played game, or puts it back, so the counts change.
The clock is the page's: from the key event to the end of the first frame after the answer.
"""

import os
import sys
from pathlib import Path
from random import Random
from statistics import median, quantiles

from peer import load_positions, peer_call_seconds

from mines.game import Position
from mines.game.grid import cells_where, count_around

sys.path.append(str(Path(__file__).resolve().parents[1] / "tests"))
from support.page import Page
from support.screenshots import played
from support.serving import running_browser, running_server

STOPWATCH = """() => {
  const grid = document.querySelector("#analyse .grid");
  const afterFrame = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  window.timing = new Promise((resolve) => {
    addEventListener("keydown", async ({ timeStamp }) => {
      const answered = new Promise((done) => {
        const watcher = new MutationObserver(() => {
          if (grid.ariaBusy === "true") return;
          watcher.disconnect();
          done(afterFrame());
        });
        watcher.observe(grid, { attributeFilter: ["aria-busy"] });
      });
      await afterFrame();
      const echo = performance.now() - timeStamp;
      await answered;
      resolve([echo, performance.now() - timeStamp]);
    }, { once: true, capture: true });
  });
}"""


def time_edits(page: Page, position: Position, clues: int, random: Random) -> list[list[float]]:
    """For each edit, the milliseconds until the cell shows it and until the overlay does."""
    page.analyse(position)
    page.expect("#analyse .grid .open").to_have_count(int((position.cells >= 0).sum()))
    frontier = (position.cells > 0) & (count_around(position.cells < 0) > 0)
    timings = []
    for cell in random.sample(cells_where(frontier), clues):
        page.cell(cell).click()
        for key in ("h", str(position.cells[cell])):
            page.wait_for_timeout(250)  # a quick typist
            page.evaluate(STOPWATCH)
            page.press(key)
            timings.append(page.evaluate("timing"))
            assert page.marked("risk") or page.marked("mine"), "there is no overlay"
    return timings


def main() -> None:
    random = Random(1)
    experts = [position for position, _ in load_positions("expert")[::16]]
    large = [played(100, 100, 2000, seed, opened)[1] for seed, opened in enumerate((0.1, 0.5, 0.8))]
    peer_ms = peer_call_seconds() * 1000
    with running_server() as server, running_browser() as browser:
        page = Page(browser.new_page(base_url=server.url))
        page.goto("/")
        page.await_slow("#guesses table")
        for name, positions, clues in (("expert", experts, 2), ("100x100", large, 4)):
            timings = [t for p in positions for t in time_edits(page, p, clues, random)]
            echoes, overlays = zip(*timings, strict=True)
            print(
                f"{name}, {len(timings)} edits: the cell in {median(echoes):.0f} ms; the overlay "
                f"in {median(overlays):.0f} ms at the median ({median(overlays) / peer_ms:.0f} "
                f"peer calls), {quantiles(overlays, n=10)[-1]:.0f} ms at the 90th percentile"
            )
        assert not page.faults, page.faults
    print(f"load average {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores")


if __name__ == "__main__":
    main()
