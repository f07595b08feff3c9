"""Weigh the other readings of a photographed sheet by the games that they would make."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from rollwrite.bulls.photo import tuning
from rollwrite.bulls.photo.page_marks import CloseCall
from rollwrite.language import Message, Sentences
from rollwrite.result import Doubt, Marks, Result


def likeliest(
    marks: Marks, unsure: Sequence[Doubt | CloseCall], check: Callable[[Marks], Result]
) -> Result:
    """Check the marks, and give the result its doubts. A close call that is turned stays one."""
    result, doubts, turned = check(marks), [], list[Doubt]()
    for call in unsure:
        if isinstance(call, Doubt):
            doubts.append(call)
        elif call.doubt.other and call.odds > tuning.LONGEST_ODDS and _holds(call.doubt, turned):
            other = check(changed := call.doubt.other.of(marks))
            # The game never settles a doubt, or an illegal fence could be missed in silence.
            odds = call.odds + max(0, _plausibility(other) - _plausibility(result))
            if odds > 0:
                marks, result = changed, other
                message = Sentences(call.reverse.message, Message("pictures.by_the_rules"))
                turned.append(call.reverse._replace(message=message))
            elif odds > tuning.DOUBTFUL_ODDS:
                doubts.append(call.doubt)
    doubts = [*turned, *(doubt for doubt in doubts if _holds(doubt, turned))]
    return replace(result, doubts=_weighed(doubts, result, check))


def _holds(doubt: Doubt, turned: Sequence[Doubt]) -> bool:
    """Tell whether a doubt is still true: no call that was turned has moved one of its bulls."""
    moved = {(each.field, bull) for each in turned if each.other for bull in each.other.bulls}
    return not (doubt.other and any((doubt.field, bull) in moved for bull in doubt.other.bulls))


def _plausibility(result: Result) -> float:
    """Most players keep the rules, and a misreading seldom happens to pen every bull."""
    complete: int = sum(field["complete"] for field in result.details["fields"])
    return tuning.COMPLETE_ODDS * complete - tuning.FAULT_ODDS * result.problem_count


def _weighed(doubts: list[Doubt], taken: Result, check: Callable[[Marks], Result]) -> list[Doubt]:
    """Give each doubt its outcome. It is harmless if it changes no score, alone or with others."""
    assert taken.marks
    marks, weighed = taken.marks, []
    for doubt in doubts:
        if doubt.other:
            other = check(doubt.other.of(taken.marks))
            assert other.score
            verdict = "" if other.legal == taken.legal else "_legal" if other.legal else "_illegal"
            outcome = Message(f"pictures.other{verdict}", total=other.score.points)
            doubt = doubt._replace(outcome=outcome, matters=_differs(other, taken))
        weighed.append(doubt)
    harmless = [doubt.other for doubt in weighed if doubt.other and not doubt.matters]
    for change in harmless:
        marks = change.of(marks)
    if len(harmless) > 1 and _differs(check(marks), taken):
        return [doubt._replace(matters=True) for doubt in weighed]
    return weighed


def _differs(one: Result, other: Result) -> bool:
    return (one.score, one.standing) != (other.score, other.standing)
