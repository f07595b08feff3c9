"""A sheet's code, which holds its rules, fields, rolls and ranks.

The first letter is the version. What a version's codes mean must never change: for another
layout, add a letter.
"""

import itertools
import re
from collections.abc import Sequence
from itertools import islice
from typing import Any

from msgspec.structs import asdict, astuple, replace

from rollwrite.bulls.rules.geometry import grid_of
from rollwrite.bulls.rules.model import GAME, MOST_FIELDS, BullsSpec, Dice, Field, Rank, Rules, Size
from rollwrite.bulls.rules.play import endless_rolls
from rollwrite.bulls.spec.digits import Packer, Unpacker
from rollwrite.core.chance import Chance
from rollwrite.core.errors import RollwriteError
from rollwrite.core.letters import ALPHABET, check_letters, lettered
from rollwrite.core.templates import read_template
from rollwrite.language import Message, Quoted

_VERSION = "A"
_USUAL_RULES = (6, 1.0, 3, 3, 1, False)
_USUAL_BULLS = [3, 4, 5, 6]


def with_code(spec: BullsSpec, roll_key: int | None = None) -> BullsSpec:
    """Give a sheet with fixed bulls its code, and the rolls of this key."""
    if roll_key is not None:
        die = spec.rules.die
        fields = (
            replace(f, rolls=roll_list(roll_key, i, f.size, die)) for i, f in enumerate(spec.fields)
        )
        spec = replace(spec, fields=tuple(fields))
    return replace(spec, origin=replace(spec.origin, reference=encode(spec, roll_key), path=None))


def encode(spec: BullsSpec, roll_key: int | None) -> str:
    out = Packer()
    _pack_rules(out, spec.rules)
    _pack_fields(out, spec.fields, spec.rules)
    if out.flag(roll_key is not None):
        out.choice(roll_key or 0, ROLL_KEYS)
    elif out.flag(any(field.rolls for field in spec.fields)):
        for field in spec.fields:
            out.whole(len(field.rolls))
            for face in (face for dice in field.rolls for face in dice):
                out.choice(face - 1, spec.rules.die)
    _pack_ranks(out, spec.ranks)
    letters = _VERSION + out.spelled()
    return _grouped(letters + check_letters(letters))


def decode(text: str) -> tuple[str, dict[str, Any]] | None:
    """Return the code as printed and its spec's data; None if the text is nothing like a code."""
    letters = re.sub(r"[\s\-\u2010-\u2015\u2212]", "", text).upper()
    if not _looks_like_code(text, letters):
        return None
    if strange := [letter for letter in letters if letter not in ALPHABET]:
        raise RollwriteError(
            Message("bulls-code.strange", letter=Quoted(strange[0]), alphabet=ALPHABET)
        )
    slip = Message("bulls-code.slip", code=Quoted(text, 80))
    if check_letters(letters[:-2]) != letters[-2:]:
        raise RollwriteError(slip)
    if letters[0] != _VERSION:
        raise RollwriteError(Message("bulls-code.later"))
    try:
        return _grouped(letters), _unpack(Unpacker(letters[1:-2]))
    except ValueError:
        raise RollwriteError(slip) from None


def _looks_like_code(text: str, letters: str) -> bool:
    if not (8 <= len(letters) <= 10_000 and letters.isascii() and letters.isalnum()):
        return False
    known = sum(letter in ALPHABET for letter in letters) / len(letters)
    in_fours = len(re.findall(r"\b\w{4}\b", text)) >= 3
    if known == 1 and check_letters(letters[:-2]) == letters[-2:]:
        return True
    return known >= 0.8 and (
        in_fours or len(letters) >= 20 or (len(letters) >= 12 and not letters.isalpha())
    )


def _grouped(letters: str) -> str:
    return "-".join(letters[start : start + 4] for start in range(0, len(letters), 4))


def _unpack(source: Unpacker) -> dict[str, Any]:
    rules = _unpack_rules(source)
    fields = _unpack_fields(source, rules)
    if source.flag():
        key = source.choice(ROLL_KEYS)
        for index, field in enumerate(fields):
            field["rolls"] = roll_list(key, index, field["size"], rules.die)
    elif source.flag():
        for field in fields:
            count = source.whole()
            field["rolls"] = [
                [source.choice(rules.die) + 1 for _ in range(3)] for _ in range(count)
            ]
    ranks = _unpack_ranks(source)
    source.finish()
    return {"extends": GAME, "rules": asdict(rules), "fields": fields, "ranks": ranks}


def _pack_rules(out: Packer, rules: Rules) -> None:
    if out.flag(astuple(rules) != _USUAL_RULES):
        out.choice(rules.die - 4, 9)
        out.flag(rules.post_gap == 1)
        for number in (rules.hammers, rules.hammer_points, rules.post_points):
            out.whole(number)
        out.flag(rules.voluntary_pass)


def _unpack_rules(source: Unpacker) -> Rules:
    if not source.flag():
        return Rules(*_USUAL_RULES)
    die, gap = source.choice(9) + 4, 1.0 if source.flag() else 0.5
    return Rules(die, gap, source.whole(), source.whole(), source.whole(), source.flag())


def _pack_fields(out: Packer, fields: Sequence[Field], rules: Rules) -> None:
    counted = out.flag([field.bull_count for field in fields] != _USUAL_BULLS)
    if counted:
        out.choice(len(fields) - 1, MOST_FIELDS)
    named = out.flag(any(field.name != lettered(index) for index, field in enumerate(fields)))
    valued = out.flag(any(field.value != field.bull_count for field in fields))
    sized = out.flag(any(field.size != (rules.die, rules.die) for field in fields))
    rough = out.flag(any(field.ponds or field.missing_posts for field in fields))
    for field in fields:
        grid = grid_of(field.size, rules.post_gap)
        if counted:
            out.whole(field.bull_count)
        if named:
            out.text(field.name)
        if valued:
            out.whole(field.value)
        for length in field.size if sized else ():
            out.choice(length - 3, rules.die - 2)
        out.subset(field.fixed_bulls, grid.spots)
        if rough:
            out.whole(len(field.ponds))
            out.subset(field.ponds, grid.spots)
            out.whole(len(field.missing_posts))
            out.subset(field.missing_posts, [str(post) for post in grid.posts])


def _unpack_fields(source: Unpacker, rules: Rules) -> list[dict[str, Any]]:
    counted = source.flag()
    count = source.choice(MOST_FIELDS) + 1 if counted else len(_USUAL_BULLS)
    named, valued, sized, rough = (source.flag() for _ in range(4))
    fields = []
    for index in range(count):
        bulls = source.whole() if counted else _USUAL_BULLS[index]
        field: dict[str, Any] = {
            "name": source.text() if named else lettered(index),
            "value": source.whole() if valued else bulls,
            "size": Size(*(source.choice(rules.die - 2) + 3 if sized else rules.die for _ in "rc")),
        }
        grid = grid_of(field["size"], rules.post_gap)
        field["bulls"] = source.subset(bulls, grid.spots)
        if rough:
            field["ponds"] = source.subset(source.whole(), grid.spots)
            field["missing_posts"] = [
                str(post) for post in source.subset(source.whole(), grid.posts)
            ]
        fields.append(field)
    return fields


def usual_rank_names() -> list[str]:
    return [rank["name"] for rank in read_template(GAME).data["ranks"]]


def _pack_ranks(out: Packer, ranks: Sequence[Rank]) -> None:
    if out.flag([rank.name for rank in ranks] != usual_rank_names()):
        out.whole(len(ranks))
        for rank in ranks:
            out.text(rank.name)
    if out.flag(ranks[0].lowest > 0):
        out.whole(ranks[0].lowest)
    for below, rank in itertools.pairwise(ranks):
        out.whole(rank.lowest - below.lowest)


def _unpack_ranks(source: Unpacker) -> list[dict[str, Any]]:
    names = [source.text() for _ in range(source.whole())] if source.flag() else usual_rank_names()
    lowest = source.whole() if source.flag() else 0
    ranks = []
    for index, name in enumerate(names):
        lowest += source.whole() if index else 0
        ranks.append({"from": lowest, "name": name})
    return ranks


ROLL_KEYS = 23**4


def roll_key(seed: str) -> int:
    """Turn a seed into the short key that gives every field's rolls, and that a code holds."""
    return Chance("roll key", seed.strip()).below(ROLL_KEYS)


def roll_list(key: int, field: int, size: Size, die: int) -> tuple[Dice, ...]:
    """Return a field's printed rolls: enough to use every post, and six for passes and pairs."""
    return tuple(
        islice(endless_rolls(die, Chance("rolls", key, field)), size.rows + size.columns + 6)
    )
