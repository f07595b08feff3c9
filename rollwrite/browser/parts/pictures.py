"""Score, from files: telling what each one is, and reading the pictures."""

from collections.abc import Sequence
from io import BytesIO
from typing import Annotated, Literal

from msgspec import Meta, Struct

from rollwrite.browser.packets import BadPacket
from rollwrite.browser.parts.crops import Crop, crops_of
from rollwrite.browser.request import Call, Sheet, Values, Word, slow
from rollwrite.browser.words import PageLanguage
from rollwrite.core.decoding import decode
from rollwrite.core.errors import RollwriteError
from rollwrite.engine.marks import Marks
from rollwrite.engine.pictures import Doubt
from rollwrite.jobs.readings import Seen
from rollwrite.jobs.tapping import sheet_picture
from rollwrite.language import Message, Sentences, Text, languages
from rollwrite.scoring.pictures import HEAD, PictureFile, PictureJob, Reading, is_picture, pages_of

_LONGEST_TEXT = 200_000  # a longer log is kept as a file, and cannot be edited on the page
_PDF = b"%PDF-"
_ASKS_WHICH_SHEET = {
    *("which_sheet", "code_unread", "needs_spec"),
    # A variant without a QR code is first taken for the standard sheet, which does not fit it.
    *("field_cut", "field_unclear", "hammers_cut", "hammers_unclear"),
    *("other_sheet", "other_spec", "not_this_spec", "field_differs"),
}
Side = Annotated[int, Meta(ge=1, le=20_000)]
# What is kept with a sheet must still be readable after the page's language is switched.
InEachLanguage = dict[str, str]


class OneFile(Values, frozen=True):
    file: Word


class Content(Struct):
    kind: Literal["picture", "pages", "spec", "log"]
    text: str | None = None
    pages: list[str] = []  # of a PDF, each as a file of its own


@slow
def identify(given: OneFile, call: Call) -> Content:
    content = call.file(given.file)
    if is_picture(content[:HEAD]):
        if _PDF in content[:HEAD] and len(pages_of(PictureFile(given.file, content))) > 1:
            return Content("pages", pages=_split(content, call))
        return Content("picture")
    if content.startswith(b"PK"):  # a workbook, or something that checking will name
        return Content("log")
    try:
        text = decode(content, given.file).text.replace("\r\n", "\n").replace("\r", "\n")
        if "\0" in text:
            raise RollwriteError(Message("web.unknown_file"))
        if given.file.lower().endswith(".toml"):
            call.spec(text + "\n")
            return Content("spec", text + "\n")
    except RollwriteError as error:
        line = Message("web.at_line", line=str(error.line), reason=error.reason)
        raise RollwriteError(line if error.line else error.reason) from None
    return Content("log", text if 0 < len(text) <= _LONGEST_TEXT else None)


def _split(content: bytes, call: Call) -> list[str]:
    import pypdfium2

    names = []
    with pypdfium2.PdfDocument(content) as whole:
        for index in range(len(whole)):
            with pypdfium2.PdfDocument.new() as single:
                single.import_pages(whole, [index])
                single.save(page := BytesIO())
            names.append(call.send(str(index + 1), "pdf", page.getvalue()))
    return names


class Picture(Values, frozen=True):
    """A file's own bytes, or with `pixels` rows of grey, RGB or RGBA bytes of that size."""

    file: Word
    pixels: tuple[Side, Side] | None = None


class Pictures(Values, frozen=True):
    pictures: Annotated[list[Picture], Meta(min_length=1, max_length=64)]  # of one long sheet
    sheet: Sheet | None = None  # which one the user says it is
    known: tuple[Sheet, ...] = ()  # the user's own specs, for a code that holds only a fingerprint


class Other(Struct):
    """What the other reading changes."""

    drawn: dict[str, bool]
    hammers_left: int  # added
    game_over: bool | None


class Unsure(Struct):
    field: int | None
    item: str
    message: InEachLanguage
    other: Other | None


class ReadSheet(Struct):
    sheet: str
    player: str
    marks: Marks
    doubts: list[Unsure]
    notes: list[InEachLanguage]
    crops: dict[str, Crop]


class Refused(Struct):
    message: InEachLanguage
    needs_sheet: bool
    pages: int  # of a long sheet whose other pages are missing, or else 0


class Read(Struct):
    sheets: list[ReadSheet]
    refusals: list[Refused]


@slow
def read(given: Pictures, call: Call) -> Read:
    sheet = given.sheet
    readings = _readings(given.pictures, sheet, call)
    if not sheet and any(_key(reading) == "needs_spec" for reading in readings):
        for known in given.known:
            tried = _readings(given.pictures, known, call)
            if all(one.spec for one in tried):
                sheet, readings = known, tried
                break
    return Read(
        [_read_sheet(one, sheet, str(n), call) for n, one in enumerate(readings) if one.spec],
        [_refused(one) for one in readings if not one.spec],
    )


def _readings(pictures: Sequence[Picture], sheet: str | None, call: Call) -> list[Reading]:
    job = PictureJob(call.spec(sheet) if sheet else None, language=call.language, with_views=True)
    if all(picture.pixels is None for picture in pictures):
        files = [PictureFile(picture.file, call.file(picture.file)) for picture in pictures]
        return list(job.read_files(files, 1))
    return list(job.judge(seen for picture in pictures for seen in _see(job, picture, call)))


def _see(job: PictureJob, picture: Picture, call: Call) -> list[Seen]:
    import numpy

    from rollwrite.bulls.photo.vision.decoding import decode_page, decode_qr

    content = call.file(picture.file)
    if picture.pixels:
        width, height = picture.pixels
        if len(content) / (width * height) not in (1, 3, 4):
            raise BadPacket("the pixels do not fill the picture")
        pixels = numpy.frombuffer(content, numpy.uint8).reshape(height, width, -1)
        pixels = pixels[..., 0] if pixels.shape[2] == 1 else pixels
    elif _PDF in content[:HEAD]:
        pixels, _ = decode_page(BytesIO(content), "PDF", 0, 1800)
    else:
        raise RollwriteError(Message("web.not_decoded"))
    return job.see_pixels(pixels, picture.file, decode_qr=decode_qr)


def _in_each_language(text: Text) -> InEachLanguage:
    return {code: PageLanguage(code).show(text) for code in languages()}


def _key(reading: Reading) -> str:
    """Of the refusal's cause, which is its first sentence."""
    message = reading.report.problems[0].message if reading.report.problems else None
    if isinstance(message, Sentences):
        message = message.sentences[0]
    return message.key.partition(".")[2] if isinstance(message, Message) else ""


def _refused(reading: Reading) -> Refused:
    reason = reading.report.problems[0].message
    pages = reason.values.get("of") if isinstance(reason, Message) else 0
    return Refused(
        _in_each_language(reason),
        _key(reading) in _ASKS_WHICH_SHEET,
        pages if isinstance(pages, int) and _key(reading) == "page_missing" else 0,
    )


def _read_sheet(reading: Reading, sheet: str | None, number: str, call: Call) -> ReadSheet:
    spec, marks = reading.spec, reading.marks
    assert spec and marks
    fields = sheet_picture(spec).fields
    names = [field.name for field in fields]
    return ReadSheet(
        sheet if sheet and spec.origin.path else spec.origin.reference,
        reading.report.player or "",
        marks,
        [_unsure(doubt, marks, names) for doubt in reading.doubts],
        [_in_each_language(note) for note in reading.report.notes],
        crops_of(
            reading.views, fields, lambda name, cut: call.send(f"{number}-{name}", "png", cut)
        ),
    )


def _unsure(doubt: Doubt, marks: Marks, names: list[str]) -> Unsure:
    """The hammers have no field, and a doubt about the whole picture is shown with the first."""
    field = names.index(doubt.field) if doubt.field else None if doubt.item else 0
    if not (change := doubt.other):
        return Unsure(field, doubt.item, _in_each_language(doubt.message), None)
    there = marks.fields[change.field]
    drawn = {item: item not in there.bulls + there.fences for item in change.bulls + change.fences}
    other = Other(drawn, change.hammers_left, not marks.game_over if change.game_over else None)
    # Its last sentence gives the other reading's total, which the first tap would make untrue.
    message = doubt.message.sentences[0] if isinstance(doubt.message, Sentences) else doubt.message
    return Unsure(field, doubt.item, _in_each_language(message), other)
