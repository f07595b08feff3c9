"""Decoding pictures with Pillow, pillow-heif, PDFium and zxing-cpp. A browser has its own."""

import math
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from typing import IO, Any

import numpy as np

from rollwrite.bulls.photo.vision.filters import Array
from rollwrite.bulls.photo.vision.formats import MOST_PAGES, MOST_PIXELS
from rollwrite.core.errors import RollwriteError
from rollwrite.language import Message

_MOST_DPI = 400
_EXIF_TABLE, _TIME_TAKEN, _TIME_CHANGED = 0x8769, 0x9003, 0x0132


def decode_qr(grey: Array) -> list[tuple[str, Array]]:
    """Each code's text, and its corners, going round from the top left. It may be mirrored."""
    import zxingcpp

    found = zxingcpp.read_barcodes(
        grey,
        formats=zxingcpp.BarcodeFormat.QRCode,  # type: ignore[arg-type]
        try_rotate=False,
        try_downscale=False,
    )
    return [(code.text, _corners(code.position)) for code in found]


def _corners(position: Any) -> Array:
    corners = position.top_left, position.top_right, position.bottom_right, position.bottom_left
    return np.array([(corner.x, corner.y) for corner in corners], float)


def count_pages(file: IO[bytes], kind: str) -> int:
    with _refusing(kind):
        if kind == "PDF":
            with _pdf(file) as document:
                pages = len(document)
        elif kind == "TIFF":
            with _opened(file, kind) as image:
                pages = image.n_frames
        else:
            pages = 1  # a phone keeps a depth map or a preview as a further frame
    if pages > MOST_PAGES:
        raise RollwriteError(Message("pictures.too_many_pages", n=pages, most=MOST_PAGES))
    return pages


def decode_page(file: IO[bytes], kind: str, page: int, length: int) -> tuple[Array, bool]:
    """Grey or RGB pixels, shrunk to no less than `length`; and whether the file has finer ones."""
    with _refusing(kind):
        if kind == "PDF":
            return _render(file, page, length)
        with _opened(file, kind) as image:
            if page:
                image.seek(page)
            whole = image.size
            if math.prod(whole) > MOST_PIXELS:
                millions = math.ceil(math.prod(whole) / 1e6), MOST_PIXELS // 10**6
                raise RollwriteError(
                    Message("pictures.too_large", has=millions[0], most=millions[1])
                )
            factor = max(1, max(whole) // length)
            image.draft(None, (max(1, whole[0] // factor), max(1, whole[1] // factor)))
            image = _shrunk(image, max(1, min(max(image.size) // length, min(image.size))))
            return _in_planes(image), image.size != whole


def time_taken(file: IO[bytes], kind: str) -> str:
    """When a photo was taken, by its EXIF data, as 2026-01-31T14:05:00. It may be empty."""
    if kind == "PDF":
        return ""
    with suppress(RollwriteError), _refusing(kind), _opened(file, kind) as image:
        exif = image.getexif()
        text = exif.get_ifd(_EXIF_TABLE).get(_TIME_TAKEN) or exif.get(_TIME_CHANGED)
        return datetime.strptime(text, "%Y:%m:%d %H:%M:%S").isoformat()
    return ""


def _shrunk(image: Any, factor: int) -> Any:
    """A strip at a time, since a whole second copy of a large picture would double the memory."""
    from PIL import Image

    if image.mode in ("L", "RGB") and factor == 1:
        return image
    width, height = (side // factor for side in image.size)
    small = Image.new("L" if image.mode[0] in "1LIF" else "RGB", (width, height), "white")
    for top in range(0, height, 256):
        strip = image.crop((0, top * factor, width * factor, min(top + 256, height) * factor))
        if strip.mode.startswith("I"):
            strip = Image.fromarray((np.asarray(strip) >> 8).astype(np.uint8))
        elif strip.has_transparency_data:
            strip = strip.convert("RGBA")
            strip = Image.alpha_composite(Image.new("RGBA", strip.size, "white"), strip)
        small.paste(strip.convert(small.mode).reduce(factor), (0, top))
    return small


def _in_planes(image: Any) -> Array:
    """The pixels, with each colour in one piece. Pillow parts them faster than numpy does."""
    planes = b"".join(image.tobytes("raw", band) for band in image.getbands())
    return np.frombuffer(planes, np.uint8).reshape(-1, image.height, image.width).transpose(1, 2, 0)


def _opened(file: IO[bytes], kind: str) -> Any:
    from PIL import Image

    if kind == "HEIF":
        import pillow_heif

        pillow_heif.register_heif_opener()
    file.seek(0)
    return Image.open(file)


@contextmanager
def _pdf(file: IO[bytes]) -> Iterator[Any]:
    import pypdfium2

    file.seek(0)
    document = pypdfium2.PdfDocument(file)
    try:
        yield document
    finally:
        document.close()


def _render(file: IO[bytes], number: int, length: int) -> tuple[Array, bool]:
    """The document is opened anew for each page, or PDFium would keep every page's picture."""
    with _pdf(file) as document:
        page = document[number]
        for part in page.get_objects():
            if hasattr(part, "get_px_size") and math.prod(part.get_px_size()) > MOST_PIXELS:
                has = math.ceil(math.prod(part.get_px_size()) / 1e6)
                raise RollwriteError(
                    Message("pictures.too_large", has=has, most=MOST_PIXELS // 10**6)
                )
        scale = 1.3 * length / max(page.get_size())
        bitmap = page.render(scale=scale, rev_byteorder=True)
        return np.array(bitmap.to_numpy()), scale * 72 < _MOST_DPI


@contextmanager
def _refusing(kind: str) -> Iterator[None]:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # of sizes, for which we have our own limit
            yield
    except (RollwriteError, ImportError):
        raise
    # A damaged file can trip a decoder anywhere.
    except Exception as error:
        if type(error).__name__ == "DecompressionBombError":
            raise RollwriteError(
                Message("pictures.far_too_large", most=MOST_PIXELS // 10**6)
            ) from None
        key = "pictures.locked" if "password" in str(error).lower() else "pictures.damaged"
        raise RollwriteError(Message(key, kind=kind.replace("HEIF", "HEIC"))) from None
