"""The cache of compiled code, tried on a tiny kernel in a copy of the package."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from mines.solvers.kernel import jit

CALLEE = """
from mines.solvers.kernel.jit import kernel

@kernel
def number() -> int:
    return {}
"""
CALLER = """
from mines.solvers.kernel.callee import number
from mines.solvers.kernel.jit import entry

@entry("the example")
def answer() -> int:
    return number()
"""
PROGRAM = """
import logging, sys
import mines.solvers.kernel
mines.solvers.kernel.__path__[:] = [sys.argv[1]]
logging.basicConfig(level=logging.INFO)
from mines.solvers.kernel.caller import answer
print(answer())
"""


@pytest.fixture
def folder(tmp_path):
    folder = tmp_path / "kernel"
    folder.mkdir()
    shutil.copy(jit.__file__, folder)
    (folder / "caller.py").write_text(CALLER)
    (folder / "callee.py").write_text(CALLEE.format(1))
    return folder


def run(folder, user_cache):
    environment = {**os.environ, "XDG_CACHE_HOME": str(user_cache)}
    environment.pop("NUMBA_CACHE_DIR", None)
    command = [sys.executable, "-B", "-c", PROGRAM, str(folder)]
    done = subprocess.run(command, env=environment, capture_output=True, text=True, check=True)
    return int(done.stdout), done.stderr


def test_it_compiles_once_says_so_and_sees_a_change_to_a_callee(folder, tmp_path):
    number, notices = run(folder, tmp_path)
    assert number == 1
    assert notices.count("Compiling the example, once") == 1
    assert run(folder, tmp_path) == (1, "")
    (folder / "callee.py").write_text(CALLEE.format(2))
    assert run(folder, tmp_path)[0] == 2


def test_a_read_only_install_caches_for_the_user_or_else_not_at_all(folder, tmp_path):
    blocked = folder / "__pycache__"
    blocked.touch()  # a file in the folder's place stops even root
    assert run(folder, tmp_path / "cache")[0] == 1
    assert list(Path(tmp_path, "cache").rglob("*.nbi"))
    number, notices = run(folder, blocked)
    assert number == 1
    assert "for this run only" in notices
