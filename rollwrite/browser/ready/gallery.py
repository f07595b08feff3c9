"""The built-in sheets and boards: their list, their choices, their pictures and their PDFs."""

from io import BytesIO

from msgspec import Struct, json

from rollwrite.core.model import Spec
from rollwrite.engine.options import Option
from rollwrite.games import GAMES, STANDARD, load_spec
from rollwrite.language import Language, built_in
from rollwrite.printing.options import PRINT_OPTIONS, Printing
from rollwrite.printing.templates import description, templates

PAPERS = ("a4", "letter")
_THUMBNAIL_DPI = 32


class Choice(Struct):
    """A declared option."""

    name: str
    kind: str
    help: str
    choices: list[str | int]


class GameCard(Struct):
    name: str
    title: str
    choices: list[Choice]
    has_names: bool
    has_puzzles: bool
    has_fields: bool


class SheetCard(Struct):
    sheet: str
    game: str
    title: str
    description: str


class Gallery(Struct):
    games: list[GameCard]
    sheets: list[SheetCard]


def listing(code: str) -> bytes:
    language = built_in(code)
    sheets = [sheet_card(spec, spec.origin.name, language) for spec in templates()]
    return json.encode(Gallery([_game_card(name, language) for name in GAMES], sheets))


def sheet_card(spec: Spec, sheet: str, language: Language) -> SheetCard:
    # Several boards print the same title, and a gallery must tell them apart.
    title = language.table("web-print").get(f"title_{sheet}") or language.name(spec.title)
    return SheetCard(sheet, spec.game, title, language.show(description(spec)))


def _game_card(name: str, language: Language) -> GameCard:
    from rollwrite.engine.tapping import HasFields
    from rollwrite.engine.variants import HasVariants
    from rollwrite.page.page_map import HasNameLine, Teaches

    game = GAMES[name]
    options: list[Option] = [*game.options, *PRINT_OPTIONS]
    choices = [
        Choice(option.name, option.kind, language.show(option.help), [*option.choices])
        for option in options
        if option.name != "how_to_play" or isinstance(game.pages(), Teaches)
    ]
    return GameCard(
        name,
        language.name(load_spec(name).title),
        choices,
        isinstance(game.pages(), HasNameLine),
        isinstance(game, HasVariants),
        isinstance(game, HasFields),
    )


def printed(name: str, code: str, paper: str, kind: str, link: str | None) -> bytes:
    """The PDF, or as SVG its first page."""
    from rollwrite.printing.build import build

    printing = Printing(paper=paper, lang=code, link=link, preview=0 if kind == "svg" else None)
    return build(load_spec(name), "pdf", printing).contents[0]


def thumbnail(name: str, code: str) -> bytes:
    from PIL import Image

    from rollwrite.printing.build import build

    printing = Printing(paper="letter", lang=code, dpi=3 * _THUMBNAIL_DPI)
    page = Image.open(BytesIO(build(load_spec(name), "png", printing).contents[0]))
    content = BytesIO()
    page.convert("RGB").reduce(3).save(content, "WEBP", quality=20, method=6)
    return content.getvalue()


def bull() -> bytes:
    from rollwrite.jobs.tapping import art_of

    return art_of(load_spec(STANDARD))["bull"].encode()
