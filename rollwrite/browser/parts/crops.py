"""The pieces of a straightened picture that the page shows: each field, the name and the sums."""

import struct
import zlib
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING

from msgspec import Struct

from rollwrite.bulls.screen.fields import FieldPicture
from rollwrite.result import PageImage

if TYPE_CHECKING:
    from rollwrite.bulls.photo.vision.filters import Array

Box = tuple[float, float, float, float]
_ROOM = {"name": (3, 5), "total": (1, 2), "hammers": (3, 3)}  # millimetres across and down


class Crop(Struct):
    file: str
    box: Box  # where a field's lies on that field's drawing


def crops_of(
    images: Sequence[PageImage], fields: Sequence[FieldPicture], send: Callable[[str, bytes], str]
) -> dict[str, Crop]:
    """Cut out and send each piece, keyed by a field's number or `name`, `hammers` or `total`."""
    return {
        name: Crop(send(name, png(pixels)), box)
        for image in reversed(images)  # so that the name is that of the first page
        for name, pixels, box in (*_fields(image, fields), *_others(image))
        if pixels.size
    }


def _cut(
    image: PageImage, left: float, top: float, right: float, bottom: float
) -> tuple["Array", Box]:
    x, y = max(0, round(left)), max(0, round(top))
    pixels = image.pixels[y : max(y, round(bottom)), x : max(x, round(right))]
    return pixels, (x, y, pixels.shape[1], pixels.shape[0])


def _fields(image: PageImage, fields: Sequence[FieldPicture]) -> Iterator[tuple[str, "Array", Box]]:
    for place in image.places["fields"]:
        field = fields[place["index"]]
        first, *_, last = (target for target in field.targets if target.kind == "post")
        start, end = place["posts"][first.name], place["posts"][last.name]
        scale = (end[1] - start[1]) / (last.at[1] - first.at[1])
        left, top = start[0] - first.at[0] * scale, start[1] - first.at[1] * scale
        right, bottom = left + field.width * scale, top + field.height * scale
        pixels, (x, y, width, height) = _cut(image, left, top, right, bottom)
        box = (x - left) / scale, (y - top) / scale, width / scale, height / scale
        yield str(place["index"]), pixels, box


def _others(image: PageImage) -> Iterator[tuple[str, "Array", Box]]:
    places = image.places
    groups = {
        "name": [places["name"]],
        "total": [places["total"]],
        "hammers": [*places["hammers"], places["game_over"]],
    }
    for name, group in groups.items():
        if boxes := [box for box in group if box]:
            across, down = (room * image.scale for room in _ROOM[name])
            left, top = min(box[0] for box in boxes), min(box[1] for box in boxes)
            right = max(box[0] + box[2] for box in boxes)
            bottom = max(box[1] + box[3] for box in boxes)
            yield name, *_cut(image, left - across, top - down, right + across, bottom + down / 2)


def png(pixels: "Array") -> bytes:
    """Encode grey or RGB pixels as PNG. Pillow is not available under Pyodide."""

    def chunk(content: bytes) -> bytes:
        return (len(content) - 4).to_bytes(4) + content + zlib.crc32(content).to_bytes(4)

    colour = 2 if pixels.ndim == 3 else 0
    head = struct.pack(">IIBBBBB", pixels.shape[1], pixels.shape[0], 8, colour, 0, 0, 0)
    rows = zlib.compress(b"".join(b"\0" + row.tobytes() for row in pixels.astype("uint8")), 1)
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR" + head) + chunk(b"IDAT" + rows) + chunk(b"IEND")
