"""Reviewing a checked game: each field's score beside the best that its dice allowed."""

from collections.abc import Iterator, Sequence
from operator import attrgetter
from typing import Any

from msgspec import Struct

from rollwrite.bulls.referee.report import play_of
from rollwrite.bulls.review.advice import FieldReview, Goal, review_field
from rollwrite.bulls.review.best_play import BestLine, best_game
from rollwrite.bulls.review.search import line_of, passes_in
from rollwrite.bulls.rules.model import GAME, BullsSpec, Dice
from rollwrite.bulls.rules.play import FieldPlay
from rollwrite.bulls.rules.solutions import BUDGET, BestTotal
from rollwrite.bulls.rules.state import BullsState
from rollwrite.core.progress import Progress, silent, tracked
from rollwrite.language import ENGLISH, Language, Message, Text
from rollwrite.result import Result, Standing

_REVIEWED = (Standing.LEGAL, Standing.UNFINISHED, Standing.WRONG_CLAIM)


class Review(Struct, frozen=True):
    """A game's review. With nothing to review, it has no fields and the verdict says why."""

    verdict: Text
    fields: tuple[FieldReview, ...] = ()
    best: BestTotal | None = None  # of a finished game whose dice are all known

    def as_json(self, language: Language = ENGLISH) -> dict[str, Any]:
        return {
            "verdict": language.show(self.verdict),
            "best_total": self.best.total if self.best else None,
            "proven": self.best.proven if self.best else None,
            "fields": [field.as_json(language) for field in self.fields],
        }

    def lines(self, language: Language) -> Iterator[str]:
        """Yield the review as lines for a terminal."""
        yield language.show(self.verdict)
        for field in self.fields:
            yield f"  {language.show(field.verdict)}"
            yield from (f"    {language.show(sentence)}" for sentence in field.advice)


def review(result: Result, progress: Progress = silent) -> Review:
    """Review a game, with each field's printed rolls or else the dice in its log."""
    if not isinstance(result.spec, BullsSpec):
        return Review(Message("review.other_game", games=GAME))
    if result.standing not in _REVIEWED:
        return Review(Message("bulls-review.has_problems"))
    game = play_of(result).state
    rules, plays = game.spec.rules, fields_of(game)
    known = {index: rolls for index, play in enumerate(plays) if (rolls := _rolls(play))}
    if not known:
        return Review(Message("bulls-review.no_dice"))
    unknown = [play for index, play in enumerate(plays) if index not in known and play.turns]
    hammers = max(0, rules.hammers - sum(map(passes_in, unknown)))
    starts = {index: _start(game, index, plays) for index in known}
    fields = [(starts[index].fields[-1], rolls) for index, rolls in known.items()]
    lines, proven = best_game(fields, hammers, BUDGET, progress)
    best = dict(zip(known, lines, strict=True))
    if not proven:
        # A search that could not finish may have missed what the player found.
        own = {
            index: line_of(starts[index].fields[-1], (fence for _, fence in plays[index].turns))
            for index in known
        }
        better = {index: max(best[index], own[index], key=attrgetter("gain")) for index in known}
        best = better if sum(line.passes for line in better.values()) <= hammers else own
    spare = hammers - sum(line.passes for line in best.values())
    reviews = []
    stage = Message("bulls-review.reviewing")
    for index, play in enumerate(tracked(plays, len(plays), stage, progress)):
        if index in known:
            goal = Goal(known[index], best[index].passes + max(0, spare), best[index].gain)
            found = BestLine(best[index], proven)
            reviews.append(review_field(result, play, starts[index], goal, found))
        else:
            key = "bulls-review.dice_unknown" if play.turns else "bulls-review.no_turn"
            verdict = Message(key, field=play.field.name, score=play.score)
            reviews.append(FieldReview(play.field.name, play.score, verdict))
    if unknown or not result.finished:
        return Review(Message("bulls-review.by_field"), tuple(reviews))
    total = sum(line.gain for line in best.values()) + rules.hammers * rules.hammer_points
    key = "matched" if total <= game.total else "allowed"
    key += "" if proven else "_so_far"
    verdict = Message(f"bulls-review.total_{key}", total=game.total, best=total)
    return Review(verdict, tuple(reviews), BestTotal(total, proven))


def fields_of(game: BullsState) -> list[FieldPlay]:
    """List the fields that were opened, and those never reached if a pass ended the game."""
    lost = game.spec.fields[len(game.fields) :] if game.ended_by_pass else ()
    return [*game.fields, *(FieldPlay(field, game.spec.rules) for field in lost)]


def _rolls(play: FieldPlay) -> Sequence[Dice]:
    if not play.has_bulls:
        return ()
    logged = [dice for dice, _ in play.turns if dice]
    return play.field.rolls or (logged if len(logged) == len(play.turns) else ())


def _start(game: BullsState, index: int, plays: Sequence[FieldPlay]) -> BullsState:
    """Rebuild the position at which the player entered a field."""
    state = BullsState(game.spec)
    state.hammers = max(0, state.hammers - sum(map(passes_in, plays[:index])))
    state.open(index)
    state.place_bulls(plays[index].bulls)
    return state
