"""New sheets: distinct solvable fields of one difficulty, dealt out so that sheets score alike.

Seeds depend on every number here.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import chain, product
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict, replace

from rollwrite.bulls.bots.greedy import FastField
from rollwrite.bulls.rules.model import BullsSpec, Field, Rules
from rollwrite.bulls.rules.play import endless_rolls
from rollwrite.bulls.spec.code import roll_key, with_code
from rollwrite.bulls.variants.random_fields import (
    Recipe,
    band_of,
    needs_of,
    solvable_fields,
    standard_measures,
    tightness,
    typical_fields,
)
from rollwrite.bulls.variants.ranks import calibrate, without_rolls
from rollwrite.bulls.variants.request import RISING, Request, recipes, surprises
from rollwrite.core.chance import Chance
from rollwrite.core.errors import RollwriteError
from rollwrite.core.pool import parallel_map
from rollwrite.core.progress import Progress, silent, tracked
from rollwrite.language import Listed, Message, Sentences, Text


class Run(Struct, frozen=True):
    """Generated sheets. Each one's `origin.reference` is its code."""

    sheets: list[BullsSpec]
    seed: str
    difficulty: str
    notes: tuple[Text, ...] = ()
    levels: tuple[str, ...] = ()  # each sheet's difficulty, where it rises


def generate(spec: BullsSpec, request: Request, cores: int = 1, progress: Progress = silent) -> Run:
    """Make the sheets of a request, with one rank table for all those of one difficulty."""
    kinds = recipes(spec, request)
    if request.difficulty == RISING:
        return _rising(spec, request, cores, progress)
    notes = list(surprises(spec, request, kinds))
    difficulty = request.difficulty or "medium"
    decks = _decks(kinds, request, difficulty, progress, bool(request.difficulty))
    if not request.difficulty and min(map(len, decks)) < request.count:
        notes.append(Message("bulls-variants.all_difficulties"))
        difficulty = "any"
        decks = _decks(kinds, request, difficulty, progress, True)
    if (different := math.prod(map(len, decks))) < request.count:
        message = Message("bulls-variants.too_few", n=different, count=request.count)
        raise RollwriteError(Sentences(message, _loosen(request, True)))
    notes += [
        Message("bulls-variants.fields_repeat", field=kind.field.name, n=len(deck))
        for kind, deck in zip(kinds, decks, strict=True)
        if len(deck) < request.count
    ]
    rules = kinds[0].rules
    worth = worths([field for deck in decks for field in deck], rules, difficulty, cores, progress)
    targets = [typical_worth(kind, difficulty) for kind in kinds]
    sheets = [
        replace(spec, rules=rules, fields=dealt)
        for dealt in deal(decks, worth, targets, request.count)
    ]
    # Stored seeds give ranks that take no account of printed rolls.
    unrolled = [replace(sheet, fields=without_rolls(sheet.fields)) for sheet in sheets]
    ranks = calibrate(unrolled, cores, progress)
    key = None if request.rolls is None else roll_key(request.rolls)
    coded = [with_code(replace(sheet, given_ranks=ranks), key) for sheet in sheets]
    return Run(coded, request.seed, difficulty, tuple(notes))


def _rising(spec: BullsSpec, request: Request, cores: int, progress: Progress) -> Run:
    """Make a third of the sheets easy, a third medium and a third hard, each loosest first."""
    third, rest = divmod(request.count, 3)
    counts = {"easy": third + (rest > 0), "medium": third, "hard": third + (rest > 1)}
    runs = [
        generate(spec, replace(request, count=count, difficulty=level), cores, progress)
        for level, count in counts.items()
        if count
    ]
    sheets = [sheet for run in runs for sheet in sorted(run.sheets, key=_tightness_of)]
    # On a very small field the difficulties overlap.
    if (different := len({sheet.fields for sheet in sheets})) < request.count:
        message = Message("bulls-variants.too_few", n=different, count=request.count)
        raise RollwriteError(Sentences(message, _loosen(request, True)))
    notes = tuple(dict.fromkeys(note for run in runs for note in run.notes))
    levels = tuple(run.difficulty for run in runs for _ in run.sheets)
    return Run(sheets, request.seed, RISING, notes, levels)


def _tightness_of(sheet: BullsSpec) -> int:
    return sum(tightness(needs_of(field, sheet.rules)) for field in sheet.fields)


def describe(sheet: BullsSpec) -> dict[str, Any]:
    """Return a generated sheet's fields and ranks, for JSON."""
    return {
        "fields": [
            {**asdict(field), "tightness": tightness(needs_of(field, sheet.rules))}
            for field in sheet.fields
        ],
        "ranks": [{"from": rank.lowest, "name": rank.name} for rank in sheet.ranks],
    }


def _decks(
    kinds: Sequence[Recipe], request: Request, difficulty: str, progress: Progress, may_repeat: bool
) -> list[list[Field]]:
    """For each place on the sheet, a field for every sheet and a few to spare, if there are any."""
    taken: set[object] = set()
    streams = []
    stage = Message("bulls-variants.measuring")
    for index, kind in enumerate(tracked(kinds, len(kinds), stage, progress)):
        if not (band := band_of(kind, difficulty)):
            raise _none_found(kind, request)
        streams.append(solvable_fields(kind, Chance("fields", request.seed, index), band, taken))
    decks: list[list[Field]] = [[] for _ in kinds]
    cards = cards_for(request.count)
    for sheet in tracked(range(cards), cards, Message("bulls-variants.finding"), progress):
        for kind, stream, deck in zip(kinds, streams, decks, strict=True):
            if found := next(stream, None):
                deck.append(found[0])
            elif not sheet and difficulty == "any":
                raise _none_found(kind, request)
            elif sheet < request.count and not (may_repeat and deck):
                return decks
    return decks


def _none_found(kind: Recipe, request: Request) -> RollwriteError:
    field = kind.field
    message = Message("bulls-variants.none_found", field=field.name, n=field.bull_count)
    return RollwriteError(Sentences(message, _loosen(request, False)))


def _loosen(request: Request, too_few: bool) -> Text:
    ways = {
        "lower_count": too_few and request.count > 1,
        "change_bulls": too_few,
        "lower_bulls": not too_few,
        "raise_size": True,
        "any_difficulty": too_few and request.difficulty not in (None, "any"),
        "no_symmetry": request.symmetry != "none",
        "lower_ponds": request.ponds and not too_few,
        "lower_missing": request.missing_posts and not too_few,
    }
    helpful = (Message(f"bulls-variants.{way}") for way, helps in ways.items() if helps)
    return Message("bulls-variants.loosen", ways=Listed(helpful, ","))


_HAND = 6  # the fields to choose from, for each place on a sheet
_CULL = 6  # after every so many sheets, the worst fit in each hand is dropped


def cards_for(count: int) -> int:
    """Return how many fields a deck needs, so that even the last sheet has a choice."""
    return count + (count - 1) // _CULL + _HAND - 1


def deal(
    stocks: Sequence[Sequence[Field]],
    worth: Mapping[Field, int],
    targets: Sequence[int],
    count: int,
) -> Iterator[tuple[Field, ...]]:
    """Deal each sheet the fields, from the top of each deck, whose worth is nearest the target.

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
    """Make a deck from a stock of fields, repeating a small stock in a new order each time."""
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


def worths(
    fields: Sequence[Field], rules: Rules, difficulty: str, cores: int, progress: Progress
) -> dict[Field, int]:
    """Measure what each field is worth to the greedy bot."""
    # Hard sheets score least, so the same error in their worth would matter most.
    trials = 320 if difficulty == "hard" else 160
    found = parallel_map(partial(_worth, rules, trials), fields, cores, 16)
    stage = Message("bulls-variants.weighing")
    return dict(zip(fields, tracked(found, len(fields), stage, progress), strict=True))


def typical_worth(kind: Recipe, difficulty: str) -> int:
    """What a typical field of this difficulty is worth, whatever the seed."""
    if (known := standard_measures(kind)) and kind.field.value == kind.field.bull_count:
        return known.worth[difficulty]
    fields = [replace(f, value=kind.field.value) for f, _ in typical_fields(kind, difficulty)]
    return sum(_worth(kind.rules, 880 // len(fields), field) for field in fields) // len(fields)


def _worth(rules: Rules, trials: int, field: Field) -> int:
    """The greedy bot's mean in this field, less the hammers it spends, in hundredths of a point."""
    rolls = endless_rolls(rules.die, Chance("worth", *field.fixed_bulls))
    play, points = FastField(field, rules, field.fixed_bulls).play, 0
    for _ in range(trials):
        _, score, hammers = play(rolls, rules.hammers, 1)
        points += score - (rules.hammers - hammers) * rules.hammer_points
    return points * 100 // trials
