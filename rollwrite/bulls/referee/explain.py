"""A broken rule in the players' words, with what could have been played."""

from collections.abc import Sequence
from typing import Any

from rollwrite.bulls.log.writing import format_dice
from rollwrite.bulls.rules.model import Dice, Fence, Spot
from rollwrite.bulls.rules.moves import Rule
from rollwrite.bulls.rules.play import FieldPlay, bull_fault
from rollwrite.core.fault import Fault
from rollwrite.language import Listed, Message, Text

_MOST_SUGGESTED = 4


def name(fence: Fence) -> str:
    """Write a fence as messages show it, with an en dash."""
    return f"{fence.start}–{fence.end}"


def could_draw(play: FieldPlay, dice: Dice) -> Text:
    """Suggest the fences that this roll allows, the most useful first."""
    fences = play.fences_for(dice)
    if not fences:
        return Message("bulls-check.must_pass", dice=format_dice(dice))
    fences.sort(key=lambda fence: sum(map(int.bit_count, play.after(fence).unparted)))
    names: list[Text] = [name(fence) for fence in fences[:_MOST_SUGGESTED]]
    if len(fences) > len(names):
        names.append(Message("bulls-check.others", n=len(fences) - len(names)))
    return Message("bulls-check.could_draw", dice=format_dice(dice), fences=Listed(names, "or"))


def wrong_bulls(play: FieldPlay, bulls: Sequence[Spot]) -> tuple[Rule, Text, int | None]:
    """Say why a field does not take these bulls, with the index of the one at fault."""
    for index, bull in enumerate(bulls):
        if fault := bull_fault(play, bull, bulls[:index]):
            return Rule.BULL_POSITION, cause(fault), index
    field, count = play.field.name, play.field.bull_count
    message = Message("bulls-check.bull_count", field=field, n=count, given=len(bulls))
    return Rule.BULL_COUNT, message, None


def cause(fault: Fault) -> Text:
    """Put a broken rule into words."""
    facts: dict[str, Any] = dict(fault.facts)
    return _fence_cause(fault.rule, facts) if "fence" in facts else _other_cause(fault.rule, facts)


def _other_cause(rule: str, facts: dict[str, Any]) -> Text:
    field = facts["field"].name if facts.get("field") else ""
    match rule:
        case Rule.GAME_OVER:
            return Message("bulls-check.game_over" if facts["by_pass"] else "bulls-check.finished")
        case Rule.FIELD_ORDER:
            return Message("bulls-check.field_due", field=facts["due"].name)
        case Rule.FIELD_CLOSED if facts["abandoned"]:
            return Message("bulls-check.field_abandoned", field=field)
        case Rule.FIELD_CLOSED:
            return Message("bulls-check.field_complete", field=field)
        case Rule.BULL_POSITION:
            return _bull_position(facts)
        case Rule.BULL_COUNT if facts["placed"] < facts["field"].bull_count:
            return Message("bulls-check.bulls_first", field=field)
        case Rule.BULL_COUNT:
            return Message("bulls-check.has_bulls", field=field)
        case Rule.TURN_ORDER if facts["dice"]:
            return Message("bulls-check.roll_unused", dice=format_dice(facts["dice"]))
        case Rule.TURN_ORDER:
            return Message("bulls-check.roll_first")
        case Rule.DIE_RANGE:
            return Message("bulls-check.die_range", face=facts["face"], die=facts["die"])
        case Rule.WRONG_ROLL:
            return Message(
                "bulls-check.wrong_roll",
                number=facts["number"],
                field=field,
                printed=format_dice(facts["printed"]),
                dice=format_dice(facts["dice"]),
            )
    return Message("bulls-check.pass_not_allowed")


def _bull_position(facts: dict[str, Any]) -> Text:
    field, (row, column) = facts["field"], facts["spot"]
    match facts["cause"]:
        case "off_grid":
            size = field.size._asdict()
            return Message("bulls-check.off_grid", row=row, column=column, field=field.name, **size)
        case "taken":
            return Message("bulls-check.spot_taken", row=row, column=column)
        case "pond":
            return Message("bulls-check.in_pond", row=row, column=column)
    spots = " ".join(map(str, field.fixed_bulls))
    return Message("bulls-check.not_printed", row=row, column=column, field=field.name, spots=spots)


def _fence_cause(rule: str, facts: dict[str, Any]) -> Text:
    fence, (start, end), post = name(facts["fence"]), facts["fence"], facts.get("post")
    match rule:
        case Rule.NO_SUCH_POST if 1 <= facts["post"].number <= facts["last"].number:
            return Message("bulls-check.post_missing", post=str(post), field=facts["field"].name)
        case Rule.NO_SUCH_POST:
            side, last = facts["last"].side, str(facts["last"])
            return Message(f"bulls-check.no_post_{side}", post=str(post), last=last)
        case Rule.SAME_SIDE if start == end:
            return Message("bulls-check.one_post", fence=fence)
        case Rule.SAME_SIDE:
            return Message(f"bulls-check.same_side_{start.side}", start=str(start), end=str(end))
        case Rule.DICE_MISMATCH if start.number == end.number:
            return Message("bulls-check.needs_double", fence=fence, number=start.number)
        case Rule.DICE_MISMATCH:
            return Message("bulls-check.needs", fence=fence, first=start.number, second=end.number)
        case Rule.THROUGH_BULL:
            return Message("bulls-check.through_bull", fence=fence, **facts["spot"]._asdict())
        case Rule.THROUGH_POND:
            return Message("bulls-check.through_pond", fence=fence, **facts["spot"]._asdict())
        case Rule.FENCE_REPEATED:
            return Message("bulls-check.fence_repeated", fence=fence)
        case Rule.POST_EXHAUSTED:
            holders = Listed(map(name, facts["holders"]))
            return Message("bulls-check.post_exhausted", post=str(post), fences=holders)
    return _post_used(facts)


def _post_used(facts: dict[str, Any]) -> Text:
    start, end = fence = facts["fence"]
    if not facts["dice"]:
        ring = Listed(map(name, facts["ring"]), ",")
        return Message("bulls-check.ring", fence=name(fence), ring=ring)
    if len(facts["used"]) == 2:
        return Message("bulls-check.both_used", start=str(start), end=str(end))
    used, other = fence if start in facts["used"] else (end, start)
    return Message(
        "bulls-check.takes_triple" if used.number == other.number else "bulls-check.takes_pair",
        post=str(used),
        fence=Listed(map(name, facts["holders"])),
        other=str(other),
        dice=format_dice((used.number, used.number, other.number)),
    )
