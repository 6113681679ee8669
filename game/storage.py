"""Writing a user's files: never unasked over another, and never by halves."""

import errno
import os
import secrets
import shutil
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from mines.game.errors import InputError, LimitError
from mines.game.remedies import Action, Message

_OUT_OF_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)  # on the disk, in a quota, or in a file


def check_writable(path: Path, force: bool) -> None:
    """Raise if `path` cannot or may not be written. Call it before the work, to fail early."""
    try:
        if path.is_dir():
            raise InputError(f"cannot write {path}: it is a folder")
        if path.exists() and not path.is_file():
            raise InputError(f"cannot write {path}: it is not an ordinary file")
        if path.exists() and not force:
            raise InputError(Message(f"{path} exists", Action.OVERWRITE))
        folder = path.resolve().parent
        if not folder.is_dir():
            raise InputError(f"cannot write {path}: there is no folder {path.parent}")
        if not os.access(folder, os.W_OK):
            raise InputError(f"cannot write {path}: its folder is read-only")
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None


@contextmanager
def writing(path: Path, force: bool, owner: Path | None = None) -> Iterator[BinaryIO]:
    """A file to write to, which takes the place of `path` only once the block has ended well.

    If the process is killed, `clear_drafts` finds the hidden draft by its `owner`.
    """
    check_writable(path, force)
    target = path.resolve()
    draft = target.with_name(f"{_draft_prefix(owner or path)}{secrets.token_hex(6)}.tmp")
    try:
        with draft.open("xb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            check_writable(path, force)  # it may have appeared during a long run
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        kind = LimitError if error.errno in _OUT_OF_ROOM else InputError
        raise kind(f"cannot write {path}: {error.strerror}") from None
    finally:
        draft.unlink(missing_ok=True)


def write_file(path: Path, data: bytes, force: bool) -> None:
    """Write all of `data` to `path`, or nothing."""
    with writing(path, force) as file:
        file.write(data)


def clear_drafts(folder: Path, owner: Path) -> None:
    """Remove what killed runs left behind. The caller must know that none of them is alive."""
    for draft in folder.glob(f"{_draft_prefix(owner)}*.tmp"):
        with suppress(OSError):
            draft.unlink()


def _draft_prefix(owner: Path) -> str:
    return f".mines-{zlib.crc32(os.fsencode(owner.resolve())):08x}-"
