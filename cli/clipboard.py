"""The text or picture on the system's clipboard."""

import io
import os
import shutil
import subprocess
import sys
from contextlib import suppress

from mines.game import InputError, LimitError
from mines.game.formats import read_bytes
from mines.game.formats.base.source import load_file

_TIMEOUT = 10  # seconds
_GET_CLIPBOARD = "[Console]::OutputEncoding = [Text.Encoding]::UTF8; Get-Clipboard -Raw"
_XCLIP = ("xclip", "-selection", "clipboard", "-out")
# For each display server, by the variable that shows it: the commands for text and for a picture.
_LINUX_TOOLS = (
    ("WAYLAND_DISPLAY", ("wl-paste", "--type", "text"), ("wl-paste", "--type", "image")),
    ("DISPLAY", _XCLIP, (*_XCLIP, "-target", "image/png")),
    ("DISPLAY", ("xsel", "--clipboard", "--output"), ()),
)


def paste() -> bytes:
    """The clipboard's text if that is a position, or else its picture.

    It may hold both: a spreadsheet adds a picture of its cells, and a browser a picture's address.
    """
    text_command, picture_command = _commands()
    text = _output(text_command)
    with suppress(InputError):
        read_bytes(text)
        return text
    has_own_picture = sys.platform in ("darwin", "win32")
    content = (_native_picture() if has_own_picture else _output(picture_command)) or text
    if not content.strip():
        raise InputError("the clipboard holds no text or picture")
    return content


def _commands() -> tuple[tuple[str, ...], tuple[str, ...]]:
    native = {
        "darwin": ("pbpaste",),
        "win32": ("powershell", "-NoProfile", "-Command", _GET_CLIPBOARD),
    }
    if sys.platform in native:
        return native[sys.platform], ()
    usable = [(text, picture) for name, text, picture in _LINUX_TOOLS if os.environ.get(name)]
    if not usable:
        raise InputError("there is no clipboard without a desktop; give a FILE, or paste into -")
    for text, picture in usable:
        if shutil.which(text[0]):
            return text, picture
    raise InputError("to read the clipboard, install wl-clipboard (Wayland) or xclip (X11)")


def _output(command: tuple[str, ...]) -> bytes:
    """What a paste command gives. They fail when the clipboard has nothing of their kind."""
    if not command:
        return b""
    try:
        done = subprocess.run(
            command, stdin=subprocess.DEVNULL, capture_output=True, timeout=_TIMEOUT
        )
    except subprocess.TimeoutExpired:
        raise LimitError(f"the clipboard did not answer within {_TIMEOUT} s") from None
    except OSError as error:
        raise InputError(f"cannot read the clipboard: {command[0]}: {error.strerror}") from None
    return done.stdout if done.returncode == 0 else b""


def _native_picture() -> bytes:
    from PIL import Image, ImageGrab

    try:
        grabbed = ImageGrab.grabclipboard()
        if isinstance(grabbed, Image.Image):
            png = io.BytesIO()
            grabbed.save(png, "PNG", compress_level=1)
            return png.getvalue()
    except (OSError, Image.DecompressionBombError) as error:
        raise InputError(f"cannot read the picture on the clipboard: {error}") from None
    return load_file(grabbed[0]) if grabbed else b""  # a file was copied
