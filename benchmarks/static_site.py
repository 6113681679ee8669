"""The static site in Chromium: how soon it answers, and whether as the native library does.

    python benchmarks/static_site.py [FOLDER]            # at full speed, and at a quarter of it
    python benchmarks/static_site.py [FOLDER] --answers  # the comparison; about four minutes

Without FOLDER it builds the site first. Times are by the page's own clock, from loopback with
nothing cached, so they need a quiet machine. An edit is timed from its key to the end of the first
frame that shows the new overlay; that is also done under `mines serve`.
"""

import argparse
import base64
import gzip
import os
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

import psutil
from peer import POSITIONS, load_positions

from mines.game import Position
from mines.game.grid import cells_where, count_around

ROOT = Path(__file__).resolve().parents[1]
sys.path.append(str(ROOT / "tests"))
from support import site_answers  # noqa: E402
from support.hosting import hosting  # noqa: E402
from support.page import Page, address  # noqa: E402
from support.serving import running_browser, running_server  # noqa: E402

FIRST_ANSWER = """window.firstAnswer = new Promise((resolve) => {
  new MutationObserver(() => {
    if (document.querySelector("#analyse .grid .cell.risk")) resolve(performance.now());
  }).observe(document, { subtree: true, attributeFilter: ["aria-busy"] });
})"""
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
      await answered;
      resolve(performance.now() - timeStamp);
    }, { once: true, capture: true });
  });
}"""
TIME_READING = """async ([engine, data]) => {
  const { ask } = await import(engine);
  const file = new Blob([Uint8Array.from(atob(data), (c) => c.charCodeAt(0))]);
  const start = performance.now();
  // The reader refuses a few of the pictures, natively too. That takes its time as well.
  await ask("read", file).catch((error) => { if (error.kind !== "input") throw error; });
  return performance.now() - start;
}"""
SLICE = 0.002  # seconds for which a slowed browser runs at a time


def screenshots() -> list[Path]:
    pictures = POSITIONS.parent.glob("files/*screenshots/*")
    return sorted(path for path in pictures if path.suffix in (".png", ".jpg"))


def browser_processes() -> list[psutil.Process]:
    """Those that this script has started, but for Playwright's own."""
    found = []
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            if "chrom" in process.name():
                found.append(process)
    return found


@contextmanager
def slowed(factor: int) -> Iterator[None]:
    """Let the browser run only for part of the time. DevTools' own throttle spares workers."""
    processes, is_done = browser_processes(), threading.Event()

    def throttle() -> None:
        while factor > 1 and not is_done.is_set():
            for action, share in ("suspend", factor - 1), ("resume", 1):
                for process in processes:
                    with suppress(psutil.Error):
                        getattr(process, action)()
                time.sleep(SLICE * share)

    thread = threading.Thread(target=throttle)
    thread.start()
    try:
        yield
    finally:
        is_done.set()
        thread.join()


def peak_megabytes() -> float:
    """The most that the largest process, which is the tab with its workers, has held (Linux)."""
    reports = [Path(f"/proc/{process.pid}/status").read_text() for process in browser_processes()]
    return max(int(text.partition("VmHWM:")[2].split()[0]) for text in reports) * 1024 / 1e6


def time_edits(page: Page, positions: list[Position]) -> str:
    """Each edit hides a clue on the frontier, or puts it back, so that the counts change."""
    random, times = Random(1), []
    for position in positions:
        page.analyse(position)
        page.expect("#analyse .grid .open").to_have_count(int((position.cells >= 0).sum()))
        frontier = (position.cells > 0) & (count_around(position.cells < 0) > 0)
        cell = random.choice(cells_where(frontier))
        page.cell(cell).click()
        for key in ("Delete", str(position.cells[cell])):
            page.wait_for_timeout(250)  # a quick typist
            page.evaluate(STOPWATCH)
            page.press(key)
            times.append(page.evaluate("timing"))
            assert page.marked("risk") or page.marked("mine"), "there is no overlay"
    usual, longest = median(times), max(times)
    return f"{len(times)} edits on expert: {usual:.0f} ms at the median, {longest:.0f} at most"


def time_site(folder: Path, positions: list[Position], pictures: list[Path], factor: int) -> None:
    engine = f"./{next(folder.glob('release-*')).name}/site/engine.js"
    with hosting(folder) as host, running_browser() as browser:
        page = Page(browser.new_page(base_url=host.url))
        page.goto("icon.png")  # so that the tab's process is there to be slowed
        page.add_init_script(FIRST_ANSWER)
        with slowed(factor):
            page.goto(address(positions[0]))
            seconds, sent = page.evaluate("firstAnswer") / 1000, list(host.sent)
            cpu = sum(sum(process.cpu_times()[:2]) for process in browser_processes())
            page.evaluate("navigator.serviceWorker.ready.then(() => {})")
            edits = time_edits(page, positions)
            before_pictures = peak_megabytes()
            files = [base64.b64encode(path.read_bytes()).decode() for path in pictures]
            readings = [page.evaluate(TIME_READING, [engine, file]) / 1000 for file in files]
        size = sum(len(gzip.compress(path.read_bytes(), 6)) for path in sent) / 1e6
        print(f"The site, at 1/{factor} of the CPU's speed" if factor > 1 else "The site")
        print(f"  the first answer: {seconds:.1f} s ({cpu:.1f} of CPU) and {size:.1f} MB, gzipped")
        print(f"  {edits}")
        print(
            f"  {len(readings)} screenshots: {median(readings):.1f} s at the median, "
            f"{max(readings):.1f} at most"
        )
        print(f"  peak memory: {before_pictures:.0f} MB; with those, {peak_megabytes():.0f} MB")
        assert not page.faults, page.faults


def time_all(folder: Path, picture_count: int) -> None:
    positions = [position for position, _ in load_positions("expert")[::40]]
    pictures = screenshots()
    pictures = pictures[:: max(1, len(pictures) // picture_count)][:picture_count]
    time_site(folder, positions, pictures, 1)
    time_site(folder, positions, pictures, 4)
    with running_server() as server, running_browser() as browser:
        page = Page(browser.new_page(base_url=server.url))
        page.goto("/")
        page.await_slow("#guesses table")
        print(f"Under mines serve\n  {time_edits(page, positions)}")
    print(f"load average {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores")


def compare_answers(folder: Path) -> bool:
    positions = [position for position, _ in load_positions("expert")[::4]]
    sets: dict[str, list[Any]] = {
        "100 reference positions": site_answers.about_positions(positions),
        "100 pinned games": site_answers.about_games(100),
        "20 seeded boards": site_answers.about_boards(20),
        "the real screenshots": [("read", path.read_bytes()) for path in screenshots()],
    }
    is_equal = True
    with hosting(folder) as host, running_browser() as browser:
        tab = browser.new_page()
        tab.goto(f"{host.url}web_game.html")
        for name, questions in sets.items():
            unlike = site_answers.differences(tab, questions)
            rounded = sum(site_answers.is_rounding(places) for *_, places in unlike)
            print(
                f"{name}: of {len(questions)} answers, {len(questions) - len(unlike)} are "
                f"identical, {rounded} differ only by rounding, and {len(unlike) - rounded} differ"
            )
            for number, task, places in unlike[:20]:
                for place, ours, theirs in places[:4]:
                    print(f"  {task} {number}, {place}: {ours!r:.80} and {theirs!r:.80}")
            is_equal &= rounded == len(unlike)
    return is_equal


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", nargs="?", type=Path, help="a site that is built already")
    parser.add_argument("--answers", action="store_true", help="compare them with the native ones")
    parser.add_argument("--screenshots", type=int, default=5, help="how many of them to time")
    arguments = parser.parse_args()
    with TemporaryDirectory() as scratch:
        folder = arguments.folder or Path(scratch)
        if not arguments.folder:
            build = [sys.executable, ROOT / "tools" / "build_site.py", folder]
            subprocess.run(build, stdout=subprocess.DEVNULL, check=True)
        if arguments.answers:
            return 0 if compare_answers(folder) else 1
        time_all(folder, arguments.screenshots)
    return 0


if __name__ == "__main__":
    sys.exit(main())
