"""From pictures to results: each page is read, a sheet's pages are joined, and the referee judges.

Importing this loads neither numpy nor a decoder.
"""

import hashlib
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext, suppress
from functools import cache, partial
from io import BytesIO
from itertools import chain
from typing import IO, TYPE_CHECKING, Any, NamedTuple

from msgspec.structs import replace

from rollwrite.bulls.photo import tuning
from rollwrite.bulls.photo.page_marks import PageMarks
from rollwrite.bulls.photo.vision.formats import HEAD, picture_format
from rollwrite.bulls.referee.marks import check_marks
from rollwrite.bulls.rules.model import BullsSpec
from rollwrite.core.errors import RollwriteError
from rollwrite.core.files import failure, open_to_read
from rollwrite.core.pool import parallel_map
from rollwrite.core.progress import Progress, silent, tracked
from rollwrite.language import Listed, Message
from rollwrite.result import Marks, Provenance, Refusal, Result, Source, refused
from rollwrite.scoring.doubts import likeliest
from rollwrite.scoring.settings import Settings

if TYPE_CHECKING:
    from rollwrite.bulls.photo.vision.filters import Array


class PictureFile(NamedTuple):
    """A picture or a scanner's PDF: on the disk or in memory."""

    name: str
    content: bytes | None = None  # or else the name is its path
    digest: str = ""  # of the whole file, where this is only a page of it

    def open(self) -> IO[bytes]:
        return open_to_read(self.name) if self.content is None else BytesIO(self.content)  # type: ignore[return-value]


def sheet_spec(settings: Settings) -> BullsSpec | None:
    """The spec that the user gave for the pictures, which must be one of a sheet."""
    if settings.spec is None or isinstance(settings.spec, BullsSpec):
        return settings.spec
    raise RollwriteError(Message("pictures.not_for", game=settings.spec.game))


def check_pictures(
    files: Iterable[PictureFile], settings: Settings, progress: Progress = silent
) -> Iterator[Result]:
    """A result for each sheet or other page, in order. One that cannot be read is `refused`."""
    pages = [(file, source) for file in map(_with_digest, files) for source in pages_of(file)]
    read = partial(_read_page, sheet_spec(settings), settings.keeps_images)
    done = tracked(
        parallel_map(read, pages, settings.cores, 1),
        len(pages),
        Message("inputs.reading"),
        progress,
    )
    return _join_pages(chain.from_iterable(done), settings)


def _with_digest(file: PictureFile) -> PictureFile:
    """A file that is empty or cannot be read has none, since it is like no other."""
    if file.digest:
        return file
    with suppress(RollwriteError, OSError), file.open() as stream:
        if picture_format(stream.read(HEAD)):
            stream.seek(0)
            return file._replace(digest=hashlib.file_digest(stream, "sha256").hexdigest()[:16])  # type: ignore[call-overload]
    return file


def pages_of(file: PictureFile) -> list[Source]:
    """A file's pages. One that cannot be opened has one page, which is refused in its turn."""
    count = 1
    with suppress(RollwriteError, OSError), file.open() as stream:
        if (kind := picture_format(stream.read(HEAD))) in ("PDF", "TIFF"):
            from rollwrite.bulls.photo.vision.decoding import count_pages

            count = max(1, count_pages(stream, kind))
    return [Source(file.name, page=page, pages=count) for page in range(1, count + 1)]


def _read_page(
    spec: BullsSpec | None, keeps_images: bool, page: tuple[PictureFile, Source]
) -> list[tuple[Source, Provenance, PageMarks | Refusal]]:
    """What is drawn on each sheet of one page of a file. This is a worker's job."""
    from rollwrite.bulls.photo.vision import decoding

    file, source = page
    sheets: Sequence[PageMarks | Refusal]
    taken = ""
    try:
        with file.open() as stream:
            if not (kind := picture_format(head := stream.read(HEAD))):
                key = "pictures.not_a_picture" if head else "pictures.empty"
                raise RollwriteError(Message(key))
            if source.pages == 1:
                decoding.count_pages(stream, kind)  # which says what is wrong with the file
            taken = decoding.time_taken(stream, kind)
            decode = partial(decoding.decode_page, stream, kind, source.page - 1)
            sheets = _read_pixels(decode, spec, keeps_images)
    except RollwriteError as error:
        sheets = [Refusal(error.reason)]
    except OSError as error:
        sheets = [Refusal(failure("read", file.name, error).reason)]
    first = 1 if len(sheets) > 1 else 0
    return [
        (replace(source, sheet=number), Provenance(content, content, taken, False), sheet)
        for number, sheet in enumerate(sheets, first)
        for content in [file.digest and f"{file.digest}.{source.page}.{number}"]
    ]


def _read_pixels(
    decode: Callable[[int], tuple["Array", bool]], spec: BullsSpec | None, keeps_images: bool
) -> Sequence[PageMarks | Refusal]:
    """`decode` gives the picture at about a length, and whether it holds more detail than that."""
    from rollwrite.bulls.photo.reader import pages_in

    attempts = []
    for length in tuning.LENGTHS:
        pixels, has_more = decode(length)
        with _one_blas_thread():
            attempts.append(pages_in(pixels, spec, keeps_images))
        if not (has_more and any(isinstance(s, Refusal) and s.wants_detail for s in attempts[-1])):
            break
    return max(attempts, key=lambda sheets: sum(isinstance(one, PageMarks) for one in sheets))


def _one_blas_thread() -> AbstractContextManager[object]:
    """Limit numpy to one thread for a while. Our matrices are small, so more would only spin."""
    if sys.platform == "emscripten":  # a browser's Python has no threads
        return nullcontext()
    limit: AbstractContextManager[object] = _thread_pools().limit(limits=1, user_api="blas")
    return limit


@cache
def _thread_pools() -> Any:
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController()


def _join_pages(
    pages: Iterable[tuple[Source, Provenance, PageMarks | Refusal]], settings: Settings
) -> Iterator[Result]:
    """The pages of a long sheet must follow one another, in any order, but for blank backs."""
    waiting: list[PageMarks] = []
    first = Source(""), Provenance()
    for source, provenance, page in pages:
        is_back = isinstance(page, Refusal) and page.is_no_sheet
        if (
            waiting
            and not is_back
            and not (isinstance(page, PageMarks) and _belongs(page, waiting))
        ):
            yield replace(_incomplete(first[0], waiting), provenance=first[1])
            waiting = []
        if isinstance(page, Refusal):
            yield replace(refused(source, page), provenance=provenance)
            continue
        if not waiting or page.page == 0:
            first = source, provenance
        waiting.append(page)
        if len(waiting) == page.pages:
            result = _judge(first[0], sorted(waiting, key=lambda one: one.page), settings)
            yield replace(result, provenance=first[1])
            waiting = []
    if waiting:
        yield replace(_incomplete(first[0], waiting), provenance=first[1])


def _belongs(page: PageMarks, waiting: Sequence[PageMarks]) -> bool:
    sheet = page.spec, page.player, page.round, page.pages
    return all(
        (p.spec, p.player, p.round, p.pages) == sheet and p.page != page.page for p in waiting
    )


def _incomplete(source: Source, pages: Sequence[PageMarks]) -> Result:
    count = pages[0].pages
    missing = sorted({*range(1, count + 1)} - {page.page + 1 for page in pages})
    reason = Message("pictures.page_missing", n=len(missing), missing=Listed(missing), of=count)
    whose = pages[0]
    return refused(
        source, Refusal(reason, wants_pages=count, player=whose.player, round=whose.round)
    )


def _judge(source: Source, pages: Sequence[PageMarks], settings: Settings) -> Result:
    """Check a whole sheet's marks, in their likeliest reading."""
    last = pages[-1]

    def check(marks: Marks) -> Result:
        return check_marks(
            pages[0].spec,
            marks,
            source,
            last.player,
            settings.marking,
            settings.language,
            last.round,
        )

    fields = [marks for page in pages for _, marks in sorted(page.fields.items())]
    marks = Marks(fields, last.hammers_left, last.game_over)
    result = likeliest(marks, [doubt for page in pages for doubt in page.doubts], check)
    return replace(
        result,
        notes=[*dict.fromkeys([*result.notes, *(note for page in pages for note in page.notes)])],
        images=[page.image for page in pages if page.image],
    )
