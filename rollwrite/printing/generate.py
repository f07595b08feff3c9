"""Output for generated sheets, other than the booklet: a summary, JSON or a spec."""

import hashlib
import os
import re
import shlex
from collections.abc import Iterator, Sequence
from typing import Any

from msgspec.structs import asdict, replace

from rollwrite.bulls.variants.generate import Run, describe
from rollwrite.bulls.variants.request import MOST_SHEETS, RISING, Request
from rollwrite.core.errors import RollwriteError
from rollwrite.core.model import Spec
from rollwrite.language import ENGLISH, Language, Message, Quoted, Text
from rollwrite.page.output import refuse_too_many
from rollwrite.printing.build import Answers
from rollwrite.printing.options import LAYOUT_FLAGS, Printing


def count_and_names(
    count: int | None, names: Sequence[str], per_page: int = 1, difficulty: str | None = None
) -> tuple[int, list[str]]:
    """Return the number of sheets and a name for each. Spare sheets get blank names.

    With neither a count nor names, there are enough different sheets to fill a page.
    """
    if difficulty == RISING and len(names) > 1:
        raise RollwriteError(Message("generate.rising_is_unfair"))
    count = len(names) or per_page if count is None else count
    if names and count < len(names):
        raise RollwriteError(Message("generate.too_few_for_names", count=count, names=len(names)))
    return count, [*names, *[""] * (min(count, MOST_SHEETS) - len(names))] if names else []


def summary(run: Run) -> Text:
    difficulty = Message(f"generate.{run.difficulty}")
    return Message("generate.summary", seed=run.seed, n=len(run.sheets), difficulty=difficulty)


def command_for(spec: Spec, request: Request) -> str:
    """Return the command that makes these sheets again, which their answer key prints."""
    origin, usual = spec.origin, Request("")
    words = [os.path.basename(origin.path) if origin.path else origin.reference]
    for name, value in asdict(request).items():
        if name == "seed" or value != getattr(usual, name):
            parts = value if isinstance(value, tuple | list) else [value]
            words += [f"--{name.replace('_', '-')}", ",x"[name == "size"].join(map(str, parts))]
    return f"rollwrite generate {' '.join(map(_shell_quoted, words))} --answers"


def _shell_quoted(word: str) -> str:
    """Quote a word for a shell, in double quotes if possible, since Windows knows no others."""
    if re.fullmatch(r"[\w.,-]+", word):
        return word
    return shlex.quote(word) if re.search(r'["$`!\\]', word) else f'"{word}"'


def default_name(spec: Spec, seed: str) -> str:
    """Make a file's stem from the seed, with a checksum if a non-ASCII seed had to be changed."""
    words = re.sub(r"[\W_]+", "-", seed)[:40]
    if words != seed and not seed.isascii():
        checksum = hashlib.sha256(seed.encode(errors="backslashreplace")).hexdigest()[:6]
        words = f"{words.strip('-')}-{checksum}".lstrip("-")
    return f"{spec.origin.name}-{words}"


def refuse_early(
    spec: Spec, count: int, file_format: str, printing: Printing, answers: bool = False
) -> None:
    """Raise now, before generating, any error that printing would raise."""
    if file_format != "toml":
        pages = count * (1 + printing.log_page) * printing.copies + answers
        leaves = -(-pages // printing.per_page) + printing.cover
        refuse_too_many(
            2 * leaves if printing.duplex else leaves + printing.how_to_play, file_format
        )
    elif count > printing.per_page:
        raise RollwriteError(Message("generate.spec_holds_one"))
    elif printing.round:
        raise RollwriteError(Message("generate.spec_holds_no_round"))
    elif replace(printing, usual_lang="en", **dict.fromkeys(LAYOUT_FLAGS)) != Printing():
        raise RollwriteError(Message("generate.spec_holds_no_printing"))
    printing.setup(spec, file_format)


def as_json(
    run: Run, answers: Answers = (), language: Language = ENGLISH, names: Sequence[str] = ()
) -> Iterator[dict[str, Any]]:
    """Yield a JSON object for each sheet."""
    for index, sheet in enumerate(run.sheets):
        facts = describe(sheet)
        for field, answer in zip(facts["fields"], answers[index] if answers else (), strict=False):
            field |= answer.as_json(language)
        difficulty = run.levels[index] if run.levels else run.difficulty
        head = {"sheet": index + 1, "seed": run.seed, "difficulty": difficulty}
        if names:
            head["player"] = names[index] or None
        yield head | {"code": sheet.origin.reference} | facts


def as_spec(
    run: Run, answers: Answers, output: str, printing: Printing, language: Language = ENGLISH
) -> str:
    """Write the first sheet as a spec to edit, with any answers in its opening comment."""
    from rollwrite.printing.new import spec_text

    sheet = run.sheets[0]
    remarks = [
        language("generate.from_seed", seed=Quoted(run.seed)),
        language("generate.code_unchanged", code=sheet.origin.reference),
    ]
    for answer in answers[0] if answers else ():
        key = "generate.best_of_field" if answer.best else "generate.answer_to_field"
        moves = answer.best.turns if answer.best else answer.fences
        remarks.append(language(key, field=answer.name, fences=" ".join(moves)))
    return spec_text(printing.laid_out(sheet), output, "\n".join(remarks), language)
