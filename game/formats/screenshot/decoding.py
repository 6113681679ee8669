"""From the bytes of a file to an upright RGB picture."""

import io
import warnings
from contextlib import suppress

import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError

from mines.game.errors import InputError, LimitError

MAX_PIXELS = 50_000_000
# Pillow knows many more, some of which start other programs.
FORMATS = ("PNG", "JPEG", "WEBP", "BMP", "GIF", "TIFF")
_TOO_LARGE = f"the limit is {MAX_PIXELS // 10**6} megapixels; crop it to the board"


def decode(data: bytes) -> Image.Image:
    """The picture as a viewer shows it. Of an animation, the first frame."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # about sizes and metadata, which we judge ourselves
        try:
            picture = Image.open(io.BytesIO(data), formats=FORMATS)
            if picture.width * picture.height > MAX_PIXELS:
                raise LimitError(f"the picture is {picture.width}x{picture.height}; {_TOO_LARGE}")
            picture.load()
            with suppress(Exception):  # a viewer, too, ignores broken EXIF
                ImageOps.exif_transpose(picture, in_place=True)
            return _as_rgb(picture)
        except LimitError:
            raise
        except Image.DecompressionBombError:
            raise LimitError(f"the picture is too large; {_TOO_LARGE}") from None
        except UnidentifiedImageError:
            raise InputError(
                "the picture is damaged, or is not a PNG, JPEG, WebP, BMP, GIF or TIFF file"
            ) from None
        except Exception as error:  # Pillow's decoders raise a dozen kinds on a damaged file
            raise InputError("the picture is damaged or cut short") from error


def _as_rgb(picture: Image.Image) -> Image.Image:
    if picture.mode.startswith(("I", "F")):
        # Pillow would clip deep greys to 255 rather than scale them.
        deep = np.nan_to_num(np.asarray(picture, np.float32), posinf=0, neginf=0).clip(0)
        picture = Image.fromarray((deep / (deep.max() or 1) * 255).astype(np.uint8))
    if picture.has_transparency_data:
        layer = picture.convert("RGBA")
        picture = Image.new("RGB", layer.size, "white")
        picture.paste(layer, mask=layer)
    return picture if picture.mode == "RGB" else picture.convert("RGB")
