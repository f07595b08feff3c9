"""What a page that is handed back says of a sheet, in words for a child.

The referee writes for someone who has the log open. These texts name no line, flag or file.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rollwrite.bulls.log.writing import fence_of, spot_of
from rollwrite.bulls.referee.explain import name
from rollwrite.bulls.referee.report import Refused, play_of
from rollwrite.bulls.rules.model import Fence, Spot
from rollwrite.bulls.rules.play import FieldPlay
from rollwrite.language import ENGLISH, Message, Sentences, Text
from rollwrite.result import Change, Doubt, Problem, Result, Standing


class Remark(NamedTuple):
    """A sentence under the fields. Its sign is also drawn on each of its marks."""

    sign: str
    text: Text
    field: str | None = None
    marks: Sequence[Fence | Spot] = ()


def score_reason(result: Result) -> Text | None:
    """Why the score that counts is not simply the sum of a finished game."""
    if result.standing is Standing.UNREADABLE:
        return Message("hand-back.unreadable")
    if result.needs_a_look:
        return Message("hand-back.needs_a_look")
    if not result.counts:
        return Message("hand-back.strict" if result.can_be_forgiven else "hand-back.zero")
    forgiven = Message("hand-back.forgiven") if result.standing is Standing.FORGIVEN else None
    return forgiven if result.finished else Sentences(forgiven, Message("hand-back.unfinished"))


def remarks_on(result: Result) -> list[Remark]:
    """Why it needs a look, and then its faults, numbered."""
    if result.standing is Standing.UNREADABLE:
        return []
    remarks = []
    if result.needs_a_look:
        remarks += [_doubt(doubt) for doubt in result.doubts if doubt.matters]
        remarks += [Remark("?", _reworded(reason) or reason) for reason in result.conflicts]
    for number, fault in enumerate(_faults(result), 1):
        text = Message("hand-back.as_read", fault=fault.text) if result.needs_a_look else fault.text
        remarks.append(fault._replace(sign=str(number), text=text))
    return remarks


def loose_reasons(play: FieldPlay) -> Iterator[Text]:
    """How many bulls have a way out, and how many are fenced in together."""
    herd = sum(play.geometry.grid.spot_bits[bull] for bull in play.bulls)
    if unfenced := sum(bool(reach & ~herd) for reach in play.unparted):
        yield Message("hand-back.can_get_out", n=unfenced)
    if sharing := len(play.loose) - unfenced:
        yield Message("hand-back.share_a_pen", n=sharing)


def _doubt(doubt: Doubt) -> Remark:
    other = doubt.other or Change()
    marks: list[Fence | Spot] = [*map(fence_of, other.fences), *map(spot_of, other.bulls)]
    return Remark("?", doubt.message, doubt.field, marks)


def _faults(result: Result) -> list[Remark]:
    """One for each problem, in the order of play. Those that would read alike are said once."""
    refused: dict[tuple[int, str], list[Refused]] = {}
    for one in play_of(result).refused:
        refused.setdefault((one.line, one.rule), []).append(one)
    faults: dict[Text, Remark] = {}
    for problem in result.problems:
        waiting = refused.get((problem.line, problem.rule))
        fault = _marked(problem, waiting.pop(0)) if waiting else Remark("", _reason(problem))
        faults.setdefault(fault.text, fault)
    return [*faults.values()]


def _marked(problem: Problem, refused: Refused) -> Remark:
    field, mark, reason = refused.field, refused.mark, _reason(problem)
    if isinstance(mark, Fence):
        text = Message("hand-back.at_fence", field=field, fence=name(mark), reason=reason)
        return Remark("", text, field, [mark])
    text = Message("hand-back.in_field", field=field, reason=reason)
    return Remark("", text, field, [mark] if mark else [])


def _reason(problem: Problem) -> Text:
    rule = problem.rule.replace("-", "_")
    known = f"rule_{rule}" in ENGLISH.table("hand-back")
    return _reworded(problem.message) or Message(f"hand-back.rule_{rule if known else 'other'}")


def _reworded(text: Text) -> Text | None:
    """The first sentence that has a child's wording: for `x.KEY` it is `instead_of_KEY`."""
    if isinstance(text, Sentences):
        return next(filter(None, map(_reworded, text.sentences)), None)
    if isinstance(text, Message):
        key = f"instead_of_{text.key.partition('.')[2]}"
        if key in ENGLISH.table("hand-back"):
            return Message(f"hand-back.{key}", **text.values)
    return None
