"""What the page keeps for each thing that is handed in, and the results that it stands for."""

import hashlib
from itertools import islice
from typing import Annotated

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from rollwrite.browser.request import Call, Sheet, Values, Word
from rollwrite.bulls.referee.marks import check_marks
from rollwrite.core.errors import RollwriteError
from rollwrite.games import log_specs
from rollwrite.language import Message
from rollwrite.referee import Marking
from rollwrite.result import Change, Doubt, Marks, Provenance, Refusal, Result, Source, refused
from rollwrite.scoring.check import results_in
from rollwrite.scoring.logs import check_log
from rollwrite.scoring.settings import Settings

MOST_GAMES = 500  # of one log
# What is kept with a sheet must still be readable after the page's language is switched.
InEachLanguage = Annotated[dict[str, str], Meta(min_length=1)]


class Other(Struct):
    """What the other reading changes."""

    drawn: dict[str, bool]
    hammers_left: int  # added
    game_over: bool | None


class ShownDoubt(Struct):
    field: int | None
    item: str
    message: InEachLanguage
    other: Other | None


class Origin(Struct):
    """The picture that a sheet was read from."""

    picture: Word  # as in `Provenance`
    taken: Word
    harmless: list[ShownDoubt]  # nobody is asked about these, but they help to weigh a retake


class Refused(Struct):
    """A sheet of a picture that could not be read, or a page that is no sheet."""

    message: InEachLanguage
    picture: Word
    player: Word
    round: Word
    is_no_sheet: bool


class Entry(Values, frozen=True, kw_only=True, tag_field="kind"):
    label: Word  # what to call it while it has no player
    strict: bool = False  # an illegal fence makes it count as 0
    batch: Word = ""  # the same for files that were added together
    is_sorted: bool = False  # the page has put it in its round, so the one that it names is moot


class MarkedSheet(Entry, frozen=True, tag="marks"):
    """A sheet that was tapped in, or read from a picture."""

    sheet: Sheet
    player: Word
    marks: Marks
    round: Word = ""
    doubts: tuple[ShownDoubt, ...] = ()  # not yet settled
    origin: Origin | None = None
    corrected: bool = False


class Log(Entry, frozen=True, tag="log"):
    """A log's file. Any specs that it names are sent with it."""

    file: Word


class Unread(Entry, frozen=True, tag="picture"):
    """A picture that gave no marks. Without a refusal, it is still waiting to be read."""

    refusals: Annotated[list[Refused], Meta(max_length=MOST_GAMES)]


def results_of(entry: MarkedSheet | Log | Unread, call: Call) -> list[Result]:
    """Check what the page holds for one entry of a round."""
    marking = Marking(lenient=not entry.strict)
    if isinstance(entry, MarkedSheet):
        return [_marked(entry, marking, call)]
    if isinstance(entry, Unread):
        return _unread(entry, call)
    findings = check_log(call.file(entry.file), entry.label, log_specs(), Settings(marking=marking))
    results = list(islice(results_in(findings, call.note), MOST_GAMES + 1))
    if len(results) > MOST_GAMES:
        raise RollwriteError(Message("web.too_many_games", most=MOST_GAMES))
    return results


def _marked(entry: MarkedSheet, marking: Marking, call: Call) -> Result:
    """A reading stands for its picture until it is corrected, and then for an edited log of it."""
    spec, origin = call.bulls_spec(entry.sheet), entry.origin
    source, provenance = Source(entry.label, line=0), Provenance()
    if origin and entry.corrected:
        content = hashlib.sha256(msgspec.json.encode([origin.picture, entry.player, entry.marks]))
        provenance = Provenance(content.hexdigest()[:16], origin.picture, origin.taken)
    elif origin:
        source = Source(entry.label, page=1, pages=1)
        provenance = Provenance(origin.picture, origin.picture, origin.taken, is_by_hand=False)
    player, round_name = entry.player.strip() or None, entry.round.strip() or None
    result = check_marks(spec, entry.marks, source, player, marking, call.language, round_name)
    names = {index: field.name for index, field in enumerate(spec.fields)}
    doubts = [_doubt(one, names, True, call) for one in entry.doubts]
    doubts += [_doubt(one, names, False, call) for one in (origin.harmless if origin else ())]
    return replace(result, doubts=doubts, provenance=provenance)


def _doubt(shown: ShownDoubt, names: dict[int, str], matters: bool, call: Call) -> Doubt:
    change = None
    if other := shown.other:
        bulls = tuple(item for item in other.drawn if "," in item)
        fences = tuple(item for item in other.drawn if item not in bulls)
        is_over = other.game_over is not None
        change = Change(shown.field or 0, bulls, fences, other.hammers_left, is_over)
    field = None if shown.field is None else names.get(shown.field)
    return Doubt(field, shown.item, _shown(shown.message, call), change, matters=matters)


def _unread(entry: Unread, call: Call) -> list[Result]:
    source = Source(entry.label, page=1, pages=1)
    return [
        replace(
            refused(
                replace(source, sheet=number) if len(entry.refusals) > 1 else source,
                Refusal(
                    _shown(one.message, call),
                    player=one.player or None,
                    round=one.round or None,
                    is_no_sheet=one.is_no_sheet,
                ),
            ),
            provenance=Provenance(one.picture, one.picture, is_by_hand=False),
        )
        for number, one in enumerate(entry.refusals, 1)
    ] or [refused(source, Refusal(Message("web.not_read")))]


def _shown(texts: InEachLanguage, call: Call) -> str:
    return texts.get(call.language.code) or next(iter(texts.values()))
