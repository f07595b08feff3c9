"""Rewording msgspec's validation errors for people who are not programmers."""

import json
import re
from functools import reduce
from typing import Any

from msgspec import ValidationError, convert, inspect

from rollwrite.core.tomlfile import Keys, format_keys
from rollwrite.language import ENGLISH, Listed, Message, Quoted, Text, suggestion
from rollwrite.language.spelling import nearest


def explain(complaint: str, kind: type, data: dict[str, Any]) -> tuple[Keys, Text]:
    """Return the key that a msgspec error is about, and a message that says what it should hold."""
    found = re.fullmatch(r"(.*?)(?: - at `\$([\w.\[\]]*)`)?", complaint, re.DOTALL)
    cause, path = (found[1], found[2] or "") if found else (complaint, "")
    root = inspect.type_info(kind)
    keys: Keys = ()
    wanted = root
    value: Any = data
    for name, index in re.findall(r"\.(\w+)|\[([0-9]+|\.\.\.)\]", path):
        key = name or (int(index) if index.isdigit() else _key_at_fault(value, wanted))
        keys, wanted, value = (*keys, key), _inside(wanted, key), value[key]
    if named := re.fullmatch(r"Object (contains|missing) \w+ field `(.*)`", cause, re.DOTALL):
        key = named[2]
        if named[1] == "contains":
            return (*keys, key), Message("spec.unknown_key", hint=_hint(key, wanted, root))
        if not keys or len(keys) == 1:
            return keys, Message("spec.missing_at_top", key=Quoted(key), game=data["game"])
        return keys, Message("spec.missing", key=Quoted(key), wanted=describe(_inside(wanted, key)))
    if isinstance(wanted, inspect.LiteralType) and isinstance(value, str):
        hint = suggestion(value, map(str, wanted.values))
        return keys, Message("spec.not_known", value=Quoted(value), hint=hint)
    if isinstance(wanted, inspect.CollectionType):
        if isinstance(value, list):
            least, most = wanted.min_length or 0, wanted.max_length
            return keys, Message("spec.list_length", least=least, most=most, length=len(value))
        if isinstance(value, int | str):
            return keys, Message("spec.needs_brackets", value=_show(value))
    return keys, Message("spec.expected", wanted=describe(wanted), found=_show(value))


def _key_at_fault(table: dict[str, Any], wanted: inspect.Type) -> str:
    """Find the bad entry in a table of texts or of tables, which msgspec's error does not name."""
    if isinstance(entry := _inside(wanted, ""), inspect.StructType):
        for key, value in table.items():
            try:
                convert(value, entry.cls)
            except ValidationError:
                return key
    return max(table, key=lambda key: (not isinstance(table[key], str), len(str(table[key]))))


def _inside(wanted: inspect.Type, key: str | int) -> inspect.Type:
    match wanted:
        case inspect.StructType(fields=fields) | inspect.NamedTupleType(fields=fields):
            if isinstance(key, int):
                return fields[key].type
            return next(field.type for field in fields if field.encode_name == key)
        case inspect.TupleType(item_types=items):
            return items[int(key)]
        case inspect.CollectionType(item_type=item) | inspect.DictType(value_type=item):
            return item
        case inspect.UnionType(types=types):
            holders = (inspect.CollectionType, inspect.TupleType, inspect.StructType)
            return _inside(next(kind for kind in types if isinstance(kind, holders)), key)
    return wanted


def _hint(key: str, table: inspect.Type, root: inspect.Type) -> Text:
    here = [keys[0] for keys in _all_keys(table, ()) if len(keys) == 1]
    names = [*map(str, here), *(["extends"] if table is root else [])]
    homes = [keys[:-1] for keys in _all_keys(root, ()) if keys[-1] == key]
    if key == "extends" or () in homes:
        return Message("spec.belongs_at_top")
    if homes and not nearest(key, names, 0.85):
        return Message("spec.belongs_under", table=format_keys(homes[0]))
    return suggestion(key, names, Message("spec.keys_here", keys=Listed(names)))


def _all_keys(wanted: inspect.Type, above: Keys) -> list[Keys]:
    if isinstance(wanted, inspect.CollectionType):
        return _all_keys(wanted.item_type, above)
    keys: list[Keys] = []
    for field in wanted.fields if isinstance(wanted, inspect.StructType) else ():
        if field.name != "origin":
            path = (*above, field.encode_name)
            keys += [path, *_all_keys(field.type, path)]
    return keys


def describe(wanted: inspect.Type) -> Text:
    """Describe a type in a user's words."""
    match wanted:
        case inspect.IntType(ge=int(least), le=int(most)):
            return Message("spec.whole_in_range", least=least, most=most)
        case inspect.IntType():
            return Message("spec.whole")
        case inspect.FloatType():
            return Message("spec.number")
        case inspect.BoolType():
            return Message("spec.truth")
        case inspect.StrType(max_length=int(most)):
            return Message("spec.short_text" if wanted.min_length else "spec.text_up_to", most=most)
        case inspect.StrType():
            return Message("spec.text")
        case inspect.LiteralType(values=values):
            return Listed(map(json.dumps, values), "or")
        case inspect.UnionType(types=types):
            kinds = (describe(kind) for kind in types if not isinstance(kind, inspect.NoneType))
            return reduce(lambda a, b: Message("spec.either", first=a, second=b), kinds)
        case inspect.NamedTupleType(fields=fields):
            names = [field.name for field in fields]
            key = "_".join(names)
            return (
                Message(f"spec.{key}") if key in ENGLISH.table("spec") else f"[{', '.join(names)}]"
            )
        case inspect.TupleType(item_types=items):
            return Message("spec.numbers", n=len(items))
        case inspect.CollectionType(item_type=inspect.StructType()):
            return Message("spec.tables")
        case inspect.CollectionType(item_type=item):
            return Message("spec.list_of", item=describe(item))
    return Message("spec.table_of_keys")


def _show(value: object) -> Text:
    """Format a value as TOML does, since the user may copy it back."""
    if isinstance(value, list):
        return Message("spec.found_list", n=len(value))
    if isinstance(value, dict):
        return Message("spec.found_table")
    if isinstance(value, int) and abs(value) > 10**18:
        return Message("spec.found_huge")
    return f'"{Quoted(value).text}"' if isinstance(value, str) else str(value).lower()
