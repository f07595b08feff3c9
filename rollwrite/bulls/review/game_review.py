"""A checked game, field by field beside the best that its dice allowed."""

from collections.abc import Sequence
from operator import attrgetter

from rollwrite.bulls.referee.report import BullsReport
from rollwrite.bulls.review.advice import review_field
from rollwrite.bulls.review.best_play import Found, best_game
from rollwrite.bulls.review.line import line_of, passes_in
from rollwrite.bulls.review.turning import Goal
from rollwrite.bulls.rules.model import Dice
from rollwrite.bulls.rules.play import FieldPlay
from rollwrite.bulls.rules.state import BullsState
from rollwrite.core.progress import Progress, tracked
from rollwrite.engine.report import Report
from rollwrite.engine.review import FieldReview, Review
from rollwrite.engine.variants import BUDGET, BestTotal
from rollwrite.language import Message


def review(report: Report, progress: Progress) -> Review:
    """A field's dice are its printed rolls, or else those that the log shows for it."""
    if not isinstance(report, BullsReport) or report.provisional:
        return Review(Message("bulls-review.has_problems"))
    game, rules = report.play, report.play.spec.rules
    plays = fields_of(report)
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
            found = Found(best[index], proven)
            reviews.append(review_field(report, play, starts[index], goal, found))
        else:
            key = "bulls-review.dice_unknown" if play.turns else "bulls-review.no_turn"
            verdict = Message(key, field=play.field.name, score=play.score)
            reviews.append(FieldReview(play.field.name, play.score, verdict))
    if unknown or not report.finished:
        return Review(Message("bulls-review.by_field"), tuple(reviews))
    total = sum(line.gain for line in best.values()) + rules.hammers * rules.hammer_points
    key = "matched" if total <= game.total else "allowed"
    key += "" if proven else "_so_far"
    verdict = Message(f"bulls-review.total_{key}", total=game.total, best=total)
    return Review(verdict, tuple(reviews), BestTotal(total, proven))


def fields_of(report: BullsReport) -> list[FieldPlay]:
    """Those that were opened, and after a pass ended the game, those that it cost."""
    game = report.play
    lost = game.spec.fields[len(game.fields) :] if game.ended_by_pass else ()
    return [*game.fields, *(FieldPlay(field, game.spec.rules) for field in lost)]


def _rolls(play: FieldPlay) -> Sequence[Dice]:
    if not play.has_bulls:
        return ()
    logged = [dice for dice, _ in play.turns if dice]
    return play.field.rolls or (logged if len(logged) == len(play.turns) else ())


def _start(game: BullsState, index: int, plays: Sequence[FieldPlay]) -> BullsState:
    """The position as the player entered a field."""
    state = BullsState(game.spec)
    state.hammers = max(0, state.hammers - sum(map(passes_in, plays[:index])))
    state.open(index)
    state.place_bulls(plays[index].bulls)
    return state
