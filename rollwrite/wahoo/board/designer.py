"""Designing a board: its seats, partners, shape and size, and the house rules."""

from collections.abc import Iterator
from typing import Any

from rollwrite.core.errors import RollwriteError
from rollwrite.core.lengths import INCH
from rollwrite.language import Message, Quoted, Sentences, Text
from rollwrite.spec.settings import Change, Setting, settings_of
from rollwrite.wahoo.board.art import seat_colours
from rollwrite.wahoo.board.geometry import BoardGeometry
from rollwrite.wahoo.board.sizes import SIXTEENTH, for_message, format_inches, true_size
from rollwrite.wahoo.rules.model import WahooSpec

_COLOURS = ("red", "yellow", "green", "blue", "orange", "purple", "pink", "brown")
_LENGTHS = ("marble", "board", "pitch", "hole")
_GROUPS = {
    "dice": (
        "dice",
        "enter",
        "roll_again",
        "unused_rolls_again",
        "capture_rolls_again",
        "three_sixes",
    ),
    "moving": ("must_move", "jump_own", "when_blocked", "safe"),
    "arrows": ("shortcut", "shortcut_wait", "leave_shortcut"),
    "centre": ("centre_gate", "centre_from", "centre_exit", "centre_to"),
    "partners": ("partner_landing", "partner_passing", "finished_helps"),
}
_ONE_DIE_ONLY = ("roll_again", "three_sixes")
_ARMS = range(4, 11)
Data = dict[str, Any]


def settings(spec: WahooSpec, field: int) -> Iterator[Setting]:
    """List what the designer can change, leaving out rules that have no effect on this board."""
    board, rules, seats = spec.board, spec.rules, len(spec.board.seats)
    yield Setting("seats", "seats", "count", seats, 3, len(_COLOURS))
    sizes: list[int | str] = [size for size in range(1, seats) if seats % size == 0]
    if len(sizes) > 1:
        yield Setting("team_size", "teams", "choice", _team_size(spec), choices=sizes)
    if _team_size(spec) > 1:
        yield Setting("side_by_side", "teams", "switch", _side_by_side(spec))
    for index, name in enumerate(board.seats):
        yield Setting(f"seat_{index}", "names", "text", name, 1, 30)
    tracks: list[int | str] = [_track_holes(seats, arm) for arm in _ARMS]
    holes = _track_holes(seats, board.arm_length)
    yield Setting("track_holes", "shape", "choice", holes, choices=tracks)
    yield from settings_of(board, "shape", ("arm_length", "bases", "outline", "direction"))
    yield Setting("marbles", "shape", "count", board.marbles, 2, board.arm_length - 1)
    for name in _LENGTHS:
        length = getattr(spec.layout, name)
        yield Setting(name, "size", "text", "" if length == "auto" else length, 0, 20)
    used = {"arrows": rules.shortcut, "centre": rules.centre_gate != "none"}
    for group, names in _GROUPS.items():
        if group != "partners" or board.teams:
            shown = [name for name in names if rules.dice == 1 or name not in _ONE_DIE_ONLY]
            yield from settings_of(rules, group, shown if used.get(group, True) else shown[:1])


def _track_holes(seats: int, arm_length: int) -> int:
    return seats * (2 * arm_length + 2)


def _team_size(spec: WahooSpec) -> int:
    return len(spec.board.teams[0]) if spec.board.teams else 1


def _side_by_side(spec: WahooSpec) -> bool:
    return _team_size(spec) > 1 and spec.board.team_seats()[0][:2] == (0, 1)


def facts(spec: WahooSpec) -> list[Text]:
    """Describe the board's true size, if the spec gives one."""
    if not (sizes := true_size(spec)):
        return []
    geometry = BoardGeometry(spec, sizes)
    size = Message(
        "designing.true_size",
        width=round(geometry.width),
        inches=for_message(geometry.width / INCH),
        holes=len(geometry.holes),
        hole=for_message(sizes.hole),
        pitch=for_message(sizes.pitch),
    )
    if sizes.step != SIXTEENTH:
        return [size]
    marble, bit = (format_inches(length, 2) for length in (sizes.marble, sizes.hole))
    return [Sentences(size, Message("wahoo-board.inch_tools", marble=marble, bit=bit))]


def change(spec: WahooSpec, data: Data, field: int, change: Change) -> None:
    """Apply one changed setting to `data`, the spec's TOML tables."""
    name, board, layout = change.name, data["board"], data["layout"]
    value: Any = change.value
    if name not in (setting.name for setting in settings(spec, field)):
        raise RollwriteError(Message("designing.no_change", name=Quoted(name)))
    if name == "track_holes":
        arms = {str(_track_holes(len(board["seats"]), arm)): arm for arm in _ARMS}
        if str(value) not in arms:
            raise RollwriteError(Message("designing.no_change", name=Quoted(name)))
        name, value = "arm_length", arms[str(value)]
    if name == "seats":
        # A renamed seat still has its colour, so new seats take the later colours first.
        first = len(board["seats"])
        taken = [seat.lower() for seat in board["seats"]]
        spare = [one for one in (*_COLOURS[first:], *_COLOURS[:first]) if one not in taken]
        board["seats"] = [*board["seats"], *spare][:value]
        if layout["seat_colours"]:
            layout["seat_colours"] = [*layout["seat_colours"], *spare][:value]
        _pair_up(board, _team_size(spec), _side_by_side(spec))
    elif name == "team_size":
        _pair_up(board, int(value), _side_by_side(spec))
    elif name == "side_by_side":
        _pair_up(board, _team_size(spec), value)
    elif name.startswith("seat_"):
        _rename(spec, data, int(name.removeprefix("seat_")), value.strip())
    elif name in _LENGTHS:
        layout[name] = value.strip() or "auto"
        # The width and the pitch determine each other, so only one may be set.
        if value.strip() and name in ("board", "pitch"):
            layout["pitch" if name == "board" else "board"] = "auto"
    elif name in board:
        board[name] = value
        board["marbles"] = min(board["marbles"], board["arm_length"] - 1)
    else:
        data["rules"][name] = value
        if data["rules"]["dice"] == 2:
            data["rules"]["three_sixes"] = "nothing"


def _pair_up(board: Data, size: int, side_by_side: bool) -> None:
    """Divide the seats into teams of this size, or into no teams if they do not divide evenly."""
    seats = board["seats"]
    teams = len(seats) // size if size > 1 and len(seats) % size == 0 and len(seats) > size else 0
    board["teams"] = [
        seats[n * size : (n + 1) * size] if side_by_side else seats[n::teams] for n in range(teams)
    ]


def _rename(spec: WahooSpec, data: Data, seat: int, name: str) -> None:
    """Rename a seat, keeping its colour and its partners."""
    board = data["board"]
    data["layout"]["seat_colours"] = seat_colours(spec)
    board["seats"][seat] = " ".join(name.split()) or _COLOURS[seat]
    board["teams"] = [[board["seats"][n] for n in team] for team in spec.board.team_seats()]
