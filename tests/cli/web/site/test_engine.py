"""engine.js without the page. The tests share one engine, as a long visit would."""

import io
import re

import numpy as np
import pytest
from PIL import Image
from support import ROOT, position
from support.exact import lattice
from support.hosting import ask, ask_all
from support.replays import as_avf, as_evf, as_rawvf, record
from support.screenshots import played
from support.site_answers import (
    GUESS,
    about_boards,
    about_games,
    about_positions,
    native,
    one_of_each,
    real_differences,
    shown,
)

from mines.cli.web.api.questions import MAX_JSON_BYTES
from mines.game import HIDDEN, Position

pytestmark = pytest.mark.on_site

EASY = shown(position("1??", 1))
SCREENSHOT = (ROOT / "examples" / "screenshot.png").read_bytes()
_SLOW_CELLS = np.pad(lattice(7, 59).cells, ((0, 20), (0, 0)), constant_values=HIDDEN)
_SLOW_CELLS[0, 0] = 0
# DFS cannot list its solutions in any time, but the cells beside the 0 are safe.
SLOW = shown(Position(_SLOW_CELLS, 400)) | {"backend": "dfs"}

# Only the kernel sees the time fly, so Python's own look at the deadline stops nothing.
_HURRY_THE_KERNEL = """() => {
  const now = performance.now.bind(performance);
  performance.now = () => now() + (/is_stopped/.test(new Error().stack) ? 1e9 : 0);
}"""
_DROP_A_SLOW_ONE = """async ([slow, easy]) => {
  const { ask } = await import("./engine.js");
  const events = [], control = new AbortController();
  const dropped = ask("analyze", { ...slow, timeout: 600 }, { signal: control.signal });
  const settled = dropped.catch((error) => events.push(error.name));
  events.push((await ask("analyze", easy)).layouts);
  control.abort();
  await settled;
  return events;
}"""


@pytest.fixture(scope="module")
def engine(browser, site):
    tab = browser.new_page()
    tab.goto(f"{site.url}web_game.html")
    yield tab
    tab.close()


@pytest.fixture
def workers(engine):
    """The workers that are running: one, or two if a question has held up another."""
    assert ask(engine, "analyze", EASY)["safe"] == [[0, 2]]
    assert engine.workers
    return set(engine.workers)


def count_replaced(engine, workers):
    """How many of `workers` are gone, once the engine has answered again."""
    assert ask(engine, "analyze", EASY)["safe"] == [[0, 2]]
    return len(workers - set(engine.workers))


def await_replacement(engine, workers):
    """A browser takes a moment to end a worker that is busy."""
    assert any(engine.wait_for_timeout(200) or count_replaced(engine, workers) for _ in range(150))


def test_every_kind_of_question_gets_the_native_answer(engine):
    positions = [played(30, 16, 99, seed, opened=seed / 10)[1] for seed in range(1, 9)]
    questions = [*one_of_each(), *about_positions(positions)]
    questions += [*about_games(3), *about_boards(4)]
    assert real_differences(engine, questions) == []


def test_the_backends_that_run_here_check_each_other(engine):
    check = ask(engine, "check", GUESS)
    assert [run["backend"] for run in check["backends"]] == ["sweep", "dfs", "pysat", "compiled"]
    assert "install Mines" in ask(engine, "status", {})["missing_backends"]["cpsat"]
    assert (check["agree"], check["confirmation"]) == (True, None)
    assert {run["status"] for run in check["backends"]} == {"answered"}


def test_replays_are_reviewed_as_they_are_natively(engine):
    rows, script = "*.../..../...*", "L 0 1, L 2 3"
    questions = [("review", make(rows, script)) for make in (as_avf, as_rawvf)]
    assert [native(*question)["outcome"] for question in questions] == ["lost", "lost"]
    assert real_differences(engine, questions) == []


def test_a_screenshot_is_decoded_by_the_browser(engine):
    upright = Image.open(io.BytesIO(SCREENSHOT)).convert("RGB")
    turned, exif = io.BytesIO(), Image.Exif()
    exif[0x0112] = 6  # the orientation, as a phone's camera gives it
    upright.transpose(Image.Transpose.ROTATE_90).save(turned, "JPEG", quality=95, exif=exif)
    readings = ask_all(engine, [("read", SCREENSHOT), ("read", turned.getvalue())])
    assert [reading["rows"] for reading in readings] == [native("read", SCREENSHOT)["rows"]] * 2


@pytest.mark.parametrize(
    ("name", "question", "kind", "words"),
    [
        ("analyze", EASY | {"backend": "cpsat"}, "input", "does not run in a browser"),
        ("review", lambda: as_evf(record("*...", ("open", 0, 3))), "input", "install Mines"),
        ("read", lambda: SCREENSHOT[:20], "input", "damaged"),
        ("hint", lambda: {"rows": ["?" * MAX_JSON_BYTES]}, "limit", "over the limit"),
        ("analyze", {"rows": ["9"]}, "input", "rows.0"),
        ("analyze", None, "input", "body"),
        ("solve", EASY, "input", "unknown question 'solve'"),
    ],
)
def test_what_cannot_be_done_is_named(engine, name, question, kind, words):
    failure = ask(engine, name, question() if callable(question) else question)
    assert failure["kind"] == kind and words in failure["error"]


def test_a_time_out_leaves_the_proven_cells_and_the_same_worker(engine, workers):
    failure = ask(engine, "analyze", SLOW | {"timeout": 1.5})
    assert "timeout of 1.5 s" in failure["error"] and [0, 1] in failure["safe"]
    assert count_replaced(engine, workers) == 0


def test_the_kernel_stops_at_its_deadline_without_a_thread(engine, workers):
    for worker in workers:
        worker.evaluate(_HURRY_THE_KERNEL)
    hurried = ask(engine, "advise", GUESS)
    for worker in workers:
        worker.evaluate("delete performance.now")
    assert "time" in (hurried.get("error") or hurried["caveat"])
    assert ask(engine, "advise", GUESS) == native("advise", GUESS)


@pytest.mark.parametrize(
    ("mishap", "words"),
    [("for (;;);", "timeout of 2 s"), ("throw new RangeError('no memory');", "unexpectedly")],
)
def test_a_worker_that_hangs_or_dies_is_replaced_and_its_proven_cells_kept(
    engine, workers, mishap, words
):
    for worker in workers:
        worker.evaluate(f"""() => {{
          const post = (self.realPost ??= postMessage);
          self.postMessage = (news) => {{ post(news); if (news.proven) {{ {mishap} }} }};
        }}""")
    failure = ask(engine, "analyze", SLOW | {"timeout": 2})
    assert words in failure["error"] and [0, 1] in failure["safe"]
    await_replacement(engine, workers)
    for worker in workers & set(engine.workers):
        worker.evaluate("() => { self.postMessage = self.realPost; }")


def test_a_slow_question_holds_up_no_other_and_can_be_dropped(engine, workers):
    assert engine.evaluate(_DROP_A_SLOW_ONE, [SLOW, EASY]) == ["1", "AbortError"]
    await_replacement(engine, workers)


def test_the_example_game_is_short_and_is_won_by_its_hints(engine):
    assert len((ROOT / "examples" / "web_game.html").read_bytes().splitlines()) < 80
    engine.click("#board button >> nth=40")
    engine.wait_for_selector(".open")
    while engine.inner_text("#message") != "You won!":
        engine.click("#hint")
        engine.wait_for_selector(".hinted")
        conclusions = re.findall(r"[^. ][^.]* safe\.", engine.inner_text("#message"))
        assert len(conclusions) == len(set(conclusions))
        engine.click(".hinted")
    assert engine.locator(".open").count() == 9 * 9 - 10
