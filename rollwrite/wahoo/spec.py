"""Reading a Wahoo spec: the checks that go beyond keys and types."""

from typing import Any

from msgspec.structs import asdict, replace

from rollwrite.language import Listed, Message, Quoted, Sentences, Text, suggestion
from rollwrite.log.lines import fold
from rollwrite.spec.checking import convert, no_repeats
from rollwrite.spec.source import Source
from rollwrite.wahoo.log.words import WORDS, is_name, name_key
from rollwrite.wahoo.rules.model import BoardTable, WahooSpec


def read(source: Source) -> WahooSpec:
    """Read and check a spec, except for the layout's colours and sizes."""
    spec = convert(source, WahooSpec)
    board = spec.board
    for index, seat in enumerate(board.seats):
        at = ("board", "seats", index)
        if not is_name(seat):
            raise source.error(at, Message("wahoo-spec.seat_not_a_word", seat=Quoted(seat)))
        if name_key(seat) in WORDS:
            raise source.error(at, Message("wahoo-spec.seat_is_log_word", seat=Quoted(seat)))
    no_repeats(source, ("board", "seats"), map(name_key, board.seats))
    if board.marbles >= board.arm_length:
        raise source.error(
            _blamed(source, "board", "marbles", "arm_length"),
            Message(
                "wahoo-spec.too_many_marbles",
                arm=board.arm_length,
                n=board.arm_length - 1,
                marbles=board.marbles,
            ),
        )
    for key in ("enter", "roll_again", "centre_exit", "safe"):
        no_repeats(source, ("rules", key), getattr(spec.rules, key))
    if spec.rules.dice == 2 and spec.rules.three_sixes != "nothing":
        keys = _blamed(source, "rules", "three_sixes", "dice")
        raise source.error(keys, Message("wahoo-spec.sixes_with_two_dice"))
    if not board.teams:
        return spec
    return replace(spec, board=replace(board, teams=_teams(source, board)))


def rules_of(spec: WahooSpec) -> dict[str, Any]:
    """Return what decides how a game is played. The board's shape and direction do not."""
    board = spec.board
    return {
        "seats": [fold(seat) for seat in board.seats],
        "arm_length": board.arm_length,
        "marbles": board.marbles,
        "teams": board.team_seats(),
        "rules": {
            key: sorted(value) if isinstance(value, tuple) else value
            for key, value in asdict(spec.rules).items()
            if key != "roll_again" or spec.rules.dice == 1
        },
    }


def _blamed(source: Source, table: str, usual: str, other: str) -> tuple[str, str]:
    """Of two keys that disagree, return the one that the user's own file sets."""
    own = source.files[0].data.get(table, {})
    return table, other if other in own and usual not in own else usual


def _teams(source: Source, board: BoardTable) -> tuple[tuple[str, ...], ...]:
    """Check the teams, and return them with each name spelt as its seat is."""
    keys = _blamed(source, "board", "teams", "seats")

    def refusal(cause: Text) -> Exception:
        inherited = Message("wahoo-spec.teams_inherited") if keys[1] == "seats" else None
        return source.error(keys, Sentences(cause, inherited))

    seats = {fold(seat): seat for seat in board.seats}
    left = dict(seats)
    for name in (name for team in board.teams for name in team):
        if fold(name) not in seats:
            unknown = Message("wahoo-spec.team_no_seat", seat=Quoted(name))
            raise refusal(Sentences(unknown, suggestion(name, board.seats)))
        if not left.pop(fold(name), None):
            raise refusal(Message("wahoo-spec.team_twice", seat=Quoted(name)))
    if left:
        raise refusal(Message("wahoo-spec.no_team", seats=Listed(map(Quoted, left.values()))))
    sizes = {len(team) for team in board.teams}
    if len(board.teams) < 2 or len(sizes) > 1:
        raise refusal(Message("wahoo-spec.team_sizes"))
    return tuple(tuple(seats[fold(name)] for name in team) for team in board.teams)
