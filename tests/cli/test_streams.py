"""The real command, with output that cannot be written or cannot be spelled."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from support import ROOT

EXAMPLE = str(ROOT / "examples" / "beginner.mine")
GAMES = ["--level", "5x5x3", "--strategy", "csp"]
FULL = Path("/dev/full")


def run(*words, **settings):
    settings = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | settings
    return subprocess.run([sys.executable, "-m", "mines.cli", *words], timeout=120, **settings)


@pytest.fixture
def closed_pipe():
    reader, writer = os.pipe()
    os.close(reader)
    yield writer
    os.close(writer)


@pytest.mark.parametrize(
    ("words", "ending"),
    [
        (["bench", *GAMES, "--games", "3", "--jobs", "1", "--plot", "out.svg"], b"</svg>"),
        (["solve", EXAMPLE, "--plot", "out.svg"], b"</svg>"),
        (["play", *GAMES, "--save", "out.json"], b"]]}"),
        (["generate", "--level", "2x1x0", "--count", "500", "--output", "out.txt"], b".."),
    ],
    ids=["bench", "solve", "play", "generate"],
)
def test_a_closed_pipe_costs_no_file(tmp_path, closed_pipe, words, ending):
    assert run(*words, cwd=tmp_path, stdout=closed_pipe, stderr=closed_pipe).returncode == 141
    assert [path.name for path in tmp_path.iterdir()] == [words[-1]]
    assert (tmp_path / words[-1]).read_bytes().rstrip().endswith(ending)


@pytest.mark.parametrize("words", ["--help", "generate --count 1000000"])
def test_a_closed_pipe_ends_any_other_command_at_once(closed_pipe, words):
    done = run(*words.split(), stdout=closed_pipe)
    assert (done.returncode, done.stderr) == (141, b"")


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has /dev/full")
@pytest.mark.parametrize("words", [["--version"], ["solve", EXAMPLE], ["export", EXAMPLE]])
def test_a_full_disk_is_one_line(words):
    with FULL.open("wb") as full:
        done = run(*words, stdout=full)
    assert done.returncode == 3
    assert done.stderr == b"error: cannot write the output: No space left on device\n"


def test_any_name_can_go_to_a_file(tmp_path):
    (tmp_path / "扫雷.mine").write_text("2x2x1\n1?\n??\n")
    code_page = os.environ | {"PYTHONIOENCODING": "cp1252"}
    done = run("check", "扫雷.mine", "--backend", "dfs", cwd=tmp_path, env=code_page)
    assert done.returncode == 0
    assert "扫雷.mine" in done.stdout.decode()
