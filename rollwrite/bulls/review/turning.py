"""Finding the first turn after which a goal in a field was out of reach."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from rollwrite.bulls.bots.strong import strong
from rollwrite.bulls.review.best_play import Found, as_text, best_line
from rollwrite.bulls.review.line import played_on
from rollwrite.bulls.review.why import why_worse
from rollwrite.bulls.rules.model import Dice, Fence
from rollwrite.bulls.rules.moves import Draw, Roll, Turn
from rollwrite.bulls.rules.solutions import ABANDON, BUDGET
from rollwrite.bulls.rules.state import BullsState
from rollwrite.language import Language, Message, Text


class Turning(Struct, frozen=True):
    """The first turn after which a goal was out of reach. A move is a fence, PASS or ABANDON."""

    turn: int  # from 1
    dice: tuple[int, ...]
    played: str
    better: str
    why: Text
    bot: str  # the strong bot's move here, which knows no later roll
    hindsight: bool  # that move would have lost it too
    proven: bool  # that it was out of reach

    def as_json(self, language: Language) -> dict[str, Any]:
        return {
            "turn": self.turn,
            "dice": list(self.dice),
            "played": self.played,
            "better": self.better,
            "why": language.show(self.why),
            "bot": self.bot,
            "hindsight": self.hindsight,
            "proven": self.proven,
        }


Moves = tuple[Fence | None, ...]  # where one move is meant, none at all is leaving the field


class Goal(NamedTuple):
    """What was to be had from the rest of a field."""

    rolls: Sequence[Dice]
    hammers: int  # that may go on it
    gain: int | None  # None asks only that the field be completed


class _Outlook(NamedTuple):
    """After a move: the best way on, and whether it still reaches the goal."""

    found: Found | None  # None after a pass for which there is no hammer
    in_reach: bool


def find_turning(
    state: BullsState, moves: Moves, goal: Goal, best: Moves, left_open: bool
) -> tuple[Turning | None, Moves]:
    """From the start of a field, given one line to the goal.

    It also gives a line to the goal that keeps to the player's moves for as long as any does.
    """
    for turn, move in enumerate(moves):
        if best and _same(state, move, best[0]) and (move or state.hammers):
            best = best[1:]
        else:
            found, in_reach = _outlook(state, goal, move)
            if not (found and in_reach):
                turning, best = _turning(state, turn, goal, best, (move,), found)
                return turning, (*moves[:turn], *best)
            best = found.line.moves
        dice, goal = goal.rolls[0], _goal_after(state, goal, move)
        state = state.copy()
        state.take_turn(Turn(dice, move))
    if left_open or not best:
        return None, (*moves, *best)
    turning, best = _turning(state, len(moves), goal, best, (), None)
    return turning, (*moves, *best)


def _same(state: BullsState, move: Fence | None, other: Fence | None) -> bool:
    chord = state.fields[-1].geometry.grid.chord
    return (move and chord(move)) is (other and chord(other))


def _goal_after(state: BullsState, goal: Goal, move: Fence | None) -> Goal:
    if move:
        return goal._replace(rolls=goal.rolls[1:])
    gain = None if goal.gain is None else goal.gain + state.spec.rules.hammer_points
    return Goal(goal.rolls[1:], goal.hammers - 1, gain)


def _outlook(state: BullsState, goal: Goal, move: Fence | None) -> _Outlook:
    rolls, hammers, gain = _goal_after(state, goal, move)
    if hammers < 0 or not (move or state.hammers):
        return _Outlook(None, False)
    play = played_on(state.fields[-1], [move])
    if gain is None:
        # With a point for each bull and none for anything else, the best line pens the most.
        play.field, gain = replace(play.field, value=1), len(play.bulls)
        play.rules = replace(play.rules, hammer_points=0, post_points=0)
    found = best_line(play, rolls, hammers, BUDGET, gain)
    return _Outlook(found, found.line.gain >= gain)


def _turning(
    state: BullsState, turn: int, goal: Goal, best: Moves, played: Moves, after: Found | None
) -> tuple[Turning, Moves]:
    dice = goal.rolls[0]
    advised, better = _bots_move(state, dice), best[:1]
    if better == played:  # a pass for which only the best game still had a hammer
        better = ()
    foreseen = advised == better == ()
    if advised and advised != played:
        found, foreseen = _outlook(state, goal, advised[0])
        if found and foreseen:
            better, best = advised, (*advised, *found.line.moves)
    own, instead, bots = (as_text(m[0]) if m else ABANDON for m in (played, better, advised))
    why, proven = _why(state, goal, best, played, after), not after or after.proven
    return Turning(turn + 1, dice, own, instead, why, bots, not foreseen, proven), best


def _bots_move(state: BullsState, dice: Dice) -> Moves:
    if strong(state):
        return ()
    move = strong(state.after(Roll(dice)))
    return (move.fence if isinstance(move, Draw) else None,)


def _why(state: BullsState, goal: Goal, best: Moves, played: Moves, after: Found | None) -> Text:
    play = state.fields[-1]
    if not played:
        return Message("bulls-review.left_too_soon", score=played_on(play, best).score)
    if not played[0]:
        if not state.hammers:
            return Message("bulls-review.pass_ended_game")
        return Message("bulls-review.pass_too_dear" if after else "bulls-review.hammer_needed")
    if not (after and after.proven):
        return Message("bulls-review.no_way_found")
    return why_worse(play, played[0], goal.rolls[1:], after.line.moves, best)
