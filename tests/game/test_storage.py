import sys

import pytest

from mines.game import InputError
from mines.game.storage import write_file, writing


@pytest.fixture
def old(tmp_path):
    path = tmp_path / "old"
    path.write_bytes(b"old")
    return path


def test_only_force_overwrites_and_it_keeps_the_mode(old):
    old.chmod(0o600)
    mode = old.stat().st_mode  # Windows keeps only part of it
    with pytest.raises(InputError, match="exists; allow it to be overwritten"):
        write_file(old, b"new", force=False)
    assert old.read_bytes() == b"old"
    write_file(old, b"new", force=True)
    assert (old.read_bytes(), old.stat().st_mode) == (b"new", mode)


def test_an_interrupted_write_leaves_no_trace(old):
    with pytest.raises(KeyboardInterrupt), writing(old, force=True) as file:
        file.write(b"half")
        raise KeyboardInterrupt
    assert list(old.parent.iterdir()) == [old] and old.read_bytes() == b"old"


def test_a_file_that_appears_meanwhile_is_kept(tmp_path):
    path = tmp_path / "late"
    with pytest.raises(InputError, match="exists"), writing(path, force=False):
        path.write_bytes(b"theirs")
    assert path.read_bytes() == b"theirs"


@pytest.mark.skipif(sys.platform == "win32", reason="making a link needs a privilege there")
def test_a_link_is_written_through(old):
    link = old.with_name("link")
    link.symlink_to(old)
    write_file(link, b"new", force=True)
    assert link.is_symlink() and old.read_bytes() == b"new"


@pytest.mark.parametrize(("name", "complaint"), [(".", "is a folder"), ("a/b", "no folder")])
def test_impossible_places(tmp_path, name, complaint):
    with pytest.raises(InputError, match=complaint):
        write_file(tmp_path / name, b"", force=True)
