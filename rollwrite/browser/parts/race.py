"""Play, round a board: its picture, a turn, and the log."""

from typing import Annotated, Literal

from msgspec import Meta, Struct, convert
from msgspec.structs import replace

from rollwrite.browser.parts.solo import log_file
from rollwrite.browser.request import Call, Download, Sheet, Values, Word, quick
from rollwrite.engine.match import Match
from rollwrite.jobs import playing
from rollwrite.language import Named

Point = tuple[float, float]
_RECALLED = 12  # moves, of which about half are rolls


class OneBoard(Values, frozen=True):
    sheet: Sheet


class Seat(Struct):
    name: str
    base: list[Point]
    home: dict[str, Point]
    colour: str
    symbol: str
    symbol_colour: str
    shown: str = ""  # its name in the page's language


class Board(Struct):
    drawing: str
    box: tuple[float, float, float, float]
    holes: dict[str, Point]
    seats: list[Seat]
    marble: float


@quick
def board(given: OneBoard, call: Call) -> Board:
    from rollwrite.jobs.board import board_picture
    from rollwrite.printing.options import Printing

    svg, places = board_picture(call.spec(given.sheet), Printing(lang=call.language.code))
    seats = [
        replace(seat, shown=shown[:1].upper() + shown[1:])
        for seat in convert(places["seats"], list[Seat])
        for shown in [call.show(Named(seat.name))]
    ]
    return Board(svg, tuple(places["board"]), places["holes"], seats, places["marble"])


class Game(Values, frozen=True):
    sheet: Sheet
    players: Annotated[list[Word], Meta(max_length=8)]
    moves: Annotated[list[Word], Meta(max_length=100_000)]


class Turn(Game, frozen=True):
    seed: Word
    move: Word | None = None  # also "chance" for a roll, and "bot"; none, just to look
    bot: Literal["greedy", "strong"] = "strong"


class Route(Struct):
    move: str
    way: list[str]  # the holes that it passes, and last the one where it ends
    captures: list[str]


class Marble(Struct):
    """Those in the base count as one."""

    hole: str
    routes: list[Route]
    why_none: str


class Told(Struct):
    """A roll that was made, with its use. A roll for the start has none."""

    player: str
    mover: str
    die: int
    move: str
    way: list[str]
    captures: list[str]


class Side(Struct):
    players: list[str]
    home: int


class Played(Struct):
    added: list[str]
    marbles: dict[str, list[str]]
    sides: list[Side]  # the leader first
    turn: str | None
    mover: str | None
    opening: dict[str, int] | None
    die: int
    faces: list[int]  # those that can be rolled now
    choices: list[Marble]  # the mover's
    may_pass: bool
    winners: list[str]
    recent: list[Told]  # the latest last


@quick
def turn(given: Turn, call: Call) -> Played:
    start = playing.match(call.spec(given.sheet), given.players)
    earlier = start.after(*given.moves[:-_RECALLED])
    steps = [*playing.steps(earlier, given.moves[-_RECALLED:])]
    match = steps[-1].after if steps else earlier
    added = _moves_for(given, match)
    steps += playing.steps(match, added)
    match = steps[-1].after if steps else earlier
    view = match.view()
    holes = dict.fromkeys(view.marbles[view.mover] if view.mover else ())
    return Played(
        added,
        view.marbles,
        [Side([*players], home) for players, home, _ in view.standings],
        view.turn,
        view.mover,
        view.opening,
        view.die,
        [*map(int, playing.faces(match))],
        [_marble(match, hole, call) for hole in holes],
        "pass" in match.legal_moves(),
        [*view.winners],
        [_told(step) for step in steps if not step.after.view().die],
    )


def _moves_for(given: Turn, match: Match) -> list[str]:
    if given.move == "bot":
        return playing.bot_turn(match, given.bot, given.seed, len(given.moves))
    if given.move == "chance":
        return [playing.roll(match, given.seed, len(given.moves))]
    return [given.move] if given.move else []


def _marble(match: Match, hole: str, call: Call) -> Marble:
    routes, why_none = match.choices(hole)
    found = [
        Route(move, [*way], playing.captured(match.view(), match.after(move).view()))
        for move, way in routes.items()
    ]
    return Marble(hole, found, call.show(why_none or ""))


def _told(step: playing.Step) -> Told:
    before, rolled = step.before, step.move.isdecimal()
    return Told(
        before.turn or "",
        before.mover or "",
        int(step.move) if rolled else before.die,
        "" if rolled else step.move,
        [*step.way],
        playing.captured(before, step.after.view()),
    )


@quick
def log(given: Game, call: Call) -> Download:
    spec = call.spec(given.sheet)
    match = playing.match(spec, given.players).after(*given.moves)
    return log_file(spec, match.log(call.language), call)
