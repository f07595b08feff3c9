"""Raging Bulls, as the rest of rollwrite sees it."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from rollwrite.engine.options import Option
from rollwrite.language import Message
from rollwrite.spec.source import Source

if TYPE_CHECKING:
    from rollwrite.engine.design import Designer
    from rollwrite.engine.interview import Dialog, Interview
    from rollwrite.engine.notation import Notation
    from rollwrite.engine.pages import Pages
    from rollwrite.engine.pictures import PictureReader
    from rollwrite.engine.progress import Progress
    from rollwrite.engine.referee import Marking, Referee
    from rollwrite.engine.report import Report
    from rollwrite.engine.review import Review
    from rollwrite.engine.simulation.running import Simulation
    from rollwrite.engine.solo import Solo
    from rollwrite.engine.state import State
    from rollwrite.engine.tapping import Fields
    from rollwrite.engine.variants import Generator, SolvedSheet, Solver
    from rollwrite.games.bulls.rules.model import BullsSpec
    from rollwrite.games.bulls.rules.moves import Move
    from rollwrite.page.setup import PageSetup
    from rollwrite.page.shapes import Page


class RagingBulls:
    name = "raging-bulls"
    formats = ("pdf", "svg", "png")
    options = (Option("rolls", "seed", Message("bulls-options.rolls")),)

    def read(self, source: Source) -> "BullsSpec":
        from rollwrite.games.bulls.notation.spec import read

        spec = read(source)
        if not spec.origin.path:  # a template or a code has its own ranks
            return spec
        from rollwrite.games.bulls.variants.fitting import with_fitting_ranks

        return with_fitting_ranks(spec, source)

    def rules_of(self, spec: "BullsSpec") -> dict[str, Any]:
        from rollwrite.games.bulls.notation.spec import rules_of

        return rules_of(spec)

    def shorten(self, spec: "BullsSpec", data: dict[str, Any]) -> None:
        from rollwrite.games.bulls.notation.spec import shorten

        shorten(spec, data)

    def decode(self, text: str) -> tuple[str, dict[str, Any]] | None:
        from rollwrite.games.bulls.notation.label import decode

        return decode(text)

    def with_options(self, spec: "BullsSpec", given: Mapping[str, Any]) -> "BullsSpec":
        from rollwrite.games.bulls.variants.options import with_options

        return with_options(spec, **given)

    def start(self, spec: "BullsSpec") -> "State[Move]":
        from rollwrite.games.bulls.rules.state import BullsState

        return BullsState(spec)

    def notation(self) -> "Notation[BullsSpec]":
        from rollwrite.games.bulls.notation import log

        return log

    def referee(self, spec: "BullsSpec", file: str, line: int, marking: "Marking") -> "Referee":
        from rollwrite.games.bulls.checking.referee import GameReferee

        return GameReferee(spec, file, line, marking.lenient)

    def interview(
        self, spec: "BullsSpec", dialog: "Dialog", player: str | None, marking: "Marking"
    ) -> "Interview":
        from rollwrite.games.bulls.checking.interview import SheetInterview

        return SheetInterview(spec, dialog, player, marking.lenient)

    def pages(self) -> "Pages[BullsSpec]":
        from rollwrite.games.bulls.sheet import pages

        return pages

    def picture_reader(self) -> "PictureReader[BullsSpec]":
        from rollwrite.games.bulls.photo import reader

        return reader

    def fields(self) -> "Fields[BullsSpec]":
        from rollwrite.games.bulls.screen import fields

        return fields

    def solo(self, spec: "BullsSpec") -> "Solo":
        from rollwrite.games.bulls.screen.solo import BullsSolo

        return BullsSolo(spec)

    def designer(self) -> "Designer[BullsSpec]":
        from rollwrite.games.bulls.screen import designer

        return designer

    def simulation(self, spec: "BullsSpec", bot: str, cores: int) -> "Simulation[Any]":
        from rollwrite.games.bulls.variants.simulation import GameSimulation

        return GameSimulation(spec, bot, cores)

    def generator(self) -> "Generator[BullsSpec]":
        from rollwrite.games.bulls.variants import generate

        return generate

    def solver(self) -> "Solver[BullsSpec]":
        from rollwrite.games.bulls.review import answers

        return answers

    def solved_pages(
        self, spec: "BullsSpec", solved: "SolvedSheet", setup: "PageSetup"
    ) -> Iterable["Page"]:
        from rollwrite.games.bulls.review.pictures import solved_pages

        return solved_pages(spec, solved, setup)

    def review(self, report: "Report", progress: "Progress") -> "Review":
        from rollwrite.games.bulls.review.game_review import review

        return review(report, progress)

    def review_pages(
        self, report: "Report", review: "Review", setup: "PageSetup"
    ) -> Iterable["Page"]:
        from rollwrite.games.bulls.review.pictures import review_pages

        return review_pages(report, review, setup)
