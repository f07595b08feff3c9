"""Scoring finished sheets from pictures: from files or pixels to a reading of each sheet.

Importing this loads nothing heavy, so `is_picture` can be asked of every file.
"""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext, suppress
from functools import partial
from io import BytesIO
from typing import IO, TYPE_CHECKING, NamedTuple

from rollwrite.bulls.photo.vision.formats import HEAD, picture_format
from rollwrite.core.errors import RollwriteError
from rollwrite.core.files import failure, open_to_read
from rollwrite.core.model import Spec
from rollwrite.core.pool import parallel_map
from rollwrite.engine.pictures import DecodeQR, Read, Refusal, SeenPage
from rollwrite.jobs.readings import Judge, Reading, Seen, reader_for
from rollwrite.language import ENGLISH, Language, Message
from rollwrite.referee import Marking

if TYPE_CHECKING:
    from rollwrite.bulls.photo.vision.filters import Array

__all__ = ["HEAD", "PictureFile", "PictureJob", "Reading", "is_picture", "pages_of"]
# A picture is read at between one and two times the first length, and finer only if it must be.
_LENGTHS = (1400, 2800)


def is_picture(head: bytes) -> bool:
    """By a file's first `HEAD` bytes. A PDF counts as one."""
    return picture_format(head) is not None


class PictureFile(NamedTuple):
    name: str
    content: bytes | None = None  # or else the name is its path

    def open(self) -> IO[bytes]:
        return open_to_read(self.name) if self.content is None else BytesIO(self.content)  # type: ignore[return-value]


class FilePage(NamedTuple):
    file: PictureFile
    number: int  # from 0
    of: int


class PictureJob(NamedTuple):
    """`spec` is for sheets that cannot say what they are. `language` is that of the logs."""

    spec: Spec | None = None
    marking: Marking = Marking()
    language: Language = ENGLISH
    with_views: bool = False  # keep each straightened page, which is about 5 MB

    def read_pixels(
        self, pixels: "Array", name: str, decode_qr: DecodeQR | None = None
    ) -> list[Reading]:
        """Rows of grey, RGB or RGBA bytes. This needs numpy, and no decoder."""
        seen = self.see_pixels(pixels, name, decode_qr)
        return list(self.judge(seen))

    def see_pixels(
        self, pixels: "Array", name: str, decode_qr: DecodeQR | None = None
    ) -> list[Seen]:
        """For `judge`, which joins the pages of a long sheet though they are several pictures."""
        from rollwrite.bulls.photo.vision.filters import shrink

        def decode(length: int) -> tuple["Array", bool]:
            factor = max(1, min(max(pixels.shape[:2]) // length, *pixels.shape[:2]))
            small = (
                shrink(pixels[..., :3] if pixels.ndim > 2 else pixels, factor).astype("uint8")
                if factor > 1
                else pixels
            )
            return small, factor > 1

        return _numbered(name, 0, 1, _see(decode, self.spec, decode_qr, self.with_views))

    def read_files(
        self,
        files: Iterable[PictureFile],
        cores: int = 1,
        progress: Callable[[int, int], None] | None = None,
    ) -> Iterator[Reading]:
        """In order. `progress` is told the pages done, and how many there are."""
        pages = [page for file in files for page in pages_of(file)]
        return self.read_pages(pages, cores, progress)

    def read_pages(
        self,
        pages: Sequence[FilePage],
        cores: int = 1,
        progress: Callable[[int, int], None] | None = None,
    ) -> Iterator[Reading]:
        reader_for(self.spec)
        see = partial(_see_page, self.spec, self.with_views)

        def seen() -> Iterator[Seen]:
            for done, results in enumerate(parallel_map(see, pages, cores, 1), 1):
                if progress:
                    progress(done, len(pages))
                yield from results

        return self.judge(seen())

    def judge(self, seen: Iterable[Seen]) -> Iterator[Reading]:
        return Judge(self.marking, self.language).readings(seen)


def pages_of(file: PictureFile) -> list[FilePage]:
    """A file that cannot be opened has one page, which is refused in its turn."""
    count = 1
    with suppress(RollwriteError, OSError), file.open() as stream:
        if (kind := picture_format(stream.read(HEAD))) in ("PDF", "TIFF"):
            from rollwrite.bulls.photo.vision.decoding import count_pages

            count = max(1, count_pages(stream, kind))
    return [FilePage(file, number, count) for number in range(count)]


def _see_page(spec: Spec | None, with_views: bool, page: FilePage) -> list[Seen]:
    from rollwrite.bulls.photo.vision import decoding

    results: Sequence[SeenPage | Refusal]
    try:
        with page.file.open() as stream:
            if not (kind := picture_format(head := stream.read(HEAD))):
                key = "pictures.not_a_picture" if head else "pictures.empty"
                raise RollwriteError(Message(key))
            if page.of == 1:
                decoding.count_pages(stream, kind)
            decode = partial(decoding.decode_page, stream, kind, page.number)
            results = _see(decode, spec, decoding.decode_qr, with_views)
    except RollwriteError as error:
        results = [Refusal(error.reason)]
    except OSError as error:
        results = [Refusal(failure("read", page.file.name, error).reason)]
    return _numbered(page.file.name, page.number, page.of, results)


def _one_blas_thread() -> AbstractContextManager[object]:
    """Limit numpy to one thread for a while. Our matrices are small, so more would only spin."""
    if sys.platform == "emscripten":  # a browser's Python has no threads
        return nullcontext()
    from threadpoolctl import threadpool_limits

    limit: AbstractContextManager[object] = threadpool_limits(1, "blas")
    return limit


def _see(
    decode: Callable[[int], tuple["Array", bool]],
    spec: Spec | None,
    decode_qr: DecodeQR | None,
    with_views: bool,
) -> Sequence[SeenPage | Refusal]:
    best: Sequence[SeenPage | Refusal] = ()
    for length in _LENGTHS:
        pixels, has_more = decode(length)
        with _one_blas_thread():
            results = reader_for(spec).pages_in(pixels, spec, decode_qr, with_views)
        best = max(best, results, key=_worth) if best else results
        if not (has_more and any(isinstance(r, Refusal) and r.wants_detail for r in results)):
            break
    return best


def _worth(results: Sequence[SeenPage | Refusal]) -> int:
    return sum(isinstance(result, SeenPage) for result in results)


def _numbered(
    file: str, page: int, pages: int, results: Sequence[SeenPage | Refusal]
) -> list[Seen]:
    first = int(len(results) > 1)
    return [Seen(file, Read(page + 1, n, pages), each) for n, each in enumerate(results, first)]
