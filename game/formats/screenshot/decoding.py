"""From the bytes of a file to the pixels of an upright picture."""

import io
import re
import warnings
from contextlib import suppress

import numpy as np

from mines.game.errors import InputError, LimitError, MinesError
from mines.game.formats.screenshot.pixels import Picture

MAX_PIXELS = 50_000_000
# Pillow knows many more, some of which start other programs.
FORMATS = ("PNG", "JPEG", "WEBP", "BMP", "GIF", "TIFF")
# Netpbm's PAM is bare pixels after this header. It is how a browser hands over what it has
# decoded itself, since there is no Pillow there.
_PAM = re.compile(
    rb"P7\nWIDTH (\d{1,9})\nHEIGHT (\d{1,9})\nDEPTH ([34])\nMAXVAL 255\n"
    rb"TUPLTYPE RGB(?:_ALPHA)?\nENDHDR\n"
)
_TOO_LARGE = f"the limit is {MAX_PIXELS // 10**6} megapixels; crop it to the board"
_DAMAGED = "the picture is damaged or cut short"


def decode(data: bytes) -> Picture:
    """The picture as a viewer shows it, on white. Of an animation, the first frame."""
    header = _PAM.match(data)
    pixels = _unpacked(data, header) if header else _decoded_by_pillow(data)
    if pixels.shape[2] == 3 or pixels[..., 3].min() == 255:
        return pixels[..., :3]
    picture = pixels[..., :3].copy()
    for row, opacity in zip(picture, pixels[..., 3:], strict=True):
        if opacity.min() < 255:
            row[:] = 255 - ((255 - row) * opacity.astype(np.uint16) + 127) // 255
    return picture


def _check_size(width: int, height: int) -> None:
    if width * height > MAX_PIXELS:
        raise LimitError(f"the picture is {width}x{height}; {_TOO_LARGE}")


def _unpacked(data: bytes, header: re.Match[bytes]) -> Picture:
    width, height, depth = map(int, header.groups())
    _check_size(width, height)
    if not 0 < width * height * depth == len(data) - header.end():
        raise InputError(_DAMAGED)
    return np.frombuffer(data, np.uint8, offset=header.end()).reshape(height, width, depth)


def _decoded_by_pillow(data: bytes) -> Picture:
    from PIL import Image, ImageOps, UnidentifiedImageError

    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # about sizes and metadata, which we judge ourselves
        try:
            picture: Image.Image = Image.open(io.BytesIO(data), formats=FORMATS)
            _check_size(*picture.size)
            picture.load()
            with suppress(Exception):  # a viewer, too, ignores broken EXIF
                ImageOps.exif_transpose(picture, in_place=True)
            if picture.mode.startswith(("I", "F")):
                # Pillow would clip deep greys to 255 rather than scale them.
                deep = np.nan_to_num(np.asarray(picture, np.float32), posinf=0, neginf=0).clip(0)
                picture = Image.fromarray((deep / (deep.max() or 1) * 255).astype(np.uint8))
            mode = "RGBA" if picture.has_transparency_data else "RGB"
            return np.asarray(picture if picture.mode == mode else picture.convert(mode))
        except MinesError:
            raise
        except Image.DecompressionBombError:
            raise LimitError(f"the picture is too large; {_TOO_LARGE}") from None
        except UnidentifiedImageError:
            raise InputError(
                "the picture is damaged, or is not a PNG, JPEG, WebP, BMP, GIF or TIFF file"
            ) from None
        except Exception as error:  # Pillow's decoders raise a dozen kinds on a damaged file
            raise InputError(_DAMAGED) from error
