"""Why one fence was worse than another, in the players' words."""

from collections.abc import Iterable, Iterator, Sequence

from rollwrite.bulls.bots.cuts import cuts_of
from rollwrite.bulls.referee.explain import name
from rollwrite.bulls.review.choices import Choices
from rollwrite.bulls.review.line import played_on
from rollwrite.bulls.rules.model import Dice, Fence, Spot
from rollwrite.bulls.rules.play import FieldPlay
from rollwrite.language import Message, Text


def why_worse(
    before: FieldPlay,
    fence: Fence,
    later: Sequence[Dice],
    then: Iterable[Fence | None],
    better: Iterable[Fence | None],
) -> Text:
    """`then` is the best line after the fence, and `better` one that does without it."""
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
    """What no later roll can part from one of these bulls. The lowest number is the plainest."""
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
