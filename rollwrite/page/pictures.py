"""A spec's own pictures: reading them safely, and placing them at their own proportions."""

import base64
import hashlib
import math
import re
import zlib
from functools import lru_cache
from typing import Literal, NamedTuple
from xml.etree import ElementTree

from rollwrite.core.errors import RollwriteError
from rollwrite.core.files import read_bytes
from rollwrite.core.lengths import INCH
from rollwrite.core.model import Spec
from rollwrite.core.tomlfile import Keys
from rollwrite.language import Message, Quoted, Worded
from rollwrite.page import pixels
from rollwrite.page.setup import PageSetup
from rollwrite.page.shapes import Bitmap, Box, Picture

MOST_BYTES = 30_000_000
MOST_SVG_BYTES = 5_000_000
LEAST_DPI = 100
_SVG_SIDE, _ICON_SIDE = 2400, 600  # in pixels
_RASTER = (b"\x89PNG", b"\xff\xd8")
_EMBEDDED = r"\s*data:image/(?:png|jpe?g);base64,"


class Artwork(NamedTuple):
    """A picture, with the key of the spec that names it."""

    bitmap: Bitmap
    is_drawing: bool  # an SVG, which is never too coarse
    spec: Spec
    keys: Keys
    path: str = ""

    @property
    def aspect(self) -> float:
        """The width divided by the height."""
        return self.bitmap.width / self.bitmap.height

    def fitted(self, setup: PageSetup, box: Box) -> Picture:
        """Place the picture in the middle of a box of the canvas, as large as fits."""
        return self._placed(setup, box, min(box.width, box.height * self.aspect))

    def covering(self, setup: PageSetup, box: Box) -> Picture:
        """Place the picture over the whole of a box, which it may overhang."""
        return self._placed(setup, box, max(box.width, box.height * self.aspect))

    def warn(self, setup: PageSetup, message: Message) -> None:
        """Add a warning with the place of the picture's key."""
        error = self.spec.error(self.keys, message)
        setup.warn(Worded(error.shown) if error.file else error.reason)

    def _placed(self, setup: PageSetup, box: Box, width: float) -> Picture:
        wanted = math.ceil(width * setup.zoom / INCH * LEAST_DPI)
        # Past `LONGEST_SIDE` a larger file would not help.
        is_small = max(self.bitmap.width, self.bitmap.height) < pixels.LONGEST_SIDE
        is_coarse = self.bitmap.width < wanted and is_small and not self.is_drawing
        if is_coarse and self.keys not in setup.too_coarse:
            setup.too_coarse.add(self.keys)  # one warning, although it may be drawn at many sizes
            cause = Message("layout.coarse", has=self.bitmap.width, wanted=wanted)
            self.warn(setup, Message("layout.in_file", file=Quoted(self.path, 200), cause=cause))
        return Picture(self.bitmap, box.centred(width, width / self.aspect))


def art(
    spec: Spec, setup: PageSetup, name: Literal["bull", "hammer", "logo", "background"]
) -> Artwork | None:
    """Read a picture of `[layout.art]`, if the spec names it and it is to be printed."""
    path = getattr(spec.layout.art, name)
    if not path or (name == "background" and setup.ink_saver):
        return None
    side = _ICON_SIDE if name in ("bull", "hammer") else _SVG_SIDE
    return artwork(spec, setup, ("layout", "art", name), path, side)


def artwork(spec: Spec, setup: PageSetup, keys: Keys, path: str, side: int = _SVG_SIDE) -> Artwork:
    """Read the picture that a key names, once for a print job. An error has the key's line."""
    if (keys, path) not in setup.pictures:
        with spec.naming_file(keys):
            try:
                content = read_bytes(path, MOST_BYTES + 1)
                is_drawing = not content.startswith(_RASTER)
                bitmap, has_links = _bitmap(content, side if is_drawing else 0)
            except RollwriteError as error:
                raise RollwriteError(error.reason, path) from None
        found = setup.pictures[keys, path] = Artwork(bitmap, is_drawing, spec, keys, path)
        if has_links:
            found.warn(setup, Message("layout.links_left_out", file=Quoted(path, 200)))
    return setup.pictures[keys, path]


@lru_cache(maxsize=8)
def _bitmap(content: bytes, svg_side: int) -> tuple[Bitmap, bool]:
    """Decode and compress a picture, and say whether it had links to other files."""
    is_svg = svg_side and b"<svg" in content[:100_000].replace(b"\0", b"")
    most = MOST_SVG_BYTES if is_svg else MOST_BYTES
    if len(content) > most:
        raise RollwriteError(Message("layout.too_many_bytes", most=most // 10**6))
    try:
        content, has_links = _without_links(content) if svg_side else (content, False)
        width, height, rgba, jpeg = pixels.decode(content, svg_side)
    except pixels.TooManyPixels:
        most = pixels.MOST_PIXELS // 10**6
        raise RollwriteError(Message("layout.too_many_pixels", most=most)) from None
    # A damaged picture can trip a decoder anywhere.
    except Exception:
        raise RollwriteError(Message("layout.not_a_picture")) from None
    data = jpeg or _png_rows(rgba, width * 4)
    name = hashlib.sha256(b"%d %b" % (width, data)).hexdigest()[:16]
    return Bitmap(name, width, height, bool(jpeg), data), has_links


def _png_rows(rgba: bytes, row: int) -> bytes:
    """Compress pixels as PNG does, with each row unfiltered."""
    return zlib.compress(b"".join(b"\0" + rgba[at : at + row] for at in range(0, len(rgba), row)))


def _without_links(svg: bytes) -> tuple[bytes, bool]:
    """Rewrite an SVG so that it refers only to its own parts, and say whether that changed it.

    It is only ever drawn to pixels, so its scripts neither run nor reach our output.
    """
    root, has_links, embedded = ElementTree.fromstring(svg), False, 0
    if not root.tag.startswith("{"):
        root.set("xmlns", "http://www.w3.org/2000/svg")
    for element in root.iter():
        for key, link in element.items():
            if key.rpartition("}")[2] != "href":
                continue
            if start := re.match(_EMBEDDED, link):
                content = base64.b64decode(link[start.end() :])
                embedded += math.prod(pixels.decode(content)[:2])
                if embedded > pixels.MOST_PIXELS:
                    raise pixels.TooManyPixels
                element.set(key, start[0].strip() + base64.b64encode(content).decode())
            # A picture's link is tried as a file's name even if it starts with "#".
            elif not link.startswith("#") or element.tag.lower().endswith("image"):
                del element.attrib[key]
                has_links |= element.tag.rpartition("}")[2] != "a"
    return ElementTree.tostring(root), has_links
