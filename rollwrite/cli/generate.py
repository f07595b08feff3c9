"""`rollwrite generate`."""

import json
import re
from functools import partial
from typing import Any

import click
from msgspec.structs import replace

from rollwrite.bulls.review.answers import answer_keys
from rollwrite.bulls.variants.generate import generate
from rollwrite.bulls.variants.request import DIFFICULTIES, RISING, SYMMETRIES, Request
from rollwrite.cli import console, options
from rollwrite.cli.build import write_map
from rollwrite.cli.command import Command, Misuse, OneOf, Whole
from rollwrite.core.chance import seed_or_fresh
from rollwrite.core.errors import RollwriteError
from rollwrite.core.files import check_writable, is_file, refuse_to_overwrite, write_text
from rollwrite.games import STANDARD, bulls_spec
from rollwrite.language import Message, Quoted, suggestion
from rollwrite.language.spelling import nearest
from rollwrite.page.output import PICTURES, format_of, writable_format
from rollwrite.printing import generate as job
from rollwrite.printing.build import booklet_map, print_booklet
from rollwrite.printing.options import ROUND, Printing, round_name


def _numbers(
    pattern: str, example: str, _: object, option: click.Parameter, text: str | None
) -> tuple[int, ...] | None:
    if text is None:
        return None
    if not re.fullmatch(pattern.replace("N", " *[0-9]{1,6} *"), text.lower()):
        cause = Message("generate.write_it_like", value=Quoted(text), example=example)
        raise Misuse(Message("command.at", option=option.opts[-1], cause=cause))
    return tuple(map(int, re.findall("[0-9]+", text)))


@click.command("generate", cls=Command)
@click.argument("reference", metavar="[SPEC]", required=False)
@click.option("-o", "--output", metavar="FILE")
@click.option("--seed", metavar="SEED")
@click.option("--count", type=Whole(), metavar="N")
@click.option("--bulls", metavar="3,4,5,6", callback=partial(_numbers, "N(?:[,; ]N)*", "3,4,5,6"))
@click.option("--die", type=Whole(), metavar="N")
@click.option("--size", metavar="4x6", callback=partial(_numbers, "N[x×,]N", "4x6"))
@click.option("--ponds", type=Whole(), metavar="N")
@click.option("--missing-posts", type=Whole(), metavar="N")
@click.option("--difficulty", type=OneOf((*DIFFICULTIES, RISING)))
@click.option(
    "--symmetry",
    metavar=f"[{'|'.join(SYMMETRIES)}]",
    is_flag=False,
    flag_value="any",
    default="none",
)
@click.option("--rolls", metavar="SEED")
@click.option("--answers", is_flag=True)
@options.flags([ROUND])
@click.option("--names", "names_file", metavar="FILE")
@click.option("--name-column", metavar="COLUMN")
@click.option("--encoding", metavar="NAME")
@click.option("--map", "map_file", metavar="FILE")
@click.option("--json", "as_json", is_flag=True)
@options.force
@options.cores
@options.printing
def command(
    reference: str | None,
    output: str | None,
    answers: bool,
    map_file: str | None,
    as_json: bool,
    force: bool,
    cores: int,
    **flags: Any,
) -> None:
    reference, flags["symmetry"] = _spec_and_symmetry(reference, flags["symmetry"])
    spec, language = bulls_spec(options.load(reference), "generate"), console.language()
    names = options.class_list(
        flags.pop("names_file"), flags.pop("name_column"), flags.pop("encoding")
    )
    per_page = (flags["per_page"] or 1) if output or not as_json else 1
    flags["count"], names = job.count_and_names(
        flags["count"], names, per_page, flags["difficulty"]
    )
    flags["seed"] = seed_or_fresh(flags["seed"])
    request = Request(**{key: flags.pop(key) for key in Request.__struct_fields__})
    printing = replace(options.take_printing(flags), round=round_name(flags["round"]))
    if is_default := not (output or as_json):
        output = f"{job.default_name(spec, request.seed)}.pdf"
    kind = format_of(output, (*PICTURES, "toml")) if output else ""
    console.will_write(output)
    if names and kind == "toml":
        raise RollwriteError(Message("generate.spec_holds_no_names"), output)
    if map_file is not None:
        if kind not in PICTURES:
            raise Misuse(Message("generate.map_needs_page"))
        writable_format(map_file, ("json",))
    if output:
        job.refuse_early(spec, request.count, kind, printing, answers)
        check_writable(output)
        options.note_unused_dpi(printing, kind)
        if kind == "toml" and not force:
            refuse_to_overwrite(output)
    elif replace(printing, lang=None, usual_lang="en") != Printing():
        console.note(Message("generate.nothing_printed"))
    with console.progress_bar() as progress:
        run = generate(spec, request, cores, progress)
        keys = answer_keys(run.sheets, cores, progress) if answers else []
    for note in run.notes:
        console.note(note)
    (console.tell if as_json else console.say)(job.summary(run))
    if output and kind == "toml":
        write_text(output, job.as_spec(run, keys, output, printing, language))
        console.wrote(output, as_json)
        if answers:
            console.note(Message("generate.answers_in_spec", file=output))
    elif output:
        again = job.command_for(spec, request)
        booklet = print_booklet(run.sheets, keys, kind, printing, names, again)
        console.deliver(booklet, output, as_json, is_default)
        if map_file:
            write_map(booklet_map(run.sheets, keys, kind, printing), map_file, as_json)
    if as_json:
        for sheet in job.as_json(run, keys, language, names):
            console.say(json.dumps(sheet))
    elif len(run.sheets) == 1:
        console.say(Message("generate.code", code=run.sheets[0].origin.reference))


def _spec_and_symmetry(reference: str | None, word: str) -> tuple[str, str]:
    """`--symmetry` may stand alone, so the word after it may be the spec."""
    if word.lower() in SYMMETRIES:
        return STANDARD if reference is None else reference, word.lower()
    if reference is None and (is_file(word) or not nearest(word, SYMMETRIES, 0.7)):
        return word, "any"
    cause = Message("command.not_a_choice", value=Quoted(word), hint=suggestion(word, SYMMETRIES))
    raise Misuse(Message("command.at", option="--symmetry", cause=cause))
