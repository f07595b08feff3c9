"""Writing logs: a line, a played game, and a blank one to fill in."""

from collections.abc import Iterable, Iterator

from rollwrite.bulls.log.words import words_in
from rollwrite.bulls.rules.model import BullsSpec, Dice, Fence, Spot
from rollwrite.bulls.rules.state import BullsState
from rollwrite.language import ENGLISH, Language


def format_dice(dice: Iterable[int]) -> str:
    return " ".join(map(str, dice))


def format_turn(dice: Dice | None, fence: Fence | None, language: Language = ENGLISH) -> str:
    move = str(fence) if fence else words_in(language).passing
    return f"{format_dice(dice)}: {move}" if dice else move


def format_bulls(bulls: Iterable[Spot], language: Language = ENGLISH) -> str:
    return " ".join([f"{words_in(language).bulls}:", *map(str, bulls)])


def format_game(
    state: BullsState, language: Language = ENGLISH, claims: bool = True
) -> Iterator[str]:
    """The lines below `game:` and `player:`, with the scores as claims for `check` to confirm.

    A log holds whole turns, so a roll not yet used is left out, and so are some of a field's bulls.
    """
    words = words_in(language)
    for play in state.fields:
        yield f"{words.field} {play.field.name}"
        if play.has_bulls:
            yield format_bulls(play.bulls, language)
        for dice, fence in play.turns:
            yield format_turn(dice, fence, language)
        if play.abandoned and not (state.ended_by_pass and play is state.fields[-1]):
            yield words.abandon
        if claims and play is not state.open_field:
            yield f"{words.score}: {play.score}"
    if claims and state.finished:
        yield f"{words.total}: {state.total}"


def blank(spec: BullsSpec, language: Language) -> list[str]:
    """The body of a log to fill in."""
    words = words_in(language)
    advice = language("bulls-log.blank").splitlines()
    lines = [f"{words.player}:", f"{words.date}:", *(f"# {line}" for line in advice)]
    for field in spec.fields:
        bulls = format_bulls(field.fixed_bulls, language)
        lines += ["", f"{words.field} {field.name}", bulls, "", f"{words.score}:"]
    return [*lines, "", f"{words.hammers_left}:", f"{words.total}:"]
