"""What the reader of pictures gives for one page. Importing this does not load numpy."""

from typing import NamedTuple

from rollwrite.bulls.rules.model import BullsSpec
from rollwrite.language import Text
from rollwrite.result import Doubt, FieldMarks, PageImage


class CloseCall(NamedTuple):
    """A mark that can be read in two ways. The game that each makes is weighed too."""

    odds: float  # the log odds of the other reading, by the picture alone
    doubt: Doubt
    reverse: Doubt  # the doubt that stands if the other reading is taken


Doubts = list[Doubt | CloseCall]


class PageMarks(NamedTuple):
    """What is drawn on one page of a sheet. Most sheets have only one."""

    spec: BullsSpec
    player: str | None
    round: str | None
    page: int  # from 0
    pages: int
    fields: dict[int, FieldMarks]  # by their place in the spec, with their printed bulls
    hammers_left: int
    game_over: bool
    doubts: Doubts
    notes: list[Text]
    image: PageImage | None
