"""The shipped kernel is that of the source. These need no Numba."""

import sys

import llvmlite.binding as llvm
import numpy as np
import pytest
from support import ROOT

from mines.solvers.compiled.loader import BUILD_COMMAND, SHIPPED
from mines.solvers.kernel.counting import count, field
from mines.solvers.kernel.generating import logic
from mines.solvers.kernel.runtime import splitmix

sys.path.append(str(ROOT / "tools"))
from building import sources


@pytest.fixture(scope="module")
def shipped():
    return llvm.parse_bitcode(SHIPPED.read_bytes())


def test_the_shipped_kernel_was_built_from_this_source(shipped):
    is_current = shipped.source_file == sources.fingerprint(sources.shipped_entries())
    assert is_current, f"the kernel's source has changed; run: {BUILD_COMMAND}"


def test_it_needs_only_the_c_library_and_no_particular_processor(shipped):
    needed = {function.name for function in shipped.functions if function.is_declaration}
    assert {name for name in needed if not name.startswith("llvm.")} <= {"lgamma"}
    assert not [name for name in needed if name.startswith(("llvm.x86", "llvm.aarch64"))]
    text = str(shipped)
    assert "target-features" not in text
    assert "llvm.trap" not in text, "this is a build that checks bounds"


def combine(field: field.Field, counter: count.Counter) -> count.Status:
    return count.Status.DONE


@pytest.mark.parametrize(
    ("module", "name", "value"),
    [
        (field, "FLAG", -3),  # these three come from game/
        (field, "DOWN", np.zeros(8, np.int64)),
        (splitmix, "STEP", 1),
        (logic, "Proof", logic.Progress),
        (count, "combine", combine),
    ],
)
def test_the_fingerprint_sees_a_change_anywhere(module, name, value, monkeypatch):
    entries = sources.shipped_entries()
    before = sources.fingerprint(entries)
    monkeypatch.setattr(module, name, value)
    assert sources.fingerprint(entries) != before
