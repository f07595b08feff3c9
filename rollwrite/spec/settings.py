"""Changing a spec one tap at a time, so that it is a valid spec after each."""

from collections.abc import Iterable, Iterator
from typing import Any, Literal, Protocol, TypeVar, get_args, get_type_hints, runtime_checkable

from msgspec import Struct, inspect

from rollwrite.core.model import Spec, Table
from rollwrite.language import Text

S = TypeVar("S", bound=Spec, contravariant=True)
Value = bool | int | str | list[int | str]


class Setting(Struct):
    name: str
    group: str
    kind: Literal["switch", "count", "choice", "several", "text", "lines"]
    value: Value
    least: int = 0  # of a count, of how many of several, or of a text's letters
    most: int = 0
    choices: list[int | str] = []


class Change(Struct, frozen=True):
    """A setting's new value, or something that only this game does, such as a tap on a spot."""

    name: str
    value: Value


def settings_of(table: Table, group: str, names: Iterable[str]) -> Iterator[Setting]:
    """These keys of a spec's table, with the limits that their types declare."""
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


class Designer(Protocol[S]):
    """`field` is the one in hand, in a game that has fields."""

    def settings(self, spec: S, field: int) -> Iterable[Setting]: ...

    def change(self, spec: S, data: dict[str, Any], field: int, change: Change) -> None:
        """Change the spec's data, and mend whatever else no longer fits."""

    def facts(self, spec: S) -> list[Text]:
        """What follows from the settings."""


@runtime_checkable
class HasDesigner(Protocol[S]):
    def designer(self) -> Designer[S]: ...
