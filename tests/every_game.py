"""A judge of the best play: it tries every game that the state allows, on sheets small enough."""

from bulls_moves import legal_moves
from helpers import load


def best_total_by_trying(state, known=None):
    """The highest total from this position, on a sheet that prints its bulls and rolls."""
    if state.finished:
        return state.total
    known = {} if known is None else known
    play = state.open_field
    here = (play.rolls_used, frozenset(play.chords), state.dice) if play else None
    key = state.next_field, state.hammers, here
    if key not in known:
        totals = (best_total_by_trying(state.after(move), known) for move in legal_moves(state))
        known[key] = max(totals) - state.total
    return known[key] + state.total


def small_sheet(chance, rolls, fields=2):
    """With few posts, many pairs and triples, and rolls that force a pass."""

    def field(name):
        spots = [[row, column] for row in (1, 2, 3) for column in (1, 2, 3)]
        taken, bulls = chance.sample(spots, 4), chance.choice([1, 1, 2, 2, 3])
        posts = [side + number for side in "NESW" for number in "123"]
        return {
            "name": name,
            "size": [3, 3],
            "value": chance.choice([0, 2, 5, 9]),
            "bulls": taken[:bulls],
            "ponds": taken[3:] * chance.choice([0, 0, 1]),
            "missing_posts": chance.sample(posts, chance.choice([2, 3, 4])),
            "rolls": [chance.choices([1, 2, 3, 4], [3, 3, 3, 2], k=3) for _ in range(rolls)],
        }

    rules = {
        "die": 4,
        "post_gap": chance.choice([1, 0.5]),
        "hammers": chance.choice([0, 1, 1, 2, 3]),
        "hammer_points": chance.choice([0, 1, 3]),
        "post_points": chance.choice([0, 1, 2]),
        "voluntary_pass": chance.random() < 0.25,
    }
    return load(rules=rules, fields=[field(name) for name in "AB"[:fields]])
