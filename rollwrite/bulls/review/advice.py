"""One field's review: where the best was lost, and the sentences that say so."""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct

from rollwrite.bulls.bots.playing import play_field
from rollwrite.bulls.bots.strong import strong
from rollwrite.bulls.log.answers import fence_of
from rollwrite.bulls.log.writing import format_dice
from rollwrite.bulls.referee.explain import name
from rollwrite.bulls.referee.report import play_of
from rollwrite.bulls.review.best_play import Found, as_best, as_text
from rollwrite.bulls.review.line import line_of, passes_in, played_on
from rollwrite.bulls.review.turning import Goal, Turning, find_turning
from rollwrite.bulls.rules.play import FieldPlay
from rollwrite.bulls.rules.solutions import ABANDON, PASS, BestField
from rollwrite.bulls.rules.state import BullsState
from rollwrite.language import Language, Listed, Message, Text
from rollwrite.result import Result


class FieldReview(Struct, frozen=True):
    name: str
    score: int
    verdict: Text
    advice: tuple[Text, ...] = ()  # sentences that say what the values below hold
    best: BestField | None = None  # None where the dice are not known
    bot_score: int | None = None  # of the strong bot, with the same dice
    turning: Turning | None = None
    last_chance: Turning | None = None  # the turn after which it could not be completed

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
    result: Result, play: FieldPlay, start: BullsState, goal: Goal, found: Found
) -> FieldReview:
    game, (best, proven), empty = play_of(result).state, found, start.fields[-1]
    moves = tuple(fence for _, fence in play.turns)
    ended_here = game.ended_by_pass and play is game.fields[-1]
    gain = play.score - passes_in(play) * play.rules.hammer_points
    as_good = gain >= best.gain and not ended_here
    turning = last_chance = None
    advice: list[Text] = []
    if play not in game.fields:
        advice.append(Message("bulls-review.never_reached"))
    elif play_of(result).any_order and moves and not as_good:
        advice.append(Message("bulls-review.order_unknown"))
    elif not as_good:
        left_open = play is game.open_field and not result.finished
        turning, line = find_turning(start, moves, goal, best.moves, left_open)
        best = line_of(empty, line)
        advice += _sentences(turning, play) if turning else [Message("bulls-review.in_reach")]
        # The best is often gone after a turn or two, and what matters more comes later.
        could_complete = played_on(empty, best.moves).complete and best.passes <= start.hammers
        if turning and could_complete and not play.complete:
            completing = Goal(goal.rolls, start.hammers, None)
            last_chance, _ = find_turning(start, moves, completing, best.moves, left_open)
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


def _sentences(turning: Turning, play: FieldPlay) -> Iterator[Text]:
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
