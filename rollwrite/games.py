"""The one table of games. Each is a package with the same verbs, loaded only when used."""

from collections.abc import Iterable
from importlib import import_module
from typing import TYPE_CHECKING, Any, NamedTuple, cast

from rollwrite.core.model import Spec
from rollwrite.core.phrases import listed, quoted, suggestion
from rollwrite.spec.source import Source, read_source

if TYPE_CHECKING:
    from rollwrite.log.lines import Line
    from rollwrite.log.referee import Referee
    from rollwrite.log.report import Report
    from rollwrite.page.press import Press
    from rollwrite.page.shapes import Page
    from rollwrite.simulation.study import Study


class Game(NamedTuple):
    name: str  # also the name of its standard template
    package: str
    formats: tuple[str, ...]
    options: tuple[str, ...]  # the flags of `build` that are this game's own
    has_codes: bool = False

    def read(self, source: Source) -> Spec:
        return cast(Spec, self.module("spec").read(source))

    def is_play(self, line: "Line", spec: Spec) -> bool:
        return cast(bool, self.module("log").is_play(line, spec))

    def blank_log(self, spec: Spec) -> list[str]:
        return cast(list[str], self.module("log").blank(spec))

    def referee(self, spec: Spec, file: str, line: int, keep_going: bool) -> "Referee":
        return cast("Referee", self.module("referee").GameReferee(spec, file, line, keep_going))

    def with_options(self, spec: Spec, options: dict[str, Any]) -> Spec:
        return cast(Spec, self.module("options").with_options(spec, **options))

    def pages(self, spec: Spec, press: "Press", report: "Report | None" = None) -> "Iterable[Page]":
        """The blank sheet or board, or with a report the game as it was played."""
        return cast("Iterable[Page]", self.module("sheet").pages(spec, press, report))

    def log_page(self, spec: Spec, press: "Press") -> "Page":
        return cast("Page", self.module("sheet").log_page(spec, press))

    def study(self, spec: Spec, bot: str, cores: int) -> "Study[Any]":
        return cast("Study[Any]", self.module("study").GameStudy(spec, bot, cores))

    def module(self, name: str) -> Any:
        return import_module(f"{self.package}.{name}")


GAMES = {
    game.name: game
    for game in (
        Game("raging-bulls", "rollwrite.bulls", ("pdf", "svg", "png"), ("rolls",), has_codes=True),
        Game(
            "wahoo",
            "rollwrite.wahoo",
            ("pdf", "svg", "png", "dxf"),
            ("marble", "pitch", "hole", "drill", "coins"),
        ),
    )
}


def load_spec(reference: str, folder: str = "") -> Spec:
    """A template's name, a path from this folder, or a sheet's code."""
    source = read_source(reference, folder, _decode)
    game = source.data.get("game")
    if game is None:
        choices = listed((f'extends = "{name}"' for name in GAMES), "or")
        raise source.error(
            (), f"This spec does not say which game it is for. Make its first line {choices}."
        )
    if not isinstance(game, str) or game not in GAMES:
        name = game if isinstance(game, str) else ""
        raise source.error(("game",), f"{quoted(name)} is not a game. {suggestion(name, GAMES)}")
    if game != source.files[-1].data.get("game", game):
        raise source.error(
            ("game",), "This differs from the game that the spec extends. Remove it."
        )
    return GAMES[game].read(source)


def _decode(text: str) -> tuple[str, dict[str, Any]] | None:
    for game in GAMES.values():
        if game.has_codes and (decoded := game.module("code").decode(text)):
            return cast(tuple[str, dict[str, Any]], decoded)
    return None
