"""`rollwrite build`."""

from typing import Any

import click
from msgspec.structs import replace

from rollwrite.cli import console, options
from rollwrite.cli.command import Command, Misuse
from rollwrite.core.files import write_text
from rollwrite.games import GAMES
from rollwrite.language import Message
from rollwrite.page.output import format_of, writable_format
from rollwrite.page.page_map import PageMap
from rollwrite.printing.build import build, build_map, each_with_options, map_json
from rollwrite.printing.options import ROUND, round_name

_GAMES_OPTIONS = [option for game in GAMES.values() for option in game.options]


@click.command("build", cls=Command)
@click.argument("references", metavar="SPEC...", nargs=-1, required=True)
@click.option("-o", "--output", metavar="FILE")
@options.printing
@options.flags(_GAMES_OPTIONS)
@options.flags([ROUND])
@click.option("--names", "names_file", metavar="FILE")
@click.option("--name-column", metavar="COLUMN")
@click.option("--encoding", metavar="NAME")
@click.option("--map", "map_file", metavar="FILE")
def command(
    references: tuple[str, ...],
    output: str | None,
    map_file: str | None,
    names_file: str | None,
    name_column: str | None,
    encoding: str | None,
    **flags: Any,
) -> None:
    own = {o.name: flags.pop(o.name) for o in _GAMES_OPTIONS}
    spec, *more = specs = each_with_options([*map(options.load, references)], own)
    if more and map_file is not None:
        raise Misuse(Message("build.one_map"))
    is_default = not output
    output = output or f"{spec.origin.name}{'-booklet' if more else ''}.pdf"
    console.will_write(output)
    kind = format_of(output, GAMES[spec.game].formats)
    printing = replace(options.take_printing(flags), round=round_name(flags["round"]))
    options.note_unused_dpi(printing, kind)
    if map_file is not None:
        writable_format(map_file, ("json",))
    names = options.class_list(names_file, name_column, encoding)
    places = build_map(spec, kind, printing, names) if map_file else {}
    console.deliver(build(specs, kind, printing, names), output, is_default=is_default)
    if map_file:
        write_map(places, map_file)


def write_map(places: PageMap, path: str, beside_data: bool = False) -> None:
    write_text(path, map_json(places))
    console.wrote(path, beside_data)
