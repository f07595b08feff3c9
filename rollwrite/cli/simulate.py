"""`rollwrite simulate`."""

import json
import os
from collections.abc import Iterable

import click

from rollwrite.cli import console, options
from rollwrite.core.chance import fresh_seed
from rollwrite.core.errors import RollwriteError
from rollwrite.core.files import check_writable, failure, refuse_to_overwrite, write_text
from rollwrite.core.model import Spec
from rollwrite.core.phrases import counted, printable
from rollwrite.games import GAMES
from rollwrite.jobs import variants
from rollwrite.jobs.new import log_text
from rollwrite.page.output import format_of


@click.command("simulate", short_help="Let bots play a spec, to see how it behaves.")
@click.argument("reference", metavar="SPEC")
@click.option(
    "--games", type=click.IntRange(1, 10**9), default=1000, metavar="N", help="[default: 1000]"
)
@click.option("--seed", metavar="S", help="Any word or number. The same seed gives the same games.")
@click.option(
    "--bot",
    type=click.Choice(["greedy", "strong"], False),
    default="greedy",
    help="[default: greedy]",
)
@click.option("--json", "as_json", is_flag=True, help="The findings as one JSON object.")
@click.option("--plot", metavar="FILE", help="Draw the histogram to a .pdf, .svg or .png.")
@click.option("--logs", metavar="DIR", help="Write each game as a log into this folder.")
@click.option("--write-ranks", is_flag=True, help="Put the balanced rank table into the SPEC file.")
@options.force
@options.cores
def command(
    reference: str,
    games: int,
    seed: str | None,
    bot: str,
    as_json: bool,
    plot: str | None,
    logs: str | None,
    write_ranks: bool,
    force: bool,
    cores: int,
) -> None:
    """Let bots play a spec, to see how it behaves. Intervals are 95% confidence intervals.

    \b
    Examples:
      rollwrite simulate raging-bulls --bot strong --plot scores.png
      rollwrite simulate my-variant.toml --write-ranks
    """
    spec, seed = options.load(reference), (seed or fresh_seed()).strip()
    own_file = _own_file(spec) if write_ranks else None
    if plot:
        format_of(plot)
        check_writable(plot)
    study = GAMES[spec.game].study(spec, bot, cores)
    played = console.progress(study.run(seed, games, cores, bool(logs)), games, "Playing")
    if logs:
        _write_logs(played, spec, logs, games, force)
        console.wrote(f"{counted(games, 'log')} to {logs}", as_json)
    for _ in played:
        pass
    caption = f"{counted(games, 'simulated game')}, {bot} bot, seed {seed}"
    spread = f"{study.measure}: {study.tally.describe()}"
    if as_json:
        facts = {"game": spec.game, "games": games, "seed": seed, "bot": bot}
        console.say(json.dumps(facts | study.as_json()))
    else:
        for line in (
            f"{spec.title}: {caption}",
            "",
            spread,
            *study.tally.histogram_lines(),
            "",
            *study.lines(),
        ):
            console.say(printable(line))
    if plot:
        from rollwrite.jobs.plot import print_plot

        console.announce(print_plot(study, spec, f"{caption}. {spread}.", plot), as_json)
    if own_file:
        thresholds = [rank["from"] for rank in study.as_json()["ranks"]]
        variants.write_ranks(own_file, variants.as_sheet(spec, "--write-ranks"), thresholds)
        console.wrote(f"the ranks into {own_file}", as_json)


def _own_file(spec: Spec) -> str:
    variants.as_sheet(spec, "--write-ranks")
    if not spec.origin.path:
        raise RollwriteError(
            "--write-ranks changes a spec file of your own. Make one with "
            f'"rollwrite new {spec.origin.reference}".'
        )
    check_writable(spec.origin.path)
    return spec.origin.path


def _write_logs(
    played: Iterable[list[str]], spec: Spec, folder: str, games: int, force: bool
) -> None:
    def path(number: int) -> str:
        return os.path.join(folder, f"game-{number:0{len(str(games))}}.log")

    try:
        os.makedirs(folder, exist_ok=True)
        there = os.listdir(folder)
    except FileExistsError:
        raise RollwriteError("This is a file. Give --logs a folder.", folder) from None
    except OSError as error:
        raise failure("write", path(1), error) from None
    for name in sorted(there) if not force else ():
        if name.startswith("game-") and name.endswith(".log"):
            refuse_to_overwrite(os.path.join(folder, name))
    for number, lines in enumerate(played, 1):
        write_text(path(number), log_text(spec, path(number), lines))
