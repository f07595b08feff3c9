"""Letting bots play a spec, and showing the results as text, JSON or a histogram."""

from collections.abc import Callable
from typing import Any, NamedTuple

from rollwrite.bulls.variants.simulation import GameSimulation
from rollwrite.core.colours import tint
from rollwrite.core.errors import RollwriteError
from rollwrite.core.model import Spec
from rollwrite.core.progress import Progress, silent, tracked
from rollwrite.games import GAMES
from rollwrite.language import Language, Listed, Message, Named, Text
from rollwrite.page.output import Document
from rollwrite.page.setup import PageSetup
from rollwrite.page.shapes import Box, Page, Shape, Style, line, rectangle
from rollwrite.page.text import CENTRE, RIGHT
from rollwrite.printing.build import print_all
from rollwrite.printing.options import Printing
from rollwrite.simulation import BOTS, Simulation, Tally

_PAGE = Box(0, 0, 200, 125)
MOST_GAMES = 10**9


class Findings(NamedTuple):
    """The results of a simulation, and how it was run."""

    spec: Spec
    games: int
    seed: str
    bot: str
    simulation: Simulation[Any]
    ranks: list[tuple[int, str]]  # the balanced table, for a game that has ranks

    @property
    def caption(self) -> Text:
        bot = Message(f"simulate.{self.bot}")
        return Message("simulate.caption", n=self.games, bot=bot, seed=self.seed)

    @property
    def result(self) -> Text:
        simulation = self.simulation
        return Message(
            "simulate.result", measure=simulation.measure, tally=simulation.tally.describe()
        )

    def as_json(self) -> dict[str, Any]:
        facts = {"game": self.spec.game, "games": self.games, "seed": self.seed, "bot": self.bot}
        return facts | self.simulation.as_json()

    def lines(self, language: Language) -> list[str]:
        return [
            language("simulate.heading", title=Named(self.spec.title), caption=self.caption),
            "",
            language.show(self.result),
            *self.simulation.tally.histogram_lines(language),
            "",
            *self.simulation.lines(language),
        ]


def simulate(
    spec: Spec,
    games: int,
    seed: str,
    bot: str = "greedy",
    cores: int = 1,
    progress: Progress = silent,
    take_log: Callable[[int, list[str]], None] | None = None,
) -> Findings:
    """Let bots play. `take_log` gets each game's number, from 1, and its lines below `game:`."""
    if not 1 <= games <= MOST_GAMES:
        raise RollwriteError(Message("simulate.games_range", most=MOST_GAMES))
    if bot not in BOTS:
        raise RollwriteError(Message("simulate.no_such_bot", bots=Listed(BOTS, "or")))
    simulation = GAMES[spec.game].simulation(spec, bot, cores)
    logs = simulation.run(seed, games, cores, take_log is not None)
    for number, log in enumerate(tracked(logs, games, Message("simulate.playing"), progress), 1):
        if take_log:
            take_log(number, log)
    ranks = simulation.balanced_ranks(progress) if isinstance(simulation, GameSimulation) else []
    return Findings(spec, games, seed, bot, simulation, ranks)


def draw(findings: Findings, file_format: str, printing: Printing) -> Document:
    """Print the histogram."""
    spec, simulation = findings.spec, findings.simulation
    caption = Message("simulate.plot_caption", caption=findings.caption, result=findings.result)

    def pages(setup: PageSetup) -> list[Page]:
        return [_histogram(simulation.tally, setup, Named(spec.title), caption, simulation.measure)]

    return print_all([(spec, pages)], file_format, printing)


def _histogram(tally: Tally, setup: PageSetup, title: Text, caption: Text, measure: Text) -> Page:
    """Draw a histogram on a page."""
    setter, bins, show = setup.setter, tally.bins(30), setup.words.language.show
    head, rest = _PAGE.inset(8).split_top(11)
    under, rest = rest.split_top(9, 3)
    axis, rest = rest.split_bottom(5)
    chart = rest.split_bottom(5.5)[1].split_left(11)[1]
    shapes: list[Shape] = [
        *setter.fit(show(title), head, setup.type(22, "title", setup.accent)),
        *setter.fit(show(caption), under, setup.type(9)),
        *setter.fit(show(measure), axis, setup.type(9, "bold"), CENTRE),
    ]
    tallest = max(b.games for b in bins) * 100 / tally.size
    tick = next(tick for tick in (1, 2, 5, 10, 25) if tallest <= tick * 6)
    top = -(-tallest // tick) * tick
    for percent in range(0, int(top) + 1, tick):
        y = chart.bottom - chart.height * percent / top
        shapes.append(line([(chart.x, y), (chart.right, y)], Style(None, tint(setup.ink, 0.2))))
        shapes.append(setter.label(f"{percent}%", chart.x - 1.5, y, setup.type(8), RIGHT))
    cells = chart.cells(len(bins))
    every = 1 + int((setter.width(str(bins[-1].low), setup.type(8)) + 2) // cells[0].width)
    for index, (group, cell) in enumerate(zip(bins, cells, strict=True)):
        bar = cell.split_bottom(chart.height * group.games * 100 / tally.size / top)[0]
        shapes.append(rectangle(bar.inset(0.3, 0), Style(tint(setup.accent, 0.8))))
        if index % every == 0:
            x = cell.x if group.high > group.low else cell.centre[0]
            shapes.append(setter.label(str(group.low), x, chart.bottom + 3, setup.type(8)))
    return Page(_PAGE.width, _PAGE.height, shapes)
