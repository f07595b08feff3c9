"""Reviewing one field: the turn at which its best score was lost, and sentences that explain it."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from rollwrite.bulls.bots.cuts import cuts_of
from rollwrite.bulls.bots.playing import play_field
from rollwrite.bulls.bots.strong import strong
from rollwrite.bulls.log.writing import fence_of, format_dice
from rollwrite.bulls.referee.explain import name
from rollwrite.bulls.referee.report import play_of
from rollwrite.bulls.review.best_play import BestLine, as_best, as_text, best_line
from rollwrite.bulls.review.choices import Choices
from rollwrite.bulls.review.search import line_of, passes_in, played_on
from rollwrite.bulls.rules.model import Dice, Fence, Spot
from rollwrite.bulls.rules.moves import Draw, Roll, Turn
from rollwrite.bulls.rules.play import FieldPlay
from rollwrite.bulls.rules.solutions import ABANDON, BUDGET, PASS, BestField
from rollwrite.bulls.rules.state import BullsState
from rollwrite.language import Language, Listed, Message, Text
from rollwrite.result import Result


class TurningPoint(Struct, frozen=True):
    """The first turn after which a goal was out of reach. A move is a fence, PASS or ABANDON."""

    turn: int  # from 1
    dice: tuple[int, ...]
    played: str
    better: str
    why: Text
    bot: str  # the strong bot's move here, which knows no later roll
    hindsight: bool  # that move would have lost it too
    proven: bool  # the search finished, so the goal was surely out of reach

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


Moves = tuple[Fence | None, ...]  # as a single move, the empty tuple means leaving the field


class Goal(NamedTuple):
    """What the rest of a field could still give."""

    rolls: Sequence[Dice]
    hammers: int  # the most that may be used
    gain: int | None  # None asks only that the field be completed


class _Continuation(NamedTuple):
    """The best line after a move, and whether it still reaches the goal."""

    found: BestLine | None  # None after a pass for which there is no hammer
    in_reach: bool


class FieldReview(Struct, frozen=True):
    """How one field was played, beside the best play for its dice."""

    name: str
    score: int
    verdict: Text
    advice: tuple[Text, ...] = ()  # sentences that say what the values below hold
    best: BestField | None = None  # None where the dice are not known
    bot_score: int | None = None  # of the strong bot, with the same dice
    turning: TurningPoint | None = None
    last_chance: TurningPoint | None = None  # the turn after which it could not be completed

    def as_json(self, language: Language) -> dict[str, Any]:
        return {
            "name": self.name,
            "score": self.score,
            "best": self.best.as_json() if self.best else None,
            "bot_score": self.bot_score,
            "turning": self.turning.as_json(language) if self.turning else None,
            "last_chance": self.last_chance.as_json(language) if self.last_chance else None,
        }


def review_field(
    result: Result, play: FieldPlay, start: BullsState, goal: Goal, found: BestLine
) -> FieldReview:
    """Compare a played field with the best line from `start`, and say where it went wrong."""
    game, any_order = play_of(result).state, play_of(result).any_order
    (best, proven), empty = found, start.fields[-1]
    moves = tuple(fence for _, fence in play.turns)
    ended_here = game.ended_by_pass and play is game.fields[-1]
    gain = play.score - passes_in(play) * play.rules.hammer_points
    as_good = gain >= best.gain and not ended_here
    turning = last_chance = None
    advice: list[Text] = []
    if play not in game.fields:
        advice.append(Message("bulls-review.never_reached"))
    elif any_order and moves and not as_good:
        advice.append(Message("bulls-review.order_unknown"))
    elif not as_good:
        left_open = play is game.open_field and not result.finished
        turning, line = _find_turning_point(start, moves, goal, best.moves, left_open)
        best = line_of(empty, line)
        advice += _sentences(turning, play) if turning else [Message("bulls-review.in_reach")]
        # The best is often gone after a turn or two, and what matters more comes later.
        could_complete = played_on(empty, best.moves).complete and best.passes <= start.hammers
        if turning and could_complete and not play.complete:
            completing = Goal(goal.rolls, start.hammers, None)
            last_chance, _ = _find_turning_point(start, moves, completing, best.moves, left_open)
    if not as_good and best.moves:
        turns = Listed((_move(as_text(move)) for move in best.moves), ",")
        advice.append(Message("bulls-review.best_line", turns=turns))
    if turning and last_chance and last_chance.turn > turning.turn:
        advice.append(Message("bulls-review.last_chance", turn=last_chance.turn))
        advice += _sentences(last_chance, play)
    bot = start.copy()
    play_field(bot, strong, iter(goal.rolls))
    bots = bot.fields[-1]
    advice.append(Message("bulls-review.bot_score", score=_score(bots.score, passes_in(bots))))
    key = "as_good" if as_good else "allowed" if proven else "allowed_so_far"
    verdict = Message(
        f"bulls-review.{key}",
        field=play.field.name,
        score=_score(play.score, passes_in(play)),
        best=_score(best.score, best.passes),
    )
    facts = as_best(best, proven), bots.score, turning, last_chance
    return FieldReview(play.field.name, play.score, verdict, tuple(advice), *facts)


def _score(score: int, passes: int) -> Text:
    return Message("bulls-review.with_passes", score=score, n=passes) if passes else str(score)


def _move(text: str) -> Text:
    return Message(f"bulls-review.{text}") if text in (PASS, ABANDON) else name(fence_of(text))


def _sentences(turning: TurningPoint, play: FieldPlay) -> Iterator[Text]:
    yield Message(
        "bulls-review.turning",
        turn=turning.turn,
        dice=format_dice(turning.dice),
        played=_move(turning.played),
        better=_move(turning.better),
    )
    yield turning.why
    if not turning.hindsight:
        yield Message("bulls-review.no_hindsight")
    else:
        key = "printed" if play.field.rolls else "hindsight"
        key += "_same" if turning.bot == turning.played else ""
        yield Message(f"bulls-review.{key}", bot=_move(turning.bot))


def _find_turning_point(
    state: BullsState, moves: Moves, goal: Goal, best: Moves, left_open: bool
) -> tuple[TurningPoint | None, Moves]:
    """Find the first of a field's `moves` that put the goal out of reach. `best` reaches it.

    Also return a line to the goal that follows the player's moves for as long as possible.
    """
    for turn, move in enumerate(moves):
        if best and _same(state, move, best[0]) and (move or state.hammers):
            best = best[1:]
        else:
            found, in_reach = _continuation(state, goal, move)
            if not (found and in_reach):
                turning, best = _turning_point(state, turn, goal, best, (move,), found)
                return turning, (*moves[:turn], *best)
            best = found.line.moves
        dice, goal = goal.rolls[0], _goal_after(state, goal, move)
        state = state.copy()
        state.take_turn(Turn(dice, move))
    if left_open or not best:
        return None, (*moves, *best)
    turning, best = _turning_point(state, len(moves), goal, best, (), None)
    return turning, (*moves, *best)


def _same(state: BullsState, move: Fence | None, other: Fence | None) -> bool:
    chord = state.fields[-1].geometry.grid.chord
    return (move and chord(move)) is (other and chord(other))


def _goal_after(state: BullsState, goal: Goal, move: Fence | None) -> Goal:
    if move:
        return goal._replace(rolls=goal.rolls[1:])
    gain = None if goal.gain is None else goal.gain + state.spec.rules.hammer_points
    return Goal(goal.rolls[1:], goal.hammers - 1, gain)


def _continuation(state: BullsState, goal: Goal, move: Fence | None) -> _Continuation:
    rolls, hammers, gain = _goal_after(state, goal, move)
    if hammers < 0 or not (move or state.hammers):
        return _Continuation(None, False)
    play = played_on(state.fields[-1], [move])
    if gain is None:
        # With a point for each bull and none for anything else, the best line pens the most.
        play.field, gain = replace(play.field, value=1), len(play.bulls)
        play.rules = replace(play.rules, hammer_points=0, post_points=0)
    found = best_line(play, rolls, hammers, BUDGET, gain)
    return _Continuation(found, found.line.gain >= gain)


def _turning_point(
    state: BullsState, turn: int, goal: Goal, best: Moves, played: Moves, after: BestLine | None
) -> tuple[TurningPoint, Moves]:
    dice = goal.rolls[0]
    advised, better = _bots_move(state, dice), best[:1]
    if better == played:  # a pass for which only the best game still had a hammer
        better = ()
    foreseen = advised == better == ()
    if advised and advised != played:
        found, foreseen = _continuation(state, goal, advised[0])
        if found and foreseen:
            better, best = advised, (*advised, *found.line.moves)
    own, instead, bots = (as_text(m[0]) if m else ABANDON for m in (played, better, advised))
    why, proven = _why(state, goal, best, played, after), not after or after.proven
    return TurningPoint(turn + 1, dice, own, instead, why, bots, not foreseen, proven), best


def _bots_move(state: BullsState, dice: Dice) -> Moves:
    if strong(state):
        return ()
    move = strong(state.after(Roll(dice)))
    return (move.fence if isinstance(move, Draw) else None,)


def _why(state: BullsState, goal: Goal, best: Moves, played: Moves, after: BestLine | None) -> Text:
    play = state.fields[-1]
    if not played:
        return Message("bulls-review.left_too_soon", score=played_on(play, best).score)
    if not played[0]:
        if not state.hammers:
            return Message("bulls-review.pass_ended_game")
        return Message("bulls-review.pass_too_dear" if after else "bulls-review.hammer_needed")
    if not (after and after.proven):
        return Message("bulls-review.no_way_found")
    return _why_worse(play, played[0], goal.rolls[1:], after.line.moves, best)


def _why_worse(
    before: FieldPlay,
    fence: Fence,
    later: Sequence[Dice],
    then: Iterable[Fence | None],
    better: Iterable[Fence | None],
) -> Text:
    """Explain why a fence was a mistake. `then` is the best line after it, `better` one without."""
    after = before.after(fence)
    got, could = played_on(after, then), played_on(before, better)
    drawn = name(fence)
    if got.penned < could.penned:
        if not later:
            return Message("bulls-review.pens_fewer", fence=drawn, n=got.penned, most=could.penned)
        lost = [bull for bull in after.loose if could.is_penned(bull)]
        if ends := list(_dead_ends(after, lost, later)):
            _, key, bull, other = min(ends, key=lambda end: end[0])
            return Message(f"bulls-review.{key}", fence=drawn, bull=str(bull), other=str(other))
        return Message("bulls-review.could_not_pen", fence=drawn, n=got.penned, most=could.penned)
    if got.complete and got.unused_posts < could.unused_posts:
        unused, most = got.unused_posts, could.unused_posts
        return Message("bulls-review.more_posts", fence=drawn, n=unused, most=most)
    return Message("bulls-review.more_hammers", fence=drawn)


def _dead_ends(
    play: FieldPlay, bulls: Sequence[Spot], later: Sequence[Dice]
) -> Iterator[tuple[int, str, Spot, Spot | None]]:
    """Yield what no later roll can fence off from one of these bulls, ranked by how plain it is."""
    cuts, choices = cuts_of(play.geometry.grid), Choices(play, later)
    drawn, free = cuts.drawn_and_free(play)
    sides, border = cuts.sides(play.bulls)
    side_of = dict(zip(play.bulls, sides, strict=True))
    others: list[tuple[Spot | None, int]] = [*side_of.items(), *((None, side) for side in border)]
    for bull in bulls:
        for other, side in others:
            need = side_of[bull] ^ side
            if other != bull and not need & drawn and not choices.drawing(need):
                key = f"no_{'roll' if need & free else 'posts'}_{'between' if other else 'round'}"
                yield 2 * bool(need & free) + (not other), key, bull, other
