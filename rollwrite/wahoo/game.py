"""Wahoo, as the rest of rollwrite sees it."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from rollwrite.engine.options import Option
from rollwrite.language import Message
from rollwrite.spec.source import Source
from rollwrite.spec.templates import read_template

if TYPE_CHECKING:
    from rollwrite.core.fault import State
    from rollwrite.engine.match import Match
    from rollwrite.engine.notation import Notation
    from rollwrite.engine.simulation.running import Simulation
    from rollwrite.page.page_map import Pages
    from rollwrite.referee import Marking, Referee
    from rollwrite.spec.settings import Designer
    from rollwrite.wahoo.rules.model import WahooSpec
    from rollwrite.wahoo.rules.moves import Move


class Wahoo:
    name = "wahoo"
    formats = ("pdf", "svg", "png", "dxf")
    options = (
        Option("board", "length", Message("wahoo-options.board")),
        Option("marble", "length", Message("wahoo-options.marble")),
        Option("pitch", "length", Message("wahoo-options.pitch")),
        Option("hole", "length", Message("wahoo-options.hole")),
        Option("drill", "flag", Message("wahoo-options.drill")),
        Option("coins", "flag", Message("wahoo-options.coins")),
    )

    def read(self, source: Source) -> "WahooSpec":
        from rollwrite.wahoo.spec import read

        spec = read(source)
        # The standard layout suits any board, so `check` need not load what draws one.
        if source.data["layout"] != read_template(self.name).data["layout"]:
            from rollwrite.wahoo.board.sizes import check_layout

            check_layout(source, spec)
        return spec

    def rules_of(self, spec: "WahooSpec") -> dict[str, Any]:
        from rollwrite.wahoo.spec import rules_of

        return rules_of(spec)

    def start(self, spec: "WahooSpec") -> "State[Move]":
        from rollwrite.wahoo.rules.state import GameState

        return GameState(spec, range(len(spec.board.seats)))

    def match(self, spec: "WahooSpec", players: Sequence[str]) -> "Match":
        from rollwrite.wahoo.referee.match import WahooMatch

        return WahooMatch.begin(spec, players)

    def with_options(self, spec: "WahooSpec", given: Mapping[str, Any]) -> "WahooSpec":
        from rollwrite.wahoo.board.sizes import with_options

        return with_options(spec, **given)

    def notation(self) -> "Notation[WahooSpec]":
        from rollwrite.wahoo.log import log

        return log

    def referee(self, spec: "WahooSpec", file: str, line: int, marking: "Marking") -> "Referee":
        from rollwrite.wahoo.referee.referee import GameReferee

        return GameReferee(spec, file, line, marking.keep_going)

    def pages(self) -> "Pages[WahooSpec]":
        from rollwrite.wahoo.board import pages

        return pages

    def designer(self) -> "Designer[WahooSpec]":
        from rollwrite.wahoo.board import designer

        return designer

    def simulation(self, spec: "WahooSpec", bot: str, cores: int) -> "Simulation[Any]":
        from rollwrite.wahoo.bots.simulation import GameSimulation

        return GameSimulation(spec, bot, cores)
