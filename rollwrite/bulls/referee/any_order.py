"""Judging a field with printed rolls, whose fences are listed as they lie on the paper."""

from rollwrite.bulls.log.writing import format_dice
from rollwrite.bulls.referee.explain import name
from rollwrite.bulls.referee.fields import FieldJudge
from rollwrite.bulls.referee.hammers import Choice
from rollwrite.bulls.referee.orders import Order, find_orders, find_suspect
from rollwrite.bulls.referee.report import BullsReport
from rollwrite.bulls.rules.model import Fence
from rollwrite.bulls.rules.moves import Rule
from rollwrite.bulls.rules.play import FieldPlay
from rollwrite.language import Listed, Message, Sentences, Text
from rollwrite.log.lines import Line


def judge_order(judge: FieldJudge, opening: Line, report: BullsReport) -> Choice | None:
    """Cross out the fewest hammers that the field can have taken. None if that is not known."""
    play, state = judge.play, report.play
    orders = _fitting(judge, opening, report) if play.has_bulls and not judge.slips else None
    if not orders:
        judge.take_waiting_passes()
        return None
    fewest = min(orders)
    state.cross_out(fewest)
    if _ends_game(judge, state.hammers + fewest):
        judge.run_out(judge.waiting[-1][0])
    return Choice(play, {passes - fewest: order for passes, order in orders.items()})


def misfit(play: FieldPlay, hammers: int) -> tuple[Text, Fence | None]:
    """Why no order fits, and the fence to look at if there is one."""
    rolls, suspect = play.field.rolls, find_suspect(play, hammers)
    number = suspect.skipped or suspect.stuck
    if suspect.fence:
        advice = Message("bulls-check.look_at_fence", fence=name(suspect.fence))
    elif number > len(rolls):
        advice = Message("bulls-check.rolls_too_few", last=len(rolls))
    else:
        key = "bulls-check.look_at_skipped" if suspect.skipped else "bulls-check.look_at_roll"
        advice = Message(key, number=number, dice=format_dice(rolls[number - 1]))
    return Sentences(Message("bulls-check.no_order", field=play.field.name), advice), suspect.fence


def _ends_game(judge: FieldJudge, hammers: int) -> bool:
    return judge.said_out or judge.waiting_count > hammers


def _fitting(judge: FieldJudge, opening: Line, report: BullsReport) -> dict[int, Order] | None:
    """The orders that agree with what the log says of this field's passes."""
    play, hammers = judge.play, report.play.hammers
    found, ends = find_orders(play, hammers), _ends_game(judge, hammers)
    if not found.decided:
        report.dice_checked = False
        report.note(Message("bulls-check.order_undecided", field=play.field.name))
        return None
    if not found.played:
        message, fence = misfit(play, hammers)
        line, span = judge.fence_lines[fence] if fence else (opening, None)
        report.add(line, Rule.WRONG_ROLL, message, span)
        return None
    if ends and play.complete:
        return None  # which is reported as it is without printed rolls
    orders = found.ended if ends else found.played
    if judge.waiting and not judge.said_out:
        wanted = judge.waiting_count - ends
        orders = {wanted: orders[wanted]} if wanted in orders else {}
    if not orders:
        possible = Listed(sorted(found.played), "or")
        key = "bulls-check.cannot_end" if ends else "bulls-check.other_passes"
        message = Message(key, field=play.field.name, passes=possible, given=judge.waiting_count)
        report.add(judge.waiting[-1][0], Rule.WRONG_ROLL, message)
    return orders
