"""Every move that a position of Raging Bulls allows."""

from rollwrite.bulls.rules.moves import Draw, GiveUp, OpenField, Pass, PlaceBull, Roll
from rollwrite.bulls.rules.play import all_rolls


def legal_moves(state):
    """Every roll is listed, so each is as likely as the next. A printed one is listed once."""
    if state.finished:
        return []
    if not (play := state.open_field):
        return [OpenField(state.next_field)]
    if state.dice:
        draws = [Draw(fence) for fence in play.fences_for(state.dice)]
        return [*draws, Pass()] if state.may_pass(state.dice) else draws
    if not play.has_bulls:
        free = (spot for spot in play.geometry.free_spots if spot not in play.bulls)
        return [*map(PlaceBull, free), GiveUp()]
    rolls = [play.printed_roll] if play.printed_roll else all_rolls(state.spec.rules.die)
    return [*map(Roll, rolls), GiveUp()]
