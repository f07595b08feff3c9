"""A broken rule with the facts that show it. They are gathered only once a rule is broken."""

from collections.abc import Sequence

from rollwrite.bulls.rules.model import Dice, Fence, Post, Spot
from rollwrite.bulls.rules.moves import Rule
from rollwrite.bulls.rules.play import FieldPlay
from rollwrite.core.fault import Fault


def bull_fault(play: FieldPlay, spot: Spot, placed: Sequence[Spot]) -> Fault | None:
    """Why no bull can stand here, beside those already placed."""
    field = play.field
    if spot not in play.geometry.grid.spot_bits:
        cause = "off_grid"
    elif spot in placed:
        cause = "taken"
    elif spot in field.ponds:
        cause = "pond"
    elif field.fixed_bulls and spot not in field.fixed_bulls:
        cause = "not_printed"
    else:
        return None
    return Fault(Rule.BULL_POSITION, {"field": field, "spot": spot, "cause": cause})


def fence_fault(play: FieldPlay, fence: Fence, dice: Dice | None) -> Fault | None:
    """Without dice, any roll is allowed for."""
    rule = play.fault(fence, dice)
    if not rule:
        return None
    facts = {"field": play.field, "fence": fence, "dice": dice}
    return Fault(rule, facts | _fence_facts(play, rule, fence))


def _fence_facts(play: FieldPlay, rule: Rule, fence: Fence) -> dict[str, object]:
    grid = play.geometry.grid
    match rule:
        case Rule.NO_SUCH_POST:
            post = fence.end if play.geometry.has(fence.start) else fence.start
            return {"post": post, "last": Post(post.side, grid.posts_on(post.side))}
        case Rule.THROUGH_BULL | Rule.THROUGH_POND:
            chord = grid.chord(fence)
            assert chord
            spots = play.bulls if rule == Rule.THROUGH_BULL else play.field.ponds
            return {"spot": next(spot for spot in spots if chord.through & grid.spot_bits[spot])}
        case Rule.POST_EXHAUSTED:
            post = fence.start if len(play.fences_at(fence.start)) == 2 else fence.end
            return {"post": post, "holders": play.fences_at(post)}
        case Rule.POST_USED:
            used = [post for post in fence if play.is_used(post)]
            return {"used": used, "holders": play.fences_at(used[0]), "ring": play.ring(fence)}
    return {}
