"""Results as pages: over their pictures, on a clean sheet or board, or beside their best play."""

from base64 import b64encode
from collections.abc import Iterable, Mapping
from functools import partial
from io import BytesIO
from typing import TYPE_CHECKING, NamedTuple

from rollwrite.core.model import Spec
from rollwrite.games import GAMES
from rollwrite.language import ENGLISH, Language
from rollwrite.page.imposition import Draw
from rollwrite.page.output import Document, marked, refuse_too_many
from rollwrite.printing.build import print_all
from rollwrite.printing.options import Printing
from rollwrite.result import Result, Source
from rollwrite.scoring.round import Round

if TYPE_CHECKING:
    from rollwrite.bulls.review.game_review import Review


def draw_played(results: Iterable[Result], file_format: str, printing: Printing) -> Document:
    """Each game as it was played, on a clean sheet or board."""
    return print_all([*map(_as_played, results)], file_format, printing)


def _as_played(result: Result) -> tuple[Spec, Draw]:
    assert result.spec
    return result.spec, partial(GAMES[result.spec.game].pages().pages, result.spec, result=result)


class _Photo(NamedTuple):
    content: bytes  # PNG for that format, and JPEG for SVG
    width: float  # in millimetres
    height: float


class Drawing:
    """The file that `check --draw` writes. Photos are compressed as they come, to fit in memory."""

    def __init__(self, file_format: str, printing: Printing, language: Language = ENGLISH) -> None:
        self._format, self._printing, self._language = file_format, printing, language
        self._drawings: list[tuple[Spec, Draw]] = []
        self._photos: list[_Photo] = []

    def add_round(self, played: Round, reviews: "Mapping[Source, Review]") -> None:
        """Add the pages of each game that counts, unless it was drawn over its picture."""
        for result in played.counted:
            review = reviews.get(result.source)
            if result.spec and review and review.fields:
                from rollwrite.bulls.review.pictures import review_pages

                self._drawings.append((result.spec, partial(review_pages, result, review)))
            elif result.spec and (self._format == "pdf" or not result.source.is_picture):
                self._drawings.append(_as_played(result))
        refuse_too_many(len(self._drawings) + len(self._photos), self._format)

    def add_photos(self, result: Result) -> None:
        """Add a reading, drawn over its picture. A PDF is for handing back, and takes none."""
        from PIL import Image

        from rollwrite.bulls.photo.overlay import draw_over

        for page in result.images:
            image = Image.fromarray(draw_over(page, result.for_people(), self._language))
            content, dpi = BytesIO(), (page.scale * 25.4,) * 2
            kind = "PNG" if self._format == "png" else "JPEG"
            image.save(content, kind, dpi=dpi, quality=80, compress_level=3)
            size = image.width / page.scale, image.height / page.scale
            self._photos.append(_Photo(content.getvalue(), *size))
        refuse_too_many(len(self._photos), self._format)

    def document(self) -> Document | None:
        """The drawn games and then the photos, or None if there is neither."""
        kind = self._format
        drawn = print_all(self._drawings, kind, self._printing) if self._drawings else None
        if not self._photos:
            return drawn
        drawn = drawn or Document(kind, (), 0)
        refuse_too_many(pages := drawn.pages + len(self._photos), kind)
        files = (photo.content if kind == "png" else _svg(photo) for photo in self._photos)
        return Document(
            kind, (*drawn.contents, *(marked(file, kind) for file in files)), pages, drawn.warnings
        )


def _svg(photo: _Photo) -> bytes:
    jpeg, width, height = photo
    size = f'width="{width:g}" height="{height:g}"'
    return (
        '<?xml version="1.0" encoding="UTF-8"?>\n<svg xmlns="http://www.w3.org/2000/svg" '
        f'width="{width:g}mm" height="{height:g}mm" viewBox="0 0 {width:g} {height:g}">\n'
        f'<image {size} href="data:image/jpeg;base64,{b64encode(jpeg).decode()}"/>\n</svg>\n'
    ).encode()
