"""Dealing fields onto sheets so that their worth adds up alike. Seeds depend on every number."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, product

from rollwrite.bulls.rules.model import Field
from rollwrite.core.chance import Chance

_HAND = 6  # the fields to choose from, for each place on a sheet
_CULL = 6  # after every so many sheets, the worst fit in each hand is dropped


def cards_for(count: int) -> int:
    """The fields that a deck should hold, to leave a choice to the last."""
    return count + (count - 1) // _CULL + _HAND - 1


def deal(
    stocks: Sequence[Sequence[Field]],
    worth: Mapping[Field, int],
    targets: Sequence[int],
    count: int,
) -> Iterator[tuple[Field, ...]]:
    """From the top few of each deck, the fields whose worth adds up nearest to the target.

    No two sheets are the same, so the stocks must allow `count` different ones.
    """
    decks = [_deck(stock, count) for stock in stocks]
    dealt: set[tuple[Field, ...]] = set()
    every_sheet = product(*stocks)
    for sheet in range(count):
        for deck, target in zip(decks, targets, strict=True):
            if sheet and sheet % _CULL == 0 and len(deck) > count - sheet:
                misfits = [abs(worth[field] - target) for field in deck[:_HAND]]
                del deck[misfits.index(max(misfits))]
        offers = _offers(decks, worth, targets)
        hands = (tuple(deck[at] for deck, at in zip(decks, offer, strict=True)) for offer in offers)
        fields = next(hand for hand in chain(hands, every_sheet) if hand not in dealt)
        dealt.add(fields)
        for deck, field in zip(decks, fields, strict=True):
            del deck[deck.index(field) if field in deck[:_HAND] else 0]
        yield fields


def _deck(stock: Sequence[Field], count: int) -> list[Field]:
    """A stock that is too small goes round again, in a new order each time."""
    deck, chance = list(stock), Chance("repeats", *stock[0].fixed_bulls)
    while len(stock) < count and len(deck) < cards_for(count):
        deck += chance.sample(stock, len(stock))
    return deck


def _offers(
    decks: Sequence[Sequence[Field]], worth: Mapping[Field, int], targets: Sequence[int]
) -> list[tuple[int, ...]]:
    """Choices of a card from each deck, the best first."""
    # Each entry: how far the sum is off, how deep the cards lay, and which they are.
    best: list[tuple[int, int, tuple[int, ...]]] = [(0, 0, ())]
    for deck, target in zip(decks, targets, strict=True):
        hand = [worth[field] - target for field in deck[:_HAND]]
        offers = [
            (off + own, depth + place, (*places, place))
            for off, depth, places in best
            for place, own in enumerate(hand)
        ]
        # Cards that lie on top go first, or the awkward ones would never be used up.
        best = sorted(offers, key=lambda offer: abs(offer[0]) + offer[1] * 10)[:64]
    return [places for _, _, places in best]
