"""New sheets: distinct solvable fields of one difficulty, dealt out so that sheets score alike.

Seeds depend on every number here.
"""

import math
from collections.abc import Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict, replace

from rollwrite.bulls.rules.model import BullsSpec, Field
from rollwrite.bulls.spec.code import with_code
from rollwrite.bulls.spec.rolls import roll_key
from rollwrite.bulls.variants.dealing import cards_for, deal
from rollwrite.bulls.variants.difficulty import band_of, needs_of, solvable_fields, tightness
from rollwrite.bulls.variants.ranks import calibrate
from rollwrite.bulls.variants.request import Request, recipes, surprises
from rollwrite.bulls.variants.scatter import Recipe
from rollwrite.bulls.variants.worth import typical_worth, worths
from rollwrite.core.chance import Chance
from rollwrite.core.errors import RollwriteError
from rollwrite.core.progress import Progress, silent, tracked
from rollwrite.language import Listed, Message, Sentences, Text


class Run(Struct, frozen=True):
    """Generated sheets. Each one's `origin.reference` is its code."""

    sheets: list[BullsSpec]
    seed: str
    difficulty: str
    notes: tuple[Text, ...] = ()


def generate(spec: BullsSpec, request: Request, cores: int = 1, progress: Progress = silent) -> Run:
    kinds = recipes(spec, request)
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
    ranks = calibrate(sheets, cores, progress)
    key = None if request.rolls is None else roll_key(request.rolls)
    coded = [with_code(replace(sheet, given_ranks=ranks), key) for sheet in sheets]
    return Run(coded, request.seed, difficulty, tuple(notes))


def describe(sheet: BullsSpec) -> dict[str, Any]:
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
