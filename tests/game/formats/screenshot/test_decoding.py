import struct
import subprocess
import sys
import zlib
from random import Random

import numpy as np
import pytest
from PIL import Image
from support.screenshots import played, saved, screenshot
from support.skins import CLASSIC

from mines.game import InputError, LimitError, MinesError
from mines.game.formats.screenshot import read_screenshot
from mines.game.formats.screenshot.decoding import decode

POSITION = played(9, 9, 10, seed=1)[1]
PICTURE = screenshot(POSITION, CLASSIC, 16)
KINDS = ["PNG", "JPEG", "WEBP", "BMP", "GIF", "TIFF"]


def read(data):
    return read_screenshot(data).position


@pytest.mark.parametrize("kind", KINDS)
def test_every_file_type(kind):
    assert read(saved(PICTURE, kind)) == POSITION


@pytest.mark.parametrize(("mode", "kind"), [("P", "PNG"), ("RGBA", "PNG"), ("CMYK", "JPEG")])
def test_colour_modes(mode, kind):
    assert read(saved(PICTURE.convert(mode), kind)) == POSITION


def test_sixteen_bit_grey_is_scaled_rather_than_clipped():
    deep = Image.fromarray(np.asarray(PICTURE.convert("L"), np.uint16) * 257)
    assert read(saved(deep)).rows() == POSITION.rows()


def test_what_is_transparent_is_not_read():
    both = Image.new("RGBA", (PICTURE.width * 2, PICTURE.height))
    ghost = PICTURE.convert("RGBA")
    ghost.putalpha(0)
    both.paste(ghost)
    both.paste(PICTURE, (PICTURE.width, 0))
    assert read(saved(both)) == POSITION


def as_pam(pixels):
    height, width, _ = pixels.shape
    header = f"P7\nWIDTH {width}\nHEIGHT {height}\nDEPTH 4\nMAXVAL 255\nTUPLTYPE RGB_ALPHA\n"
    return f"{header}ENDHDR\n".encode() + pixels.tobytes()


def test_bare_pixels_lie_on_white_as_those_of_a_file_do():
    pixels = np.random.default_rng(0).integers(0, 256, (20, 30, 4), np.uint8)
    layer = Image.fromarray(pixels)
    on_white = Image.alpha_composite(Image.new("RGBA", layer.size, "white"), layer)
    assert np.array_equal(decode(as_pam(pixels)), on_white.convert("RGB"))
    assert np.array_equal(decode(saved(layer)), on_white.convert("RGB"))


def test_bare_pixels_are_checked():
    data = as_pam(np.zeros((2, 3, 4), np.uint8))
    for damaged in data[:-1], data + b"!", as_pam(np.zeros((0, 3, 4), np.uint8)):
        with pytest.raises(InputError, match="damaged"):
            decode(damaged)
    with pytest.raises(LimitError, match="50 megapixels"):
        decode(data.replace(b"WIDTH 3", b"WIDTH 30000000"))


def test_bare_pixels_are_read_without_pillow_or_scipy():
    program = (
        "import sys; sys.modules.update(PIL=None, scipy=None)\n"
        "from mines.solvers.reading import read\n"
        "print(*read(sys.stdin.buffer.read()).position.rows())"
    )
    data = as_pam(np.asarray(PICTURE.convert("RGBA")))
    printed = subprocess.check_output([sys.executable, "-c", program], input=data)
    assert printed.decode().split() == list(POSITION.rows())


@pytest.mark.parametrize(("orientation", "angle"), [(3, 180), (6, 90), (8, 270)])
def test_exif_rotation(orientation, angle):
    exif = Image.Exif()
    exif[0x0112] = orientation
    assert read(saved(PICTURE.rotate(angle, expand=True), "JPEG", exif=exif)) == POSITION


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP"])
@pytest.mark.parametrize("exif", [b"Exif\0\0not a table", b"Exif\0\0II*\0\xff"])
def test_broken_exif_is_ignored(kind, exif):
    assert read(saved(PICTURE, kind, exif=exif)) == POSITION


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("share", [0, 0.01, 0.6])
def test_a_cut_file_is_refused(kind, share):
    data = saved(PICTURE, kind)
    with pytest.raises(InputError, match="damaged"):
        read(data[: int(len(data) * share)])


@pytest.mark.parametrize("side", [7072, 12_000, 60_000])
def test_a_huge_picture_is_refused_from_its_header(side):
    """The pixels are those of a small picture, so decoding would end in another error."""
    data = saved(PICTURE)
    header = b"IHDR" + struct.pack(">II", side, side) + data[24:29]
    with pytest.raises(LimitError, match="50 megapixels"):
        read(data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:])


@pytest.mark.parametrize("kind", KINDS)
def test_damaged_files_end_in_a_position_or_one_of_our_errors(kind):
    random, intact = Random(kind), saved(PICTURE, kind)
    outcomes = set()
    for attempt in range(16):
        data = bytearray(intact)
        for _ in range(random.choice([1, 3, 20])):
            data[random.randrange(40 if attempt % 2 else len(data))] = random.randrange(256)
        try:
            outcomes.add(read(bytes(data)).width > 0)
        except MinesError as error:
            outcomes.add(str(error).isprintable())
    assert outcomes == {True}
