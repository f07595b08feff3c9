"""One field of a finished sheet, as far as someone has typed it in."""

from collections.abc import Iterator, Sequence

from rollwrite.bulls.log.words import words_in
from rollwrite.bulls.log.writing import format_bulls
from rollwrite.bulls.referee import explain
from rollwrite.bulls.rules.faults import fence_fault
from rollwrite.bulls.rules.model import BullsSpec, Fence, Post, Spot
from rollwrite.bulls.rules.moves import Turn
from rollwrite.bulls.rules.play import FieldPlay
from rollwrite.bulls.rules.state import BullsState
from rollwrite.language import Language, Text


class TypedField:
    """`fences` is what the paper shows, so it may hold some that the rules left out of `play`."""

    def __init__(self, spec: BullsSpec, index: int) -> None:
        self.index = index
        self.fences: list[Fence] = []
        self._state = BullsState(spec)
        self._state.open(index)

    @property
    def play(self) -> FieldPlay:
        return self._state.fields[-1]

    @property
    def is_blank(self) -> bool:
        return not self.fences and self.play.bulls == self.play.field.fixed_bulls

    def fault(self, fence: Fence) -> Text | None:
        fault = fence_fault(self.play, fence, None)
        return explain.cause(fault) if fault else None

    def add(self, fence: Fence) -> None:
        self.fences.append(fence)
        if not self.play.fault(fence, None):
            self._state.take_turn(Turn(None, fence))

    def redrawn(self, bulls: Sequence[Spot], fences: Sequence[Fence]) -> "TypedField":
        field = TypedField(self._state.spec, self.index)
        field._state.place_bulls(bulls)
        for fence in fences:
            field.add(fence)
        return field

    def copy(self) -> "TypedField":
        field = TypedField(self._state.spec, self.index)
        field.fences, field._state = self.fences[:], self._state.copy()
        return field

    def lines(self, language: Language) -> Iterator[str]:
        yield f"{words_in(language).field} {self.play.field.name}"
        if self.play.bulls and not self.play.field.fixed_bulls:
            yield format_bulls(self.play.bulls, language)
        yield from map(str, self.fences)

    def picture(self) -> Iterator[str]:
        """A penned bull is B and a loose one b. Only the posts that hold a fence are named."""
        play, (rows, columns) = self.play, self.play.field.size
        used = {post for fence in self.fences for post in fence}
        marks = dict.fromkeys(play.field.ponds, "~")
        marks |= {bull: "B" if play.is_penned(bull) else "b" for bull in play.bulls}

        def post(side: str, number: int) -> str:
            return f"{side}{number}" if Post(side, number) in used else "+"

        def line(*cells: str) -> str:
            return "".join(f"{cell:<4}" for cell in cells).rstrip()

        across = range(1, columns + 1)
        yield line("", *(post("N", column) for column in across))
        for row in range(1, rows + 1):
            spots = (marks.get(Spot(row, column), ".") for column in across)
            yield line(post("W", row), *spots, post("E", row))
        yield line("", *(post("S", column) for column in across))
