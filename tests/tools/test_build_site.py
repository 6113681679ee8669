"""The build's refusals. tests/cli/web/site/ tries what it writes."""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

import pytest
from support import ROOT

sys.path.append(str(ROOT / "tools"))
from publishing import BuildError, releases


def build(folder, **environment):
    command = [sys.executable, ROOT / "tools" / "build_site.py", folder]
    environment["PYTHONSAFEPATH"] = ""  # which a server in an earlier test may have set
    done = subprocess.run(command, env=os.environ | environment, capture_output=True, text=True)
    assert done.returncode == 1 and "Traceback" not in done.stderr
    return done.stderr


def test_each_missing_program_is_named_with_how_to_get_it(tmp_path):
    said = build(tmp_path / "site", PATH=str(tmp_path))
    assert "npm: install Node.js" in said and "wasm-ld: install LLVM's linker" in said
    assert not (tmp_path / "site").exists()


def test_a_folder_with_files_is_left_alone(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    assert "--force" in build(tmp_path)
    assert (tmp_path / "index.html").read_text() == "mine"


def test_only_the_pinned_bytes_are_used_whether_downloaded_or_cached(tmp_path, monkeypatch):
    offered = [b"changed", b"pinned", b"pinned"]
    monkeypatch.setattr(
        releases, "_download", lambda _, folder: Path(folder, "a.whl").write_bytes(offered.pop(0))
    )
    release = releases.Release("a", "1", hashlib.sha256(b"pinned").hexdigest())
    with pytest.raises(BuildError, match="not the pinned release"):
        releases.fetch(release, tmp_path)
    assert list(tmp_path.iterdir()) == []
    releases.fetch(release, tmp_path).write_bytes(b"spoilt in the cache")
    for _ in range(2):  # the second time needs no download, and none is left to offer
        assert releases.fetch(release, tmp_path).read_bytes() == b"pinned"
