"""Callers' arguments. What has one meaning is accepted, and the rest is refused by name."""

import operator
import os
import re
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from numbers import Real
from typing import Any, TypeVar

from rollwrite import games
from rollwrite.api.results import Spec
from rollwrite.core import model
from rollwrite.core.errors import RollwriteError
from rollwrite.core.language_file import load_language
from rollwrite.core.lengths import format_number
from rollwrite.engine.options import Option
from rollwrite.language import Language, Listed, Message, Quoted, Text, suggestion

T = TypeVar("T")
StrPath = str | os.PathLike[str]
Length = str | float  # a number is millimetres
_TRUTHS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}


def refusal(name: str, value: object, wanted: Text) -> RollwriteError:
    found = Quoted(repr(value), 60).text
    return RollwriteError(Message("api.wrong", name=name, wanted=wanted, found=found))


def optional(read: Callable[[str, Any], T], name: str, value: object) -> T | None:
    return None if value is None else read(name, value)


def path(name: str, value: object) -> str:
    if not isinstance(value, str | bytes | os.PathLike):
        raise refusal(name, value, Message("api.path"))
    return os.fsdecode(value)


def spec(name: str, value: object) -> model.Spec:
    if isinstance(value, Spec):
        return value._spec
    if not isinstance(value, str | os.PathLike):
        raise refusal(name, value, Message("api.spec"))
    return games.load_spec(path(name, value))


def language(value: object) -> Language:
    return load_language("en" if value is None else path("lang", value))


def whole(name: str, value: Any) -> int:
    if isinstance(value, str) and re.fullmatch(r"\s*-?[0-9]{1,18}\s*", value):
        return int(value)
    if isinstance(value, float) and value.is_integer():
        return int(value)
    with suppress(TypeError):
        return operator.index(value)
    raise refusal(name, value, Message("spec.whole"))


def wholes(name: str, value: object) -> tuple[int, ...]:
    """`3`, `[3, 4]`, or as a flag has them: `"3,4"`, `"4x6"`."""
    if isinstance(value, str):
        value = re.split("[,;x× ]+", value.strip())
    return tuple(whole(name, item) for item in several(value))


def several(value: Any) -> Iterable[Any]:
    """One thing stands for a list of one."""
    is_one = isinstance(value, str | bytes | os.PathLike) or not isinstance(value, Iterable)
    return [value] if is_one else value


def truth(name: str, value: object) -> bool:
    if value is None or str(value).lower() in _TRUTHS:
        return _TRUTHS.get(str(value).lower(), False)
    raise refusal(name, value, Message("api.truth"))


def length(name: str, value: object) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, Real) and not isinstance(value, bool) and 0 <= float(value) < 1e9:
        return f"{format_number(float(value), 4)}mm"
    raise refusal(name, value, Message("api.length"))


def seed(name: str, value: object) -> str:
    """Whatever is written the same way in every run."""
    if type(value).__repr__ is object.__repr__ or isinstance(value, set | frozenset):
        raise refusal(name, value, Message("api.seed"))
    return str(value)


def choice(name: str, value: object, choices: Iterable[T]) -> T:
    by_text = {str(each): each for each in choices}
    if (text := str(value).strip().lower()) not in by_text:
        raise refusal(name, value, Listed(map(repr, by_text.values()), "or"))
    return by_text[text]


def paper(name: str, value: object) -> str:
    if isinstance(value, tuple | list) and len(value) == 2:
        return "x".join(length(name, side) for side in value)
    if not isinstance(value, str):
        raise refusal(name, value, Message("api.paper"))
    return value


def declared(options: Iterable[Option], given: Mapping[str, object]) -> dict[str, Any]:
    """Each value as its option's kind asks. One that is None was not given."""
    by_name = {option.name: option for option in options}
    for name in given.keys() - by_name.keys():
        raise RollwriteError(Message("api.unknown", name=name, hint=suggestion(name, by_name)))
    return {
        name: _of_kind(by_name[name], value) for name, value in given.items() if value is not None
    }


def _of_kind(option: Option, value: object) -> object:
    if option.name == "paper":
        return paper(option.name, value)
    if option.kind == "choice":
        number = isinstance(option.choices[0], int)
        return choice(option.name, whole(option.name, value) if number else value, option.choices)
    readers = {"flag": truth, "switch": truth, "length": length, "seed": seed, "count": whole}
    return readers.get(option.kind, path)(option.name, value)
