"""The Print tab: a preview, the file, and a class list."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, ValidationError, convert, field
from msgspec.structs import replace

from rollwrite.browser.packets import BadPacket
from rollwrite.browser.ready.gallery import SheetCard, sheet_card
from rollwrite.browser.request import (
    Call,
    Download,
    Sheet,
    Values,
    Word,
    named_as_file,
    quick,
    slow,
)
from rollwrite.bulls.rules.model import BullsSpec
from rollwrite.bulls.variants.request import MOST_SHEETS, Request
from rollwrite.game import Option
from rollwrite.games import GAMES, bulls_spec
from rollwrite.language import Message
from rollwrite.page.output import Document
from rollwrite.printing.options import PRINT_OPTIONS, Printing, round_name

Setting = Word | int | bool


class Puzzles(Values, frozen=True):
    """Asks for a different generated sheet for each copy or name."""

    seed: Word
    difficulty: Literal["easy", "medium", "hard", "rising"] | None = None
    answers: bool = False


class Order(Values, frozen=True):
    sheet: Sheet
    more: Annotated[tuple[Sheet, ...], Meta(max_length=30)] = ()  # that follow it, in a booklet
    # By their declared names. One of the kind "file" names a file that is sent.
    options: dict[str, Setting] = field(default_factory=dict)
    lang: Word | None = None
    names: Annotated[tuple[Word, ...], Meta(max_length=MOST_SHEETS)] = ()
    round: Word | None = None
    puzzles: Puzzles | None = None
    link: Annotated[str, Meta(max_length=500)] | None = None
    format: Literal["pdf", "svg", "png", "dxf"] = "pdf"
    page: Annotated[int, Meta(ge=0)] = 0  # the one to preview


class OneSheet(Values, frozen=True):
    sheet: Sheet


@quick
def card(given: OneSheet, call: Call) -> SheetCard:
    """Describe a sheet that is not in the gallery."""
    return sheet_card(call.spec(given.sheet), given.sheet, call.language)


class Preview(Struct):
    drawing: str
    page: int
    pages: int


@slow
def preview(order: Order, call: Call) -> Preview:
    """Draw one page of the PDF. Of many copies or names, only those that fill a page are drawn.

    Puzzles depend on how many are made, so where there are more this is only a sample.
    """
    return previewed(_print(replace(order, format="pdf"), call, order.page), order.page, call)


def previewed(document: Document, page: int, call: Call) -> Preview:
    for warning in document.warnings:
        call.note(warning)
    return Preview(document.contents[0].decode(), min(page, document.pages - 1), document.pages)


@slow
def file(order: Order, call: Call) -> Download:
    """Make the file to download."""
    from rollwrite.printing.build import download_name

    spec = call.spec(order.sheet)
    if order.format not in GAMES[spec.game].formats:
        raise BadPacket("no such format")
    stem = download_name(spec, Printing(lang=order.lang, usual_lang=call.language.code))
    return call.download(stem, _print(order, call, None))


def _print(order: Order, call: Call, previewing: int | None) -> Document:
    from rollwrite.printing.build import build, each_with_options

    spec = named_as_file(call.spec(order.sheet))
    own = _declared(GAMES[spec.game].options, order.options)
    common = _declared(PRINT_OPTIONS, order.options)
    if len(own) + len(common) < len(order.options):
        raise BadPacket("no such option")
    printing = Printing(
        **common,
        lang=order.lang,
        link=order.link,
        round=round_name(order.round),
        usual_lang=call.language.code,
        preview=previewing,
    )
    names = order.names
    if previewing is not None:
        names = names[: printing.per_page]
        printing = replace(printing, copies=min(printing.copies, printing.per_page))
    if order.puzzles:
        sheet = bulls_spec(spec, "generate")
        return _print_puzzles(sheet, order.puzzles, own, order.format, printing, names, call)
    specs = [spec, *(named_as_file(call.spec(sheet)) for sheet in order.more)]
    return build(each_with_options(specs, own), order.format, printing, names)


def _print_puzzles(
    spec: BullsSpec,
    puzzles: Puzzles,
    own: dict[str, Any],
    file_format: str,
    printing: Printing,
    names: tuple[str, ...],
    call: Call,
) -> Document:
    from rollwrite.bulls.review.answers import answer_keys
    from rollwrite.bulls.variants.generate import generate
    from rollwrite.printing.build import print_booklet
    from rollwrite.printing.generate import command_for, count_and_names, refuse_early

    asked = None if names or printing.copies == 1 else printing.copies
    count, _ = count_and_names(asked, names, printing.per_page, puzzles.difficulty)
    printing = replace(printing, copies=1)
    refuse_early(spec, count, file_format, printing)
    request = Request(puzzles.seed, count, difficulty=puzzles.difficulty, rolls=own.get("rolls"))
    run = generate(spec, request, 1, call.progress)
    for note in run.notes:
        call.note(note)
    answers = answer_keys(run.sheets, 1, call.progress) if puzzles.answers else []
    call.progress(Message("web.drawing"), 0, 0)
    again = command_for(spec, request)
    return print_booklet(run.sheets, answers, file_format, printing, names, again)


def _declared(options: tuple[Option, ...], given: dict[str, Setting]) -> dict[str, Any]:
    """Pick out the values that belong to these options, and check each against its kind."""
    kinds: dict[str, Any] = {"flag": bool, "switch": bool, "count": Annotated[int, Meta(ge=1)]}
    try:
        return {
            option.name: convert(
                given[option.name],
                Literal[option.choices] if option.choices else kinds.get(option.kind, str),
            )
            for option in options
            if option.name in given
        }
    except ValidationError as error:
        raise BadPacket(str(error)) from None


class ListFile(Values, frozen=True):
    file: Word
    column: Word | None = None


class ClassList(Struct):
    names: list[str]
    columns: dict[str, list[str]]  # where the names could be in several: each one's first cells


@quick
def class_list(given: ListFile, call: Call) -> ClassList:
    from rollwrite.scoring.class_list.columns import ColumnInDoubt
    from rollwrite.scoring.class_list.reading import read_names

    try:
        found = read_names(call.file(given.file), given.file, given.column)
    except ColumnInDoubt as doubt:
        return ClassList([], doubt.choices)
    for note in found.notes[1:]:
        call.note(note)
    return ClassList(found.names, {})
