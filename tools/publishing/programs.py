"""The other programs that the build runs."""

import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

from publishing import BuildError

_NODE = "install Node.js 20 or later, such as by `sudo apt install npm` or `brew install node`"
_HOW_TO_GET = {
    "node": _NODE,
    "npm": _NODE,
    "wasm-ld": "install LLVM's linker, such as by `sudo apt install lld` or `brew install lld`",
}


def check_installed() -> None:
    """Name every missing program at once, before any work is done."""
    missing = [f"{name}: {how}" for name, how in _HOW_TO_GET.items() if not shutil.which(name)]
    if not find_spec("pip"):
        missing.append(f"pip: run `{sys.executable} -m ensurepip`")
    if not (find_spec("mines") and find_spec("llvmlite")):
        missing.append("Mines itself: in its source folder, run `pip install -e .`")
    if missing:
        raise BuildError("\n  ".join(["building the site needs", *missing]))


def run(task: str, program: str, *arguments: str | Path) -> None:
    """Run a program quietly. If it fails, the error names `task` and has what it printed."""
    command = [shutil.which(program) or program, *arguments]  # on Windows, npm is npm.cmd
    done = subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)
    if done.returncode:
        raise BuildError(f"could not {task}:\n{(done.stdout + done.stderr).strip()[-3000:]}")
