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


def random_board(chance, dice=1):
    """Any seats, teams and house rules, from a `random.Random`."""

    def some(items, least, most):
        return chance.sample(items, chance.randint(least, most))

    arm, seats = chance.randint(4, 10), COLOURS[: chance.choice([3, 4, 4, 5, 6, 6, 7, 8])]
    board = {"seats": seats, "arm_length": arm, "marbles": chance.randint(2, arm - 1)}
    sizes = [size for size in (2, 3, 4) if len(seats) % size == 0 and size < len(seats)]
    if sizes and chance.random() < 0.8:
        size, order = chance.choice(sizes), chance.sample(seats, len(seats))
        board["teams"] = [order[index : index + size] for index in range(0, len(seats), size)]
    choices = {
        "centre_gate": ["before", "past", "none"],
        "leave_shortcut": ["last", "any"],
        "when_blocked": ["any", "farthest"],
        "partner_landing": ["capture", "forbidden"],
        "centre_from": ["any", "first", "not-last"],
        "centre_to": ["last", "any"],
        "three_sixes": ["nothing", "lose-turn", "send-back"],
    }
    switches = ["shortcut", "shortcut_wait", "jump_own", "must_move", "partner_passing"]
    switches += ["finished_helps", "capture_rolls_again", "unused_rolls_again"]
    faces = range(1, 7)
    rules = {
        "enter": some(faces, 1, 6),
        "roll_again": some(faces, 0, 5),
        "centre_exit": some(faces, 1, 6),
        "safe": some(["start", "arrows", "centre"], 0, 3),
        **{key: chance.choice(values) for key, values in choices.items()},
        **{key: chance.random() < 0.5 for key in switches},
    }
    if dice == 2:
        rules |= {"dice": 2, "three_sixes": "nothing"}
    return load("wahoo", board=board, rules=rules)
