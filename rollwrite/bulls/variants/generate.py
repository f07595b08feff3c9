"""New sheets: distinct solvable fields of one difficulty, dealt out so that sheets score alike.

Seeds depend on every number here.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from rollwrite.bulls.bots.greedy import fast_greedy
from rollwrite.bulls.bots.playing import Stakes, endless_rolls
from rollwrite.bulls.code import with_code
from rollwrite.bulls.model import BullsSpec, Field, Rules
from rollwrite.bulls.variants.difficulty import solvable_fields, typical_fields
from rollwrite.bulls.variants.ranks import calibrate
from rollwrite.bulls.variants.request import Request, recipes
from rollwrite.bulls.variants.rolls import roll_key
from rollwrite.bulls.variants.scatter import Recipe
from rollwrite.core.chance import Chance
from rollwrite.core.errors import RollwriteError
from rollwrite.core.phrases import counted
from rollwrite.simulation.pool import spread

_HAND = 6  # the fields to choose from, for each place on a sheet
_CULL = 6  # after every so many sheets, the worst fit in each hand is dropped
# Hard sheets score least, so the same error in their worth would matter most.
_TRIALS = {"easy": 160, "medium": 160, "hard": 320, "any": 160}

Progress = Callable[[Iterable[int], int], Iterable[int]]


class Run(NamedTuple):
    sheets: list[BullsSpec]
    difficulty: str


class _TooFew(RollwriteError):
    pass


def generate(
    spec: BullsSpec, request: Request, cores: int = 1, progress: Progress = lambda items, _: items
) -> Run:
    kinds = recipes(spec, request)
    difficulty = request.difficulty or "medium"
    try:
        decks = _decks(kinds, request, difficulty)
    except _TooFew:
        if request.difficulty:
            raise
        difficulty = "any"
        decks = _decks(kinds, request, difficulty)
    rules = kinds[0].rules
    fields = [field for deck in decks for field in deck]
    worths = spread(partial(_worth, rules, _TRIALS[difficulty]), fields, cores, 8)
    worth = dict(zip(fields, progress(worths, len(fields)), strict=True))
    targets = [_target(kind, difficulty) for kind in kinds]
    sheets = [
        replace(spec, rules=rules, fields=dealt)
        for dealt in _deal(decks, worth, targets, request.count)
    ]
    ranks = calibrate(sheets, cores)
    key = None if request.rolls is None else roll_key(request.rolls)
    return Run([with_code(replace(sheet, ranks=ranks), key) for sheet in sheets], difficulty)


def _decks(kinds: Sequence[Recipe], request: Request, difficulty: str) -> list[list[Field]]:
    """For each place on the sheet, a field for every sheet, and a few to spare if there are any."""
    taken: set[object] = set()
    streams = []
    for index, kind in enumerate(kinds):
        typical = typical_fields(_kind_of(kind), difficulty)
        if not typical:
            raise _none_found(kind, request)
        band = (0, float("inf")) if difficulty == "any" else (typical[0][1], typical[-1][1])
        streams.append(solvable_fields(kind, Chance("fields", request.seed, index), band, taken))
    decks: list[list[Field]] = [[] for _ in kinds]
    for sheet in range(request.count + (request.count - 1) // _CULL + _HAND - 1):
        for kind, stream, deck in zip(kinds, streams, decks, strict=True):
            if found := next(stream, None):
                deck.append(found[0])
            elif not sheet and difficulty == "any":
                raise _none_found(kind, request)
            elif sheet < request.count:
                which = "" if difficulty == "any" else f" {difficulty}"
                raise _TooFew(
                    f"Only {counted(sheet, f'different{which} field')} with "
                    f"{counted(kind.field.bull_count, 'bull')} could be found for field "
                    f"{kind.field.name}, "
                    f"and {request.count:,} were asked for. {_loosen(request, True)}"
                )
    return decks


def _none_found(kind: Recipe, request: Request) -> RollwriteError:
    bulls = counted(kind.field.bull_count, "bull")
    return RollwriteError(
        f"No way was found to place field {kind.field.name}'s {bulls} so that all can be penned. "
        + _loosen(request, False)
    )


def _loosen(request: Request, too_few: bool) -> str:
    ways = ["lower --count"] * (too_few and request.count > 1)
    ways += ["change --bulls" if too_few else "lower --bulls"]
    ways += ["raise --size or --die"]
    ways += ["use --difficulty any"] * (too_few and request.difficulty not in (None, "any"))
    ways += ["leave out --symmetry"] * (request.symmetry != "none")
    ways += ["lower --ponds"] * bool(request.ponds and not too_few)
    ways += ["lower --missing-posts"] * bool(request.missing_posts and not too_few)
    return f"To loosen it: {'; '.join(ways)}."


def _kind_of(recipe: Recipe) -> Recipe:
    """Without what has no bearing on difficulty, so that like fields share a yardstick."""
    return recipe._replace(field=replace(recipe.field, name="", value=0, rolls=()))


def _worth(rules: Rules, trials: int, field: Field) -> int:
    """The greedy bot's mean in this field, less the hammers it spends, in hundredths of a point."""
    rolls = endless_rolls(rules.die, Chance("worth", *map(str, field.fixed_bulls)))
    points = 0
    for _ in range(trials):
        record = fast_greedy(field, rules, field.fixed_bulls, rolls, Stakes(rules.hammers, 1))
        points += record.score - (rules.hammers - record.hammers) * rules.hammer_points
    return points * 100 // trials


def _target(kind: Recipe, difficulty: str) -> int:
    """What a typical field of this difficulty is worth, whatever the seed."""
    typical = typical_fields(_kind_of(kind), difficulty)
    fields = [replace(field, value=kind.field.value) for field, _ in typical]
    return sum(_worth(kind.rules, 880 // len(fields), field) for field in fields) // len(fields)


def _deal(
    decks: list[list[Field]], worth: dict[Field, int], targets: list[int], count: int
) -> Iterator[tuple[Field, ...]]:
    """From the top few of each deck, the fields whose worth adds up nearest to the target."""
    for sheet in range(count):
        for deck, target in zip(decks, targets, strict=True):
            if sheet and sheet % _CULL == 0 and len(deck) > count - sheet:
                misfits = [abs(worth[field] - target) for field in deck[:_HAND]]
                del deck[misfits.index(max(misfits))]
        # Each entry: how far the sum is off, how deep the cards lay, and which they are.
        best: list[tuple[int, int, tuple[int, ...]]] = [(0, 0, ())]
        for deck, target in zip(decks, targets, strict=True):
            offers = [
                (off + worth[field] - target, depth + place, (*places, place))
                for off, depth, places in best
                for place, field in enumerate(deck[:_HAND])
            ]
            # Cards that lie on top go first, or the awkward ones would never be used up.
            best = sorted(offers, key=lambda offer: abs(offer[0]) + offer[1] * 10)[:64]
        yield tuple(deck.pop(place) for deck, place in zip(decks, best[0][2], strict=True))
