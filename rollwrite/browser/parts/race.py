"""The requests of Play for Wahoo: the board's picture, a turn, and the log."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta, Struct, convert
from msgspec.structs import replace

from rollwrite.browser.parts.solo import log_file
from rollwrite.browser.request import Call, Download, Sheet, Values, Word, quick
from rollwrite.core.chance import Chance
from rollwrite.core.errors import RollwriteError
from rollwrite.language import Message, Named
from rollwrite.language.spelling import printable
from rollwrite.wahoo.referee.match import MatchView, WahooMatch
from rollwrite.wahoo.rules.model import WahooSpec

Point = tuple[float, float]
_RECENT_MOVES = 12  # of which about half are rolls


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


def _board_spec(sheet: str, call: Call) -> WahooSpec:
    if not isinstance(spec := call.spec(sheet), WahooSpec):
        raise RollwriteError(Message("playing.not_a_match", title=Named(spec.title)))
    return spec


@quick
def board(given: OneBoard, call: Call) -> Board:
    """Draw the empty board, and say where its holes are."""
    from rollwrite.page.svg import render_svg
    from rollwrite.printing.options import Printing
    from rollwrite.wahoo.board.pages import board_alone

    spec = _board_spec(given.sheet, call)
    page, places = board_alone(spec, Printing(lang=call.language.code).setup(spec, "svg"))
    svg = render_svg(page, printable(spec.title), on_paper=False).decode().partition("\n")[2]
    seats = [
        replace(seat, shown=shown[:1].upper() + shown[1:])
        for seat in convert(places["seats"], list[Seat])
        for shown in [call.show(Named(seat.name))]
    ]
    return Board(svg, tuple(places["board"]), places["holes"], seats, places["marble"])


def _faces(played: WahooMatch) -> list[str]:
    """List the rolls that can come now."""
    return [move for move in played.legal_moves() if move.isdecimal()]


def _roll(played: WahooMatch, seed: str, number: int) -> str:
    """Roll for the game's `number`th move. Taking a move back does not change the roll."""
    # Where no roll is due any face is refused, with the reason.
    return Chance("screen roll", seed, number).choice(_faces(played) or ["1"])


def _bot_turn(played: WahooMatch, bot: str, seed: str, number: int) -> list[str]:
    """Return a bot's roll, unless one is waiting, and its move, if the roll needs one."""
    moves = [] if played.view().die else [_roll(played, seed, number)]
    rolled = played.after(*moves)
    return [*moves, rolled.bot_move(bot)] if rolled.view().die else moves


def _captured(before: MatchView, after: MatchView) -> list[str]:
    """List who has more marbles in the base than before."""
    return [
        seat
        for seat, holes in after.marbles.items()
        if holes.count("base") > before.marbles[seat].count("base")
    ]


class _Step(NamedTuple):
    before: MatchView
    move: str
    way: tuple[str, ...]  # the holes that a marble passed
    after: WahooMatch


def _steps(played: WahooMatch, moves: Sequence[str]) -> Iterator[_Step]:
    for move in moves:
        after = played.after(move)
        way = played.choices(move.partition("-")[0]).routes.get(move, ()) if "-" in move else ()
        yield _Step(played.view(), move, way, after)
        played = after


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
    """One of the mover's marbles, and what it can do. Those in the base count as one."""

    hole: str
    routes: list[Route]
    why_none: str


class PastRoll(Struct):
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
    recent: list[PastRoll]  # the latest last


@quick
def turn(given: Turn, call: Call) -> Played:
    """Replay a game, make one more move, and return all that the screen shows."""
    start = WahooMatch.begin(_board_spec(given.sheet, call), given.players)
    earlier = start.after(*given.moves[:-_RECENT_MOVES])
    steps = [*_steps(earlier, given.moves[-_RECENT_MOVES:])]
    match = steps[-1].after if steps else earlier
    added = _moves_for(given, match)
    steps += _steps(match, added)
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
        [*map(int, _faces(match))],
        [_marble(match, hole, call) for hole in holes],
        "pass" in match.legal_moves(),
        [*view.winners],
        [_past_roll(step) for step in steps if not step.after.view().die],
    )


def _moves_for(given: Turn, match: WahooMatch) -> list[str]:
    if given.move == "bot":
        return _bot_turn(match, given.bot, given.seed, len(given.moves))
    if given.move == "chance":
        return [_roll(match, given.seed, len(given.moves))]
    return [given.move] if given.move else []


def _marble(match: WahooMatch, hole: str, call: Call) -> Marble:
    routes, why_none = match.choices(hole)
    found = [
        Route(move, [*way], _captured(match.view(), match.after(move).view()))
        for move, way in routes.items()
    ]
    return Marble(hole, found, call.show(why_none or ""))


def _past_roll(step: _Step) -> PastRoll:
    before, rolled = step.before, step.move.isdecimal()
    return PastRoll(
        before.turn or "",
        before.mover or "",
        int(step.move) if rolled else before.die,
        "" if rolled else step.move,
        [*step.way],
        _captured(before, step.after.view()),
    )


@quick
def log(given: Game, call: Call) -> Download:
    """Write the game as a log that `check` reads."""
    spec = _board_spec(given.sheet, call)
    match = WahooMatch.begin(spec, given.players).after(*given.moves)
    return log_file(spec, match.log(call.language), call)
