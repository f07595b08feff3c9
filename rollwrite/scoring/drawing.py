"""Readings drawn over their pictures."""

import re
from base64 import b64encode
from io import BytesIO

from rollwrite.jobs.readings import Reading, reader_for
from rollwrite.language import ENGLISH, Language
from rollwrite.page.output import Document, marked, refuse_too_many


class Drawings:
    """For readings made `with_views`. Each is compressed as it comes, so many fit in memory."""

    def __init__(self, file_format: str, language: Language = ENGLISH) -> None:
        self._format, self._language = file_format, language
        self._pages: list[tuple[bytes, float, float]] = []  # with its size in millimetres

    def __len__(self) -> int:
        return len(self._pages)

    def add(self, reading: Reading) -> None:
        from PIL import Image

        for view in reading.views:
            assert reading.marks
            refuse_too_many(len(self._pages) + 1, self._format)
            draw = reader_for(reading.spec).draw_over
            image = Image.fromarray(draw(view, reading.marks, reading.report, self._language))
            content, dpi = BytesIO(), (view.scale * 25.4,) * 2
            kind = "PNG" if self._format == "png" else "JPEG"
            image.save(content, kind, dpi=dpi, quality=80, compress_level=3)
            self._pages.append((content.getvalue(), *(side / view.scale for side in image.size)))  # type: ignore[arg-type]

    def document(self, before: Document | None = None) -> Document:
        """After the pages of `before`, which may be those of typed logs."""
        earlier, pages = (
            before.contents if before else (),
            len(self) + (before.pages if before else 0),
        )
        if before and not self._pages:
            return before
        refuse_too_many(pages, self._format)
        if self._format == "pdf":
            contents: tuple[bytes, ...] = (marked(self._pdf(*earlier), "pdf"),)
        else:
            files = (page[0] if self._format == "png" else _svg(*page) for page in self._pages)
            contents = (*earlier, *(marked(file, self._format) for file in files))
        return Document(self._format, contents, pages, before.warnings if before else ())

    def _pdf(self, earlier: bytes | None = None) -> bytes:
        import pypdfium2

        document = pypdfium2.PdfDocument(earlier) if earlier else pypdfium2.PdfDocument.new()
        for jpeg, *size in self._pages:
            width, height = (side * 72 / 25.4 for side in size)
            page, image = document.new_page(width, height), pypdfium2.PdfImage.new(document)
            image.load_jpeg(BytesIO(jpeg), inline=True)
            image.set_matrix(pypdfium2.PdfMatrix().scale(width, height))
            page.insert_obj(image)
            page.gen_content()
            page.close()
        content = BytesIO()
        document.save(content)
        document.close()
        return _repeatable(content.getvalue())


def _repeatable(pdf: bytes) -> bytes:
    """Without the date and the random name that PDFium adds. No offset moves."""
    pdf = re.sub(rb"(?<=/CreationDate\(D:)\d{14}", b"20000101000000", pdf)
    return re.sub(rb"/ID ?\[<\w+> ?<\w+>\]", lambda found: b" " * len(found[0]), pdf)


def _svg(jpeg: bytes, width: float, height: float) -> bytes:
    size = f'width="{width:g}" height="{height:g}"'
    return (
        '<?xml version="1.0" encoding="UTF-8"?>\n<svg xmlns="http://www.w3.org/2000/svg" '
        f'width="{width:g}mm" height="{height:g}mm" viewBox="0 0 {width:g} {height:g}">\n'
        f'<image {size} href="data:image/jpeg;base64,{b64encode(jpeg).decode()}"/>\n</svg>\n'
    ).encode()
