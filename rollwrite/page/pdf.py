"""Pages as PDF, and as PNG by way of PDF."""

import math
import os
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from io import BytesIO

from rollwrite.page.fonts import shipped_font  # first, since it loads reportlab without Pillow

# isort: split
from reportlab import rl_config
from reportlab.pdfbase.pdfdoc import PDFDictionary, PDFName, PDFStream
from reportlab.pdfgen.canvas import Canvas

from rollwrite.core.colours import channels
from rollwrite.core.errors import RollwriteError
from rollwrite.core.lengths import INCH, POINT
from rollwrite.language import Message
from rollwrite.page.shapes import (
    Bars,
    Bitmap,
    Circle,
    Group,
    Page,
    Picture,
    Shape,
    Step,
    Style,
    TextRun,
    circle_steps,
    turned,
)

# A form clips to its box, so the box is larger than any paper.
_FORM_EXTENT = 6000
MOST_PIXELS = 64_000_000


def render_pdf(pages: Iterable[Page], title: str, sides: str = "Simplex") -> bytes:
    """Write the pages as one PDF. The same pages always give the same bytes."""
    with _repeatable():
        content = BytesIO()
        canvas = Canvas(
            content,
            invariant=1,
            pageCompression=1,
            # Otherwise every page names Helvetica, which is not embedded.
            initialFontName=shipped_font("plain").name,  # type: ignore[arg-type]
        )
        canvas.setTitle(title)
        canvas.setCreator("rollwrite")
        canvas.setAuthor("")
        canvas.setSubject("")
        canvas.setViewerPreference("PrintScaling", "None")
        writer = _Writer(canvas)
        for number, page in enumerate(pages):
            canvas.setPageSize((page.width / POINT, page.height / POINT))
            scale, top = 1 / POINT, page.height / POINT
            canvas.addLiteral(f"{scale:.8f} 0 0 {-scale:.8f} 0 {top:.4f} cm 1 J 1 j")
            writer.draw(page.shapes)
            if number == 1:
                canvas.setViewerPreference("Duplex", sides)
            if page.bookmark:
                canvas.bookmarkPage(str(number))
                canvas.addOutlineEntry(page.bookmark, str(number))
            canvas.showPage()
        writer.define_forms()
        canvas.save()
        return content.getvalue()


def render_png(page: Page, title: str, dpi: int) -> bytes:
    """Write the page as a PNG, by rasterising its PDF so that the two cannot differ."""
    import pypdfium2

    pixels = math.ceil(page.width / INCH * dpi) * math.ceil(page.height / INCH * dpi)
    if pixels > MOST_PIXELS:
        most = int(dpi * math.sqrt(MOST_PIXELS / pixels) * 0.999)
        raise RollwriteError(
            Message(
                "printing.too_many_pixels",
                millions=pixels / 1e6,
                most=MOST_PIXELS // 10**6,
                dpi=most,
            )
        )
    document = pypdfium2.PdfDocument(render_pdf([page], title))
    try:
        content = BytesIO()
        document[0].render(scale=dpi / 72).to_pil().save(content, "PNG", dpi=(dpi, dpi))
    finally:
        document.close()
    return content.getvalue()


@contextmanager
def _repeatable() -> Iterator[None]:
    """Override two process-wide settings that would change reportlab's output."""
    epoch, ascii85 = os.environ.pop("SOURCE_DATE_EPOCH", None), rl_config.useA85
    setattr(rl_config, "useA85", 0)  # noqa: B010  (the type stubs call it final)
    try:
        yield
    finally:
        setattr(rl_config, "useA85", ascii85)  # noqa: B010
        if epoch is not None:
            os.environ["SOURCE_DATE_EPOCH"] = epoch


class _Writer:
    """Draws shapes on a canvas. Paths are written as raw PDF operators, for speed."""

    def __init__(self, canvas: Canvas) -> None:
        self._canvas = canvas
        self._forms: list[Sequence[Shape]] = []
        self._numbers: dict[int, int] = {}

    def draw(self, shapes: Iterable[Shape]) -> None:
        """Draw the shapes on the current page or form."""
        add = self._canvas.addLiteral
        for shape in shapes:
            if isinstance(shape, Group):
                self._group(shape)
            elif isinstance(shape, TextRun):
                self._text(shape)
            elif isinstance(shape, Picture):
                self._picture(shape)
            else:
                steps = circle_steps(shape) if isinstance(shape, Circle) else shape.steps
                if steps:
                    state, paint = _paint_operators(shape.style)
                    add(f"{state} {_path(steps)} {paint}")

    def define_forms(self) -> None:
        """Write each shared group once, as a form XObject."""
        # The list grows while it is read, when one form uses another.
        for number, shapes in enumerate(self._forms):
            self._canvas.beginForm(f"s{number}", -_FORM_EXTENT, -_FORM_EXTENT, *[_FORM_EXTENT] * 2)
            self._canvas.addLiteral("1 J 1 j")
            self.draw(shapes)
            self._canvas.endForm()

    def _group(self, group: Group) -> None:
        add = self._canvas.addLiteral
        add(f"q {group.scale:.6f} 0 0 {group.scale:.6f} {group.x:.3f} {group.y:.3f} cm")
        if group.turn:
            add(_rotation(group.turn))
        if group.clip:
            add("{:.3f} {:.3f} {:.3f} {:.3f} re W n".format(*group.clip))
        if group.shared:
            number = self._numbers.setdefault(id(group.shapes), len(self._forms))
            if number == len(self._forms):
                self._forms.append(group.shapes)
            self._canvas.doForm(f"s{number}")
        else:
            self.draw(group.shapes)
        add("Q")

    def _picture(self, picture: Picture) -> None:
        canvas, box, name = self._canvas, picture.box, picture.bitmap.name
        if not canvas.hasForm(name):
            _store(canvas, picture.bitmap)
        canvas.addLiteral(
            "q 1 0 0 1 {:.3f} {:.3f} cm ".format(*box.centre)
            + (f"{_rotation(picture.turn)} " if picture.turn else "")
            + f"{box.width:.3f} 0 0 {-box.height:.3f} {-box.width / 2:.3f} {box.height / 2:.3f} cm"
        )
        canvas.doForm(name)
        canvas.addLiteral("Q")

    def _text(self, text: TextRun) -> None:
        place = f"{POINT:.8f} 0 0 {-POINT:.8f} {text.left:.3f} {text.y:.3f} cm"
        if text.turn:
            place = (
                f"1 0 0 1 {text.x:.3f} {text.y:.3f} cm {_rotation(text.turn)} "
                f"{POINT:.8f} 0 0 {-POINT:.8f} {text.left - text.x:.3f} 0 cm"
            )
        self._canvas.addLiteral(f"q {_colour(text.colour)} rg {place}")
        letters = self._canvas.beginText()
        letters.setFont(text.font.name, text.size)
        letters.textLine(text.text)
        self._canvas.drawText(letters)
        self._canvas.addLiteral("Q")


def _store(canvas: Canvas, bitmap: Bitmap) -> None:
    """Add an image XObject. reportlab's own way to do that needs Pillow."""
    document = canvas._doc  # type: ignore[attr-defined]

    def image(data: bytes, space: str, coding: str = "FlateDecode", **more: object) -> PDFStream:
        names = {"Type": "XObject", "Subtype": "Image", "ColorSpace": space, "Filter": coding}
        size = {"Width": bitmap.width, "Height": bitmap.height, "BitsPerComponent": 8}
        entries = {key: PDFName(name) for key, name in names.items()} | size | more
        return PDFStream(PDFDictionary(entries), data)

    if bitmap.is_jpeg:
        stream = image(bitmap.data, "DeviceRGB", "DCTDecode")
    else:
        pixels = bytearray(zlib.decompress(bitmap.data))
        del pixels[:: bitmap.width * 4 + 1]  # each row's filter
        alpha, mask = pixels[3::4], {}
        del pixels[3::4]
        if alpha.count(255) < len(alpha):
            mask["SMask"] = document.Reference(image(zlib.compress(alpha), "DeviceGray"))
        stream = image(zlib.compress(pixels), "DeviceRGB", **mask)
    document.Reference(stream, document.getXObjectName(bitmap.name))


def _rotation(degrees: float) -> str:
    cos, sin = turned((1, 0), degrees)
    return f"{cos:.6f} {sin:.6f} {-sin:.6f} {cos:.6f} 0 0 cm"


def _path(steps: Iterable[Step]) -> str:
    if isinstance(steps, Bars):
        rows = enumerate(steps.rows)
        return " ".join([f"{x} {y} {end - x} 1 re" for y, row in rows for x, end in row])
    parts = []
    for letter, points in steps:
        parts += [f"{x:.3f} {y:.3f}" for x, y in points]
        parts.append("h" if letter == "Z" else letter.lower())
    return " ".join(parts)


@lru_cache(maxsize=256)
def _colour(colour: str) -> str:
    return " ".join(f"{channel / 255:.3f}" for channel in channels(colour))


@lru_cache(maxsize=1024)
def _paint_operators(style: Style) -> tuple[str, str]:
    """Return the PDF operators that go before a path, and the one that paints it."""
    fill = f"{_colour(style.fill)} rg " if style.fill else ""
    if not style.stroke:
        return fill, "f" if fill else "n"
    dash = " ".join(f"{length:.3f}" for length in style.dash)
    return (
        f"{fill}{_colour(style.stroke)} RG {style.width:.3f} w [{dash}] 0 d",
        "B" if fill else "S",
    )
