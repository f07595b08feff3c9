"""Raging Bulls as a `Game`."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from rollwrite.bulls.rules.model import GAME, BullsSpec
from rollwrite.bulls.spec import reading
from rollwrite.game import Designer, Game, Option, Pages
from rollwrite.language import Language, Message
from rollwrite.spec.source import Source

if TYPE_CHECKING:
    from rollwrite import result
    from rollwrite.log.vocabulary import Grammar
    from rollwrite.referee import Marking, Referee
    from rollwrite.simulation import Simulation


class RagingBulls(Game[BullsSpec]):
    name = GAME
    formats = ("pdf", "svg", "png")
    options = (Option("rolls", "seed", Message("bulls-options.rolls")),)

    def read(self, source: Source) -> BullsSpec:
        spec = reading.read(source)
        if not spec.origin.path:  # a template or a code has its own ranks
            return spec
        from rollwrite.bulls.variants.ranks import with_fitting_ranks

        return with_fitting_ranks(spec, source)

    def rules_of(self, spec: BullsSpec) -> dict[str, Any]:
        return reading.rules_of(spec)

    def with_options(self, spec: BullsSpec, given: Mapping[str, Any]) -> BullsSpec:
        from rollwrite.bulls.variants.random_fields import with_options

        return with_options(spec, **given)

    def grammar(self) -> "Grammar[BullsSpec]":
        from rollwrite.bulls.log import grammar

        return grammar

    def blank_log(self, spec: BullsSpec, language: Language) -> list[str]:
        from rollwrite.bulls.log.writing import blank

        return blank(spec, language)

    def referee(self, spec: BullsSpec, source: "result.Source", marking: "Marking") -> "Referee":
        from rollwrite.bulls.referee.referee import GameReferee

        return GameReferee(spec, source, marking.lenient)

    def pages(self) -> Pages[BullsSpec]:
        from rollwrite.bulls.sheet import pages

        return pages

    def designer(self) -> Designer[BullsSpec]:
        from rollwrite.bulls.screen import designer

        return designer

    def simulation(self, spec: BullsSpec, bot: str, cores: int) -> "Simulation[Any]":
        from rollwrite.bulls.variants.simulation import GameSimulation

        return GameSimulation(spec, bot, cores)
