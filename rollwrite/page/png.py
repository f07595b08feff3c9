"""A page as PNG, rendered from its PDF so that the two cannot differ."""

import math
from io import BytesIO

import pypdfium2

from rollwrite.core.errors import RollwriteError
from rollwrite.core.lengths import INCH
from rollwrite.language import Message
from rollwrite.page.pdf import render_pdf
from rollwrite.page.shapes import Page

MOST_PIXELS = 64_000_000


def render_png(page: Page, title: str, dpi: int) -> bytes:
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
