import pytest
from helpers import load

from rollwrite import RollwriteError


@pytest.mark.parametrize(
    ("board", "says"),
    [
        ({"teams": [["red", "gren"], ["yellow", "blue"]]}, 'teams.*Did you mean "green"'),
        ({"teams": [["red", "green"], ["yellow", "red"]]}, '"red" is named twice'),
        ({"teams": [["red", "green"]]}, 'leave out "yellow" and "blue"'),
        ({"teams": [["red", "green", "yellow", "blue"]]}, "two or more teams"),
        ({"teams": [["red", "green", "yellow"], ["blue"]]}, "all of one size"),
        ({"seats": ["red", "green", "blue"]}, r"spec.toml.*seats.*teams = \[\] for none"),
        ({"direction": "left"}, "anticlockwise"),
    ],
)
def test_a_board_that_cannot_be_played_says_why(board, says):
    with pytest.raises(RollwriteError, match=says):
        load("wahoo-partners", board=board)


def test_teams_are_named_in_any_case_and_order():
    board = load("wahoo", board={"teams": [["Blue", "yellow"], ["GREEN", "red"]]}).board
    assert board.teams == (("blue", "yellow"), ("green", "red"))
    assert board.team_seats() == ((0, 2), (1, 3))
