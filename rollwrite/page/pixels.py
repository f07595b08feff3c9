"""Decoding a picture. Only this needs Pillow and resvg, which the static site lacks."""

import os
import warnings
from io import BytesIO
from typing import NamedTuple

MOST_PIXELS = 64_000_000
LONGEST_SIDE = 3600  # 300 dpi along A4


class TooManyPixels(Exception):
    """The picture is past `MOST_PIXELS`."""


class Pixels(NamedTuple):
    """An upright picture in sRGB, with no metadata: as a JPEG if it is a photo, or else raw."""

    width: int
    height: int
    rgba: bytes
    jpeg: bytes = b""


def decode(content: bytes, svg_side: int = 0) -> Pixels:
    """Decode a PNG or a JPEG. Given the longer side in pixels, draw an SVG."""
    from PIL import Image, ImageOps

    if svg_side:
        import resvg_py

        content = resvg_py.svg_to_bytes(
            content.decode(),
            width=svg_side,
            height=svg_side,
            dpi=96,
            # Our own fonts only, so that every computer draws the same.
            skip_system_fonts=True,
            font_dirs=[os.path.join(os.path.dirname(__file__), "fonts")],
            font_family="Fira Sans",
            sans_serif_family="Fira Sans",
            serif_family="Fira Sans",
        )
    with warnings.catch_warnings(action="ignore"):
        try:
            image: Image.Image = Image.open(BytesIO(content), formats=("PNG", "JPEG"))
        except Image.DecompressionBombError:
            raise TooManyPixels from None
        if image.width * image.height > MOST_PIXELS:
            raise TooManyPixels
        is_photo = image.format != "PNG"
        ImageOps.exif_transpose(image, in_place=True)
        if image.mode.startswith("I"):  # 16 bits of grey, which `convert` would clip
            image = image.point(lambda level: level / 257)
        image = image.convert("RGB" if is_photo else "RGBA")
    image.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    if not is_photo:
        return Pixels(*image.size, image.tobytes())
    image.info = {}
    image.save(jpeg := BytesIO(), "JPEG", quality=90)
    return Pixels(*image.size, b"", jpeg.getvalue())
