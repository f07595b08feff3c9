"""The greedy bot: draw the fence that parts the most bulls from each other and from the border.

Rank tables in stored seeds depend on its every choice, so it must never change.
"""

from rollwrite.bulls.bots.playing import Choice, fields_to_come
from rollwrite.bulls.rules.moves import Draw, GiveUp, Pass
from rollwrite.bulls.rules.state import BullsState


def fewest_unused(posts: int, hammers: int, fields_to_come: int) -> int:
    """It rolls on while more posts than this are unused.

    As posts run out a pass grows likely, and with no hammer it costs the later fields.
    """
    if hammers:
        return posts // 4
    return posts // 2 if fields_to_come else -1


def greedy(state: BullsState) -> Choice:
    """Among equal fences, the first."""
    play = state.fields[-1]
    if not state.dice:
        least = fewest_unused(play.geometry.post_count, state.hammers, fields_to_come(state))
        return GiveUp() if play.unused_posts <= least else None
    if fences := play.fences_for(state.dice):
        return Draw(min(fences, key=lambda f: sum(map(int.bit_count, play.after(f).unparted))))
    return Pass()
