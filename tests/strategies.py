"""Random specs, for property tests."""

from helpers import load
from hypothesis import strategies as st

COLOURS = ["red", "yellow", "green", "blue", "orange", "purple", "white", "black"]


@st.composite
def sheets(draw, fixed=False):
    die = draw(st.integers(4, 12))
    fields = []
    for name in draw(st.sampled_from(["A", "AB", ["North", "Łąka", "C"]])):
        rows, columns = draw(st.integers(3, die)), draw(st.integers(3, die))
        spots = st.tuples(st.integers(1, rows), st.integers(1, columns))
        taken = draw(st.lists(spots, min_size=1, max_size=7, unique=True))
        count = draw(st.integers(1, len(taken)))
        posts = st.tuples(st.sampled_from("NESW"), st.integers(1, 3)).map("{0[0]}{0[1]}".format)
        fields.append(
            {
                "name": name,
                "size": [rows, columns],
                "bulls": taken[:count] if fixed or draw(st.booleans()) else count,
                "value": draw(st.integers(0, 40)),
                "ponds": taken[count:],
                "missing_posts": draw(st.lists(posts, max_size=3, unique=True)),
            }
        )
    rules = {
        "die": die,
        "post_gap": draw(st.sampled_from([1, 0.5])),
        "hammers": draw(st.integers(0, 5)),
        "hammer_points": draw(st.integers(0, 5)),
        "post_points": draw(st.integers(0, 3)),
        "voluntary_pass": draw(st.booleans()),
    }
    return load(rules=rules, fields=fields)


@st.composite
def boards(draw):
    def faces(least, most):
        return draw(st.lists(st.integers(1, 6), min_size=least, max_size=most, unique=True))

    arm = draw(st.integers(4, 10))
    board = {
        "seats": COLOURS[: draw(st.integers(3, 8))],
        "arm_length": arm,
        "marbles": draw(st.integers(2, arm - 1)),
    }
    rules = {
        "enter": faces(1, 6),
        "roll_again": faces(0, 5),
        "centre_exit": faces(1, 6),
        "centre_gate": draw(st.sampled_from(["before", "past", "none"])),
        "leave_shortcut": draw(st.sampled_from(["last", "any"])),
        "when_blocked": draw(st.sampled_from(["any", "farthest"])),
        **{
            key: draw(st.booleans())
            for key in ("shortcut", "shortcut_wait", "jump_own", "must_move")
        },
    }
    return load("wahoo", board=board, rules=rules)
