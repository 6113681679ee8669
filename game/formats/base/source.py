"""From a file to bytes, and from bytes to clean text."""

import json
import re
import unicodedata
from contextlib import suppress
from os import PathLike
from pathlib import Path
from typing import BinaryIO

from mines.game.errors import InputError, LimitError

MAX_TEXT_BYTES = 20_000_000
MAX_IMAGE_BYTES = 210_000_000  # room for the largest picture allowed, as an uncompressed BMP

_IMAGE = re.compile(
    rb"\x89PNG\r\n\x1a\n|\xff\xd8\xff|RIFF.{4}WEBP|BM.{12}[\x0c-\x7c]\0\0\0|GIF8[79]a|II\*\0|MM\0\*"
    rb"|P7\nWIDTH ",
    re.S,
)
_UNREAD_KINDS = {
    "a HEIC or AVIF picture; save it as PNG": rb"\0\0\0.ftyp(?:hei|mif1|avi)",
    "a PDF; take a screenshot of the board": rb"%PDF-",
    "a workbook or an archive; save the grid as CSV": rb"PK\x03\x04|\xd0\xcf\x11\xe0",
    "compressed; unpack it first": rb"\x1f\x8b",
    "rich text; save it as plain text": rb"\{\\rtf",
}
# The marks that a grid can have in a Windows code page, as UTF-8's decoder escapes their bytes.
_WINDOWS_MARKS = {
    0xDC00 + mark.encode("cp1252")[0]: mark for mark in "\xa0\xa6\xb7\xd7\u2013\u2014\u2022"
}
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;:]{0,60}[mK]")
# Byte order marks, zero-width characters, and what turns a digit or a shape into an emoji.
_INVISIBLE = "\ufeff\u200b\u200c\u200d\u200e\u200f\u2060\ufe0e\ufe0f\u20e3"
_ODD_SPACE = re.compile(r"[^\S\n\t ]")
_SPECIAL = str.maketrans("\u2028\u2212", "\n-", _INVISIBLE)


def is_image(data: bytes) -> bool:
    """Whether `data` begins as a PNG, JPEG, WebP, BMP, GIF, TIFF or PAM file does."""
    return _IMAGE.match(data) is not None


def load_file(path: str | PathLike[str]) -> bytes:
    """The bytes of a file that is not too large."""
    if not isinstance(path, str | PathLike) or "\0" in str(path):
        raise InputError(f"expected the path of a file, not {path!r:.60}")
    if Path(path).is_dir():
        raise InputError(f"cannot read {path}: it is a folder")
    try:
        with Path(path).open("rb") as file:
            return load_stream(file)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None


def load_stream(stream: BinaryIO) -> bytes:
    """The rest of a stream. One that is too long, or endless, is not read to its end."""
    data = stream.read(MAX_TEXT_BYTES + 1)
    if len(data) > MAX_TEXT_BYTES and is_image(data):
        data += stream.read(MAX_IMAGE_BYTES + 1 - len(data))
    check_length(len(data), is_image(data))
    return data


def check_length(length: int, image: bool = False) -> None:
    kind, limit = ("picture", MAX_IMAGE_BYTES) if image else ("text", MAX_TEXT_BYTES)
    if length > limit:
        raise LimitError(f"the input is over {limit // 1_000_000} MB, the limit for a {kind}")


def decode(data: bytes) -> str:
    """The text in `data`, in whichever encoding an editor or a spreadsheet saved it."""
    check_length(len(data))
    for kind, signature in _UNREAD_KINDS.items():
        if re.match(signature, data, re.S):
            raise InputError(f"the input is {kind}")
    with suppress(UnicodeDecodeError):
        text = data.decode(json.detect_encoding(data), "surrogateescape")
        if not re.search("[\0-\6]", text):
            return re.sub("[\udc80-\udcff]", "\ufffd", text.translate(_WINDOWS_MARKS))
    raise InputError("the input is binary: neither text nor a PNG, JPEG, WebP or BMP picture")


def clean(text: str) -> str:
    """`text` with plain line ends, spaces and digits, and without anything invisible."""
    check_length(len(text))
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    text = _COLOUR_CODE.sub("", text).removesuffix("\x1a")  # DOS ended a file with Ctrl-Z
    if not text.isascii():
        plain = {ord(char): unicodedata.normalize("NFKC", char) for char in set(text)}
        text = text.translate({code: to for code, to in plain.items() if to.isascii()} | _SPECIAL)
    if not text.strip():
        raise InputError("the input is empty")
    return _ODD_SPACE.sub(" ", text)


def quoted(text: str) -> str:
    """A piece of a user's file, made short and harmless for a message."""
    return repr(text if len(text) <= 20 else text[:17] + "...")


def check_version(version: object, newest: int, kind: str) -> None:
    """Raise unless one of our own formats is in a version that this release knows."""
    if type(version) is not int or version < 1:
        raise InputError(f"{kind} has no valid version: {quoted(str(version))}")
    if version > newest:
        raise InputError(
            f"{kind} is in version {version} of its format, and this release reads up to "
            f"version {newest}; upgrade Mines"
        )
