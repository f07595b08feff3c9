"""The order of a print job's pages: covers, sheets with their backs, the key, logs and lessons."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain, groupby
from typing import TYPE_CHECKING, NamedTuple

from msgspec.structs import replace

from rollwrite.bulls.rules.model import BullsSpec
from rollwrite.bulls.rules.solutions import SolvedField
from rollwrite.core.model import Spec
from rollwrite.games import GAMES
from rollwrite.language import Message
from rollwrite.page.imposition import Draw, copied, impose, leaf_paper, paired
from rollwrite.page.paper import Paper
from rollwrite.page.setup import PageSetup
from rollwrite.page.shapes import Page
from rollwrite.printing.options import Printing

if TYPE_CHECKING:
    from rollwrite.bulls.sheet.sheet import SheetDrawer


class Entry(NamedTuple):
    """One sheet or board of a job."""

    spec: Spec
    player: str = ""
    number: int = 0  # printed on it, unless it is 0
    answers: Sequence[SolvedField] = ()


class Booklet(NamedTuple):
    """The entries that go under one cover. With an owner, they are all that person's."""

    entries: Sequence[Entry]
    owner: str = ""
    has_cover: bool = False


_Part = tuple[PageSetup, Draw]


class Job:
    """Draws specs' pages. What sheets of one design share is worked out, and stored, once."""

    def __init__(
        self, designs: Sequence[Sequence[Spec]], file_format: str, printing: Printing, command: str
    ) -> None:
        """Each of `designs` is specs that differ only in their puzzles. `command` makes them."""
        self._printing, self._command = printing, command
        # A layout with room for the longest code suits all the sheets of its design.
        self._models = [max(alike, key=lambda s: len(s.origin.reference)) for alike in designs]
        self._design = {id(spec): index for index, alike in enumerate(designs) for spec in alike}
        self.setups = [printing.setup(model, file_format) for model in self._models]
        self._drawers: dict[tuple[int, Paper], SheetDrawer] = {}
        self._backs: dict[tuple[int, Paper], Page | None] = {}
        self._logs: dict[tuple[int, Paper], Page] = {}
        self._taught: set[int] = set()  # the designs whose lesson is on their backs
        self._page = 1

    def pages(self, booklets: Sequence[Booklet]) -> Iterator[Page]:
        """Lay everything out on paper. Under `duplex`, each page holds its own back."""
        copies = self._printing.copies
        for booklet in booklets:
            if booklet.has_cover and len(booklet.entries) > 1:  # each copy has its own cover
                yield from copied(self._bound(booklet, 1), copies, 1)
            else:
                yield from self._bound(booklet, copies)
        if self._printing.how_to_play:
            yield from self._lessons()

    def drawings(self, entries: Sequence[Entry]) -> Iterator[_Part]:
        """Give the sheets and what follows them, with neighbours on the same paper joined."""
        parts: list[_Part] = [(self._setup(one), partial(self._sheet, one)) for one in entries]
        if not self._printing.duplex:
            parts += self._keys(entries)
        if self._printing.log_page:
            parts += [(self._setup(one), partial(self._log_page, one)) for one in entries]
        for _, run in groupby(parts, lambda part: (part[0].paper, part[0].margin)):
            neighbours = list(run)
            yield neighbours[0][0], partial(_joined, neighbours)

    def _setup(self, entry: Entry) -> PageSetup:
        return self.setups[self._design[id(entry.spec)]]

    def _bound(self, booklet: Booklet, copies: int) -> Iterator[Page]:
        printing, entries = self._printing, booklet.entries
        if booklet.has_cover:
            from rollwrite.printing.cover import cover_pages

            rows = [(entry.spec, "" if booklet.owner else entry.player) for entry in entries]
            if len(rows) == 1:  # a pad of one sheet, whose copies fill at least a page
                rows *= copies if copies > 1 else printing.per_page
            cover = partial(cover_pages, rows, booklet.owner, printing.round or "")
            yield from impose(cover, self._setup(entries[0]), 1, 1)
        fill = not booklet.has_cover or len(entries) == 1  # a cover lists just the sheets it has
        for setup, draw in self.drawings(entries):
            yield from impose(draw, setup, copies, printing.per_page, fill)
        for setup, draw in self._keys(entries) if printing.duplex else ():
            # At full size, and the same way up as the sheets' leaves, so that it turns as they do.
            whole = replace(setup, paper=leaf_paper(setup, printing.per_page))
            yield from copied(paired(impose(draw, whole, 1, 1)), copies, 1)

    def _sheet(self, entry: Entry, setup: PageSetup) -> Iterator[Page]:
        spec, design = entry.spec, self._design[id(entry.spec)]
        model, key = self._models[design], (design, setup.paper)
        if isinstance(spec, BullsSpec) and isinstance(model, BullsSpec):
            from rollwrite.bulls.sheet.pages import drawer_for

            if key not in self._drawers:
                round = self._printing.round or ""
                self._drawers[key] = drawer_for(model, setup, bool(entry.number), round)
            label = setup.words("sheet", n=entry.number) if entry.number else ""
            first = self._page if entry.number else 1
            pages = list(self._drawers[key].pages(spec, entry.player, label, first))
            has_back = True
        else:
            pages = list(GAMES[spec.game].pages().pages(spec, setup))
            has_back = len(pages) == 1  # tiles are cut and taped together
        if len(self._models) > 1 and not pages[0].bookmark:
            pages[0] = replace(pages[0], bookmark=setup.words.name(spec.title))
        self._page += len(pages)
        back = self._back(design, setup) if self._printing.duplex and has_back else None
        return (replace(page, back=back) for page in pages)

    def _log_page(self, entry: Entry, setup: PageSetup) -> list[Page]:
        spec, key = entry.spec, (id(entry.spec), setup.paper)
        if key not in self._logs:
            self._logs[key] = GAMES[spec.game].pages().log_page(spec, setup)
        return [self._logs[key]]

    def _back(self, design: int, setup: PageSetup) -> Page | None:
        from rollwrite.printing.backs import lesson_back, rules_back

        model, key = self._models[design], (design, setup.paper)
        if key not in self._backs:
            lesson = lesson_back(model, setup) if self._printing.how_to_play else None
            if lesson:
                self._taught.add(design)
            elif self._printing.how_to_play:
                setup.warn(Message("build.lesson_apart"))
            self._backs[key] = lesson or rules_back(model, setup)
        return self._backs[key]

    def _keys(self, entries: Sequence[Entry]) -> list[_Part]:
        runs = groupby((entry for entry in entries if entry.answers), _look_of_key)
        alike = [list(run) for _, run in runs]
        return [(self._setup(run[0]), partial(self._key, run)) for run in alike]

    def _key(self, entries: Sequence[Entry], setup: PageSetup) -> Iterator[Page]:
        from rollwrite.bulls.sheet.answer_key import AnswerKey

        sheets, names, numbers, answers = zip(*entries, strict=True)
        key = AnswerKey(sheets, answers, names if any(names) else (), numbers, setup)
        for page in key.pages(self._page, self._command):
            self._page += 1
            yield page

    def _lessons(self) -> Iterator[Page]:
        """Draw each lesson that is on no back, once and at full size: for the table or the wall."""
        seen = []
        for design, (spec, setup) in enumerate(zip(self._models, self.setups, strict=True)):
            game = spec.title, spec.game, _rules(spec)
            if design not in self._taught and game not in seen:
                seen.append(game)
                yield from impose(partial(GAMES[spec.game].pages().how_to_play, spec), setup, 1, 1)


def _rules(spec: Spec) -> object:
    """Return what a lesson teaches, which is the same for all the puzzles of one game."""
    return spec.rules if isinstance(spec, BullsSpec) else GAMES[spec.game].rules_of(spec)


def _look_of_key(entry: Entry) -> object:
    """Return what is equal for sheets whose answers can share a page."""
    sheet = entry.spec
    assert isinstance(sheet, BullsSpec)
    return sheet.layout, sheet.rules, [(field.size, bool(field.rolls)) for field in sheet.fields]


def _joined(parts: Sequence[_Part], piece: PageSetup) -> Iterator[Page]:
    """Draw each part in its own look, on this piece of paper."""
    paper, margin, shares = piece.paper, piece.margin, piece.shares_paper
    return chain.from_iterable(
        draw(replace(own, paper=paper, margin=margin, shares_paper=shares)) for own, draw in parts
    )
