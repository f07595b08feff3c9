"""From the marks on a finished sheet to its log."""

from collections.abc import Iterator

from rollwrite.bulls.log.words import words_in
from rollwrite.bulls.rules.model import BullsSpec, Fence, Field, Post, Spot
from rollwrite.bulls.rules.play import FieldPlay
from rollwrite.language import Language
from rollwrite.result import FieldMarks, MarkLine, Marks


def spot_named(name: str) -> Spot:
    return Spot(*map(int, name.split(",")))


def fence_named(name: str) -> Fence:
    return Fence(*(Post(post[0], int(post[1:])) for post in name.split("-")))


def format_marks(spec: BullsSpec, marks: Marks, language: Language) -> Iterator[MarkLine]:
    """The lines below `game:` and `player:`. Each fence has its own, so a problem names one."""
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
    """The last field with a mark in it, or the next if that one is complete."""
    marked = [
        index
        for index, field in enumerate(spec.fields)
        if drawn[index].fences or len(_bulls(field, drawn[index])) > len(field.fixed_bulls)
    ]
    last = max(marked, default=0)
    play = FieldPlay(spec.fields[last], spec.rules)
    bulls = [*map(spot_named, _bulls(play.field, drawn[last]))]
    if all(bull in play.geometry.free_spots for bull in bulls):
        play.place_bulls(bulls)
        for fence in map(fence_named, drawn[last].fences):
            if play.has_bulls and not play.fault(fence, None):
                play.draw(fence)
    return min(last + play.complete, len(spec.fields) - 1)
