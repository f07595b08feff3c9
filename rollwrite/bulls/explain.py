"""A broken rule in the players' words, with what could have been played."""

from collections.abc import Sequence

from rollwrite.bulls.log import format_dice
from rollwrite.bulls.model import Dice, Fence, Post, Spot
from rollwrite.bulls.rules import FieldPlay
from rollwrite.core.phrases import counted, listed

_SIDE_NAMES = {"N": "north", "E": "east", "S": "south", "W": "west"}
_MOST_SUGGESTED = 4


def name(fence: Fence) -> str:
    return f"{fence.start}–{fence.end}"


def place(spot: Spot) -> str:
    return f"row {spot.row}, column {spot.column}"


def fence_fault(play: FieldPlay, rule: str, fence: Fence, dice: Dice | None) -> str:
    cause = _cause(play, rule, fence, dice)
    return f"{cause} {could_draw(play, dice)}" if dice else cause


def could_draw(play: FieldPlay, dice: Dice) -> str:
    """The most useful fences first."""
    fences = play.fences_for(dice)
    if not fences:
        return f"{format_dice(dice)} allows no fence, so you must pass."
    fences.sort(key=lambda fence: sum(map(int.bit_count, play.after(fence).company)))
    names = [name(fence) for fence in fences[:_MOST_SUGGESTED]]
    if len(fences) > len(names):
        names.append(counted(len(fences) - len(names), "other"))
    return f"With {format_dice(dice)} you could draw {listed(names, 'or')}."


def bull_fault(play: FieldPlay, bulls: Sequence[Spot], index: int | None) -> str:
    field = play.field
    if index is None:
        return (
            f"Field {field.name} has {counted(field.bull_count, 'bull')}, but this line gives "
            f"{len(bulls)}. Give each one as row,column."
        )
    bull = bulls[index]
    if bull not in play.ground.grid.spot_bits:
        return (
            f"There is no {place(bull)}: field {field.name} has {field.size.rows} rows and "
            f"{field.size.columns} columns."
        )
    if bull in bulls[:index]:
        return f"There is already a bull at {place(bull)}. A spot that is taken is rolled again."
    if bull in field.ponds:
        return f"There is a pond at {place(bull)}, and no bull stands in a pond."
    return (
        f"This sheet has no bull at {place(bull)}. Field {field.name}'s bulls are printed at "
        f"{' '.join(map(str, field.fixed_bulls))}; you may leave this line out."
    )


def _cause(play: FieldPlay, rule: str, fence: Fence, dice: Dice | None) -> str:
    start, end = fence
    match rule:
        case "no-such-post":
            return _no_such_post(play, end if play.ground.has(start) else start)
        case "same-side" if start == end:
            return f"{name(fence)} names one post twice. A fence joins two sides."
        case "same-side":
            side = _SIDE_NAMES[start.side]
            return f"{start} and {end} are both on the {side} side. A fence joins two sides."
        case "dice-mismatch" if start.number == end.number:
            return f"{name(fence)} needs two dice that show {start.number}."
        case "dice-mismatch":
            return (
                f"{name(fence)} needs one die that shows {start.number} and one that shows "
                f"{end.number}."
            )
        case "through-bull" | "through-pond":
            grid, thing = play.ground.grid, rule.removeprefix("through-")
            chord = grid.chord(fence)
            spots = play.bulls if thing == "bull" else play.field.ponds
            hit = next(spot for spot in spots if chord and chord.through & grid.spot_bits[spot])
            return f"{name(fence)} runs through the {thing} at {place(hit)}."
        case "fence-repeated":
            return f"{name(fence)} is already drawn."
        case "post-exhausted":
            post = start if len(_fences_at(play, start)) == 2 else end
            holders = listed(_fences_at(play, post))
            return f"{post} already holds {holders}, and no post is used a third time."
    return _post_used(play, fence, dice)


def _fences_at(play: FieldPlay, post: Post) -> list[str]:
    return [name(fence) for fence in play.fences if post in fence]


def _no_such_post(play: FieldPlay, post: Post) -> str:
    if post in play.ground.grid.post_bits:
        return f"Post {post} is missing from field {play.field.name}."
    last = Post(post.side, play.ground.grid.posts_on(post.side))
    return f"There is no post {post}: the {_SIDE_NAMES[post.side]} side has {post.side}1 to {last}."


def _post_used(play: FieldPlay, fence: Fence, dice: Dice | None) -> str:
    start, end = fence
    if not dice:
        return (
            f"{name(fence)} closes a ring of fences ({', '.join(map(name, play.ring(fence)))}). "
            "Only a triple joins two used posts, so a ring needs one fence between two posts of "
            "the same number."
        )
    if play.is_used(start) and play.is_used(end):
        return (
            f"{start} and {end} are both used. Only a triple joins two used posts, and only "
            "posts of its own number."
        )
    used, other = fence if play.is_used(start) else (end, start)
    needs = f"{used.number} {used.number} {other.number}"
    kind = "triple" if used.number == other.number else "pair"
    return (
        f"{used} is already used by {listed(_fences_at(play, used))}. "
        f"Joining it to {other} takes a {kind}: {needs}."
    )
