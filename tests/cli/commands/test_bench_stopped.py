"""Runs in real processes that are interrupted, killed, or lose a worker."""

import json
import os
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import ExitStack, closing

import numpy as np
import pytest

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")

# A strategy that stops dead, once, in a game well into the run, and says in which process.
STALLING = """
import os, pathlib, time
import numpy as np

turns = 0

def play(position):
    global turns
    turns += 1
    if turns == 200:
        try:
            os.rename("armed", f"stalled-{os.getpid()}")
            time.sleep(600)
        except FileNotFoundError:
            pass
    hidden = np.argwhere(position.cells < 0)
    return [hidden[np.random.randint(len(hidden))]]
"""
BENCH = "mines.cli bench --level 5x5x2 --games 400 --strategy stalling:play --json"


@pytest.fixture
def start(tmp_path):
    """Start `python -m WORDS` in a process group of its own, to be killed after the test."""
    (tmp_path / "stalling.py").write_text(STALLING)
    with ExitStack() as stack:

        def start(words):
            command = [sys.executable, "-m", *words.split()]
            pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
            # A shell's background job ignores Ctrl-C, and would pass that on.
            pipes["preexec_fn"] = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
            process = subprocess.Popen(command, cwd=tmp_path, start_new_session=True, **pipes)
            stack.enter_context(process)
            stack.callback(process.kill)
            return process

        yield start


@pytest.fixture
def undisturbed(mines, start, tmp_path, monkeypatch):
    """The CSV of a run on one core. The strategy is then armed."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path[:])
    assert mines(*BENCH.split()[1:], "--jobs", 1, "--csv", "undisturbed.csv").exit_code == 0
    del sys.modules["stalling"]
    (tmp_path / "armed").touch()
    return (tmp_path / "undisturbed.csv").read_text()


def wait_for(folder, pattern):
    deadline = time.monotonic() + 120
    while not (found := [*folder.glob(pattern)]):
        assert time.monotonic() < deadline, f"no {pattern} appeared"
        time.sleep(0.05)
    return found[0]


@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_a_stopped_run_prints_the_games_finished(start, undisturbed, tmp_path, name):
    run = start(f"{BENCH} --jobs 2 --csv games.csv")
    wait_for(tmp_path, "stalled-*")
    wait_for(tmp_path, ".mines-*")  # the draft of the CSV: a game has been counted
    os.killpg(run.pid, signal.Signals[name])
    output, errors = run.communicate(timeout=60)
    games = json.loads(output)["results"][0]["games"]
    assert run.returncode == 128 + signal.Signals[name]
    assert 0 < games < 400
    assert errors == f"warning: interrupted after {games} of 400 boards\n"
    assert (tmp_path / "games.csv").read_text().split() == undisturbed.split()[: games + 1]


def test_a_terminated_dataset_is_saved_and_leaves_no_draft(start, tmp_path):
    run = start("mines.cli dataset --level beginner --games 9999999 --jobs 1 --output o.npz --json")
    wait_for(tmp_path, ".mines-*")
    run.terminate()
    summary = json.loads(run.communicate(timeout=60)[0])
    assert (run.returncode, summary["interrupted"]) == (143, True)
    assert not [*tmp_path.glob(".mines-*")]
    with np.load(tmp_path / "o.npz") as data:
        assert len(data["game"]) == summary["positions"]


def test_a_checkpoint_that_cannot_grow_is_a_limit(tmp_path):
    import resource

    def allow_small_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096))

    command = [sys.executable, "-B", "-m", "mines.cli", "bench", "--checkpoint", tmp_path / "run"]
    done = subprocess.run(command, preexec_fn=allow_small_files, capture_output=True, text=True)
    assert done.returncode == 3
    assert "cannot use the checkpoint" in done.stderr


def test_a_killed_run_resumes(mines, start, undisturbed, tmp_path):
    run = start(f"{BENCH} --jobs 2 --checkpoint run --csv games.csv")
    wait_for(tmp_path, "stalled-*")
    wait_for(tmp_path, ".mines-*")
    anothers_draft = tmp_path / ".mines-00000000-000000000000.tmp"
    anothers_draft.touch()
    run.kill()
    run.communicate(timeout=60)  # returns only once the workers have gone too
    with closing(sqlite3.connect(tmp_path / "run")) as database:
        assert database.execute("SELECT * FROM batches").fetchone()
    resumed = mines(*BENCH.split()[1:], "--jobs", 1, "--checkpoint", "run", "--csv", "games.csv")
    del sys.modules["stalling"]
    assert json.loads(resumed.stdout)["results"][0]["games"] == 400
    assert (tmp_path / "games.csv").read_text() == undisturbed
    assert [*tmp_path.glob(".mines-*")] == [anothers_draft]


def test_a_cluster_that_loses_a_worker_gives_the_same_games(start, undisturbed, tmp_path):
    pytest.importorskip("distributed")
    import psutil  # comes with Dask

    loopback = "--host 127.0.0.1 --no-dashboard --dashboard-address 127.0.0.1:0"
    scheduler = start(f"dask scheduler {loopback} --port 0 --scheduler-file scheduler.json")
    joining = f"--scheduler-file scheduler.json --local-directory {tmp_path}"
    workers = [start(f"dask worker {loopback} {joining} --nthreads 1 --no-nanny") for _ in range(2)]
    for worker in workers:
        assert any("Registered to" in line for line in worker.stderr)
    for process in (scheduler, *workers):
        sockets = psutil.Process(process.pid).net_connections()
        assert {socket.laddr.ip for socket in sockets if socket.status == "LISTEN"} == {"127.0.0.1"}
    address = json.loads((tmp_path / "scheduler.json").read_text())["address"]

    run = start(f"{BENCH} --scheduler {address} --csv games.csv")
    stalled = wait_for(tmp_path, "stalled-*").name
    (busy,) = [worker for worker in workers if stalled == f"stalled-{worker.pid}"]
    busy.kill()
    _, errors = run.communicate(timeout=120)
    assert run.returncode == 0, errors
    assert (tmp_path / "games.csv").read_text() == undisturbed


def test_a_missing_extra_is_named(mines, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    result = mines("bench", "--strategy", "csp", "--scheduler", "tcp://127.0.0.1:0")
    assert result.exit_code == 2
    assert "'cluster' extra" in result.stderr


@pytest.mark.parametrize("address", ["", "pigeon://127.0.0.1:0"])
def test_a_bad_address_is_named(mines, address):
    pytest.importorskip("distributed")
    result = mines("bench", "--strategy", "csp", "--scheduler", address)
    assert result.exit_code == 2
    assert "scheduler" in result.stderr
