"""A spec's keys as settings that a screen can show and change."""

from collections.abc import Iterable, Iterator
from typing import Literal, get_args, get_type_hints

from msgspec import Struct, inspect

from rollwrite.core.model import Table

Value = bool | int | str | list[int | str]


class Setting(Struct):
    """One control of the browser's designer, with its value and limits."""

    name: str
    group: str
    kind: Literal["switch", "count", "choice", "several", "text", "lines", "picture"]
    value: Value
    least: int = 0  # of a count, of how many of several, or of a text's letters
    most: int = 0
    choices: list[int | str] = []


class Change(Struct, frozen=True):
    """A setting's new value, or an action of one game's designer, such as a tap on a spot."""

    name: str
    value: Value


def settings_of(table: Table, group: str, names: Iterable[str]) -> Iterator[Setting]:
    """Describe these keys of a spec's table, with the limits that their types declare."""
    described = inspect.type_info(type(table))
    assert isinstance(described, inspect.StructType)
    kinds = {field.name: field.type for field in described.fields}
    hints = get_type_hints(type(table))
    for name in names:
        value = getattr(table, name)
        match kind := kinds[name]:
            case inspect.BoolType():
                yield Setting(name, group, "switch", value)
            case inspect.IntType():
                yield Setting(name, group, "count", value, kind.ge or 0, kind.le or 0)
            case inspect.VarTupleType():
                choices = _choices(kind.item_type, get_args(hints[name])[0])
                least, most = kind.min_length or 0, kind.max_length or len(choices)
                yield Setting(name, group, "several", [*value], least, most, choices)
            case _:
                yield Setting(name, group, "choice", value, choices=_choices(kind, hints[name]))


def _choices(kind: inspect.Type, hint: object) -> list[int | str]:
    if isinstance(kind, inspect.IntType):
        return [*range(kind.ge or 0, (kind.le or 0) + 1)]
    return [*get_args(hint)]  # in their declared order, which msgspec does not keep
