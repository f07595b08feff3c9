"""Writing logs: a line, a played game, the marks on a finished sheet, and a blank log."""

from collections.abc import Iterable, Iterator

from rollwrite.bulls.log.words import words_in
from rollwrite.bulls.rules.model import BullsSpec, Dice, Fence, Field, Post, Spot
from rollwrite.bulls.rules.play import FieldPlay
from rollwrite.bulls.rules.state import BullsState
from rollwrite.language import ENGLISH, Language
from rollwrite.result import FieldMarks, MarkLine, Marks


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
    """Write the lines below `game:` and `player:`, with the scores as claims to check.

    A log holds whole turns, so it leaves out an unused roll, and bulls that are only partly
    placed.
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
    """Write the body of a log to fill in."""
    words = words_in(language)
    advice = language("bulls-log.blank").splitlines()
    lines = [f"{words.player}:", f"{words.date}:", *(f"# {line}" for line in advice)]
    for field in spec.fields:
        bulls = format_bulls(field.fixed_bulls, language)
        lines += ["", f"{words.field} {field.name}", bulls, "", f"{words.score}:"]
    return [*lines, "", f"{words.hammers_left}:", f"{words.total}:"]


def spot_of(name: str) -> Spot:
    return Spot(*map(int, name.split(",")))


def format_marks(spec: BullsSpec, marks: Marks, language: Language) -> Iterator[MarkLine]:
    """Write a sheet's marks as the lines below `player:`, with one fence to a line."""
    words = words_in(language)
    drawn = [*marks.fields, *[FieldMarks()] * len(spec.fields)]
    last = _last_played(spec, drawn) if marks.game_over else len(spec.fields) - 1
    if any(field.rolls for field in spec.fields):
        yield MarkLine(words.any_order)
    for index, field in enumerate(spec.fields[: last + 1]):
        yield MarkLine(f"{words.field} {field.name}", index)
        if bulls := _bulls(field, drawn[index]):
            yield MarkLine(f"{words.bulls}: {' '.join(bulls)}", index)
        yield from (MarkLine(fence, index, fence) for fence in drawn[index].fences)
    if marks.game_over:
        yield MarkLine(words.out_of_hammers)
    yield MarkLine(f"{words.hammers_left}: {marks.hammers_left}")


def _bulls(field: Field, drawn: FieldMarks) -> list[str]:
    return list(dict.fromkeys([*map(str, field.fixed_bulls), *drawn.bulls]))


def _last_played(spec: BullsSpec, drawn: list[FieldMarks]) -> int:
    """Find the last field with a mark in it, or the next if that one is complete."""
    marked = [
        index
        for index, field in enumerate(spec.fields)
        if drawn[index].fences or len(_bulls(field, drawn[index])) > len(field.fixed_bulls)
    ]
    last = max(marked, default=0)
    play = FieldPlay(spec.fields[last], spec.rules)
    bulls = [*map(spot_of, _bulls(play.field, drawn[last]))]
    if all(bull in play.geometry.free_spots for bull in bulls):
        play.place_bulls(bulls)
        for fence in map(fence_of, drawn[last].fences):
            if play.has_bulls and not play.fault(fence, None):
                play.draw(fence)
    return min(last + play.complete, len(spec.fields) - 1)


def fence_of(text: str) -> Fence:
    """Parse a fence as `str(fence)` writes it."""
    return Fence(*(Post(post[0], int(post[1:])) for post in text.split("-")))
