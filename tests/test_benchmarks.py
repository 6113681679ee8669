"""The benchmarks still import, and each stands behind a figure in the manual."""

import os
import re
import subprocess
import sys

from support import ROOT

FOLDER = ROOT / "benchmarks"
SCRIPTS = sorted(path.stem for path in FOLDER.glob("*.py"))


def test_every_benchmark_imports():
    command = [sys.executable, "-c", f"import {', '.join(SCRIPTS)}"]
    subprocess.run(command, env=os.environ | {"PYTHONPATH": str(FOLDER)}, check=True)


def test_the_manual_cites_each_benchmark_and_no_other():
    manual = (ROOT / "docs" / "measurements.md").read_text(encoding="utf-8")
    assert sorted(set(re.findall(r"benchmarks/(\w+)\.py", manual))) == SCRIPTS
    assert len(SCRIPTS) <= 18
