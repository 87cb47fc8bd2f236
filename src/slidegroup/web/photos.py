"""A picture to cut into tiles. static/photo.js does the cutting, and has the same limits."""

import os
import warnings
from base64 import b64encode
from io import BytesIO

from slidegroup.formats.sources import read_file
from slidegroup.model.position import Position
from slidegroup.runtime import limits
from slidegroup.runtime.errors import InputError
from slidegroup.runtime.text import listed
from slidegroup.web.wording import has_alike_tiles

Picture = str | os.PathLike[str]

MOST_BYTES = 20_000_000
MOST_PIXELS = 60_000_000

_FORMATS = ("PNG", "JPEG", "GIF", "WebP", "AVIF", "BMP")
_LONGEST_SIDE = 1400


def read_photo(path: Picture | None, goal: Position) -> str | None:
    """A data URL of the picture: upright, no larger than a screen, and without its metadata."""
    if path is None:
        return None
    if has_alike_tiles(goal.target_puzzle):
        raise InputError("a picture needs tiles that all differ, and this goal has some alike")
    return f"data:image/webp;base64,{b64encode(read_file(path, _as_webp, MOST_BYTES)).decode()}"


def _as_webp(data: bytes) -> bytes:
    from PIL import Image, ImageOps

    written = BytesIO()
    try:
        with warnings.catch_warnings(action="ignore"):
            image: Image.Image = Image.open(BytesIO(data), formats=[f.upper() for f in _FORMATS])
            limits.require(image.width * image.height, MOST_PIXELS, "pixels in a picture")
            if image.mode.startswith("I"):
                # Converting 16 bits to 8 would clip them.
                image = image.point(lambda level: level / 256)
            image = ImageOps.exif_transpose(image).convert("RGBA")
    except InputError:
        raise
    except Image.DecompressionBombError:
        raise InputError(f"that is past the limit of {MOST_PIXELS:,} pixels") from None
    except (OSError, ValueError, SyntaxError):
        kinds = listed(_FORMATS, last="or")
        raise InputError(f"that is not a picture, or is damaged; give a {kinds} file") from None
    image.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
    image.save(written, "WEBP", quality=85, method=2)
    return written.getvalue()
