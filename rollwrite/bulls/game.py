"""Raging Bulls, as the rest of rollwrite sees it."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from rollwrite.engine.options import Option
from rollwrite.language import Message
from rollwrite.spec.source import Source

if TYPE_CHECKING:
    from rollwrite.bulls.rules.model import BullsSpec
    from rollwrite.bulls.rules.moves import Move
    from rollwrite.core.fault import State
    from rollwrite.core.progress import Progress
    from rollwrite.engine.interview import Dialog, Interview
    from rollwrite.engine.notation import Notation
    from rollwrite.engine.pictures import PictureReader
    from rollwrite.engine.report import Report
    from rollwrite.engine.review import Review
    from rollwrite.engine.simulation.running import Simulation
    from rollwrite.engine.solo import Solo
    from rollwrite.engine.tapping import Fields
    from rollwrite.engine.variants import Generator, SolvedSheet, Solver
    from rollwrite.page.page_map import Pages
    from rollwrite.page.setup import PageSetup
    from rollwrite.page.shapes import Page
    from rollwrite.referee import Marking, Referee
    from rollwrite.spec.settings import Designer


class RagingBulls:
    name = "raging-bulls"
    formats = ("pdf", "svg", "png")
    options = (Option("rolls", "seed", Message("bulls-options.rolls")),)

    def read(self, source: Source) -> "BullsSpec":
        from rollwrite.bulls.spec.reading import read

        spec = read(source)
        if not spec.origin.path:  # a template or a code has its own ranks
            return spec
        from rollwrite.bulls.variants.fitting import with_fitting_ranks

        return with_fitting_ranks(spec, source)

    def rules_of(self, spec: "BullsSpec") -> dict[str, Any]:
        from rollwrite.bulls.spec.reading import rules_of

        return rules_of(spec)

    def shorten(self, spec: "BullsSpec", data: dict[str, Any]) -> None:
        from rollwrite.bulls.spec.reading import shorten

        shorten(spec, data)

    def decode(self, text: str) -> tuple[str, dict[str, Any]] | None:
        from rollwrite.bulls.spec.label import decode

        return decode(text)

    def with_options(self, spec: "BullsSpec", given: Mapping[str, Any]) -> "BullsSpec":
        from rollwrite.bulls.variants.options import with_options

        return with_options(spec, **given)

    def start(self, spec: "BullsSpec") -> "State[Move]":
        from rollwrite.bulls.rules.state import BullsState

        return BullsState(spec)

    def notation(self) -> "Notation[BullsSpec]":
        from rollwrite.bulls.log import log

        return log

    def referee(self, spec: "BullsSpec", file: str, line: int, marking: "Marking") -> "Referee":
        from rollwrite.bulls.referee.referee import GameReferee

        return GameReferee(spec, file, line, marking.lenient)

    def interview(
        self, spec: "BullsSpec", dialog: "Dialog", player: str | None, marking: "Marking"
    ) -> "Interview":
        from rollwrite.bulls.referee.interview import SheetInterview

        return SheetInterview(spec, dialog, player, marking.lenient)

    def pages(self) -> "Pages[BullsSpec]":
        from rollwrite.bulls.sheet import pages

        return pages

    def picture_reader(self) -> "PictureReader[BullsSpec]":
        from rollwrite.bulls.photo import reader

        return reader

    def fields(self) -> "Fields[BullsSpec]":
        from rollwrite.bulls.screen import fields

        return fields

    def solo(self, spec: "BullsSpec") -> "Solo":
        from rollwrite.bulls.screen.solo import BullsSolo

        return BullsSolo(spec)

    def designer(self) -> "Designer[BullsSpec]":
        from rollwrite.bulls.screen import designer

        return designer

    def simulation(self, spec: "BullsSpec", bot: str, cores: int) -> "Simulation[Any]":
        from rollwrite.bulls.variants.simulation import GameSimulation

        return GameSimulation(spec, bot, cores)

    def generator(self) -> "Generator[BullsSpec]":
        from rollwrite.bulls.variants import generate

        return generate

    def solver(self) -> "Solver[BullsSpec]":
        from rollwrite.bulls.review import answers

        return answers

    def solved_pages(
        self, spec: "BullsSpec", solved: "SolvedSheet", setup: "PageSetup"
    ) -> Iterable["Page"]:
        from rollwrite.bulls.review.pictures import solved_pages

        return solved_pages(spec, solved, setup)

    def review(self, report: "Report", progress: "Progress") -> "Review":
        from rollwrite.bulls.review.game_review import review

        return review(report, progress)

    def review_pages(
        self, report: "Report", review: "Review", setup: "PageSetup"
    ) -> Iterable["Page"]:
        from rollwrite.bulls.review.pictures import review_pages

        return review_pages(report, review, setup)
