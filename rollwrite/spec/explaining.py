"""msgspec's complaints, put in words for someone who is no programmer."""

import json
import re
from typing import Any

from msgspec import inspect

from rollwrite.core.phrases import counted, listed, nearest, quoted, suggestion
from rollwrite.core.tomlfile import Keys, format_keys


def explain(complaint: str, kind: type, data: dict[str, Any]) -> tuple[Keys, str]:
    """The key at fault, and what it should hold."""
    found = re.fullmatch(r"(.*?)(?: - at `\$([\w.\[\]]*)`)?", complaint, re.DOTALL)
    cause, path = (found[1], found[2] or "") if found else (complaint, "")
    root = inspect.type_info(kind)
    keys: Keys = ()
    wanted = root
    value: Any = data
    for name, index in re.findall(r"\.(\w+)|\[([0-9]+|\.\.\.)\]", path):
        key = name or (int(index) if index.isdigit() else _key_at_fault(value))
        keys, wanted, value = (*keys, key), _inside(wanted, key), value[key]
    if named := re.fullmatch(r"Object (contains|missing) \w+ field `(.*)`", cause, re.DOTALL):
        key = named[2]
        if named[1] == "contains":
            return (*keys, key), f"Unknown key. {_hint(key, wanted, root)}"
        if not keys or len(keys) == 1:
            return keys, f'"{key}" is missing. Start the spec with extends = "{data["game"]}".'
        return keys, f'"{key}" is missing. Add it, as {_describe(_inside(wanted, key))}.'
    if isinstance(wanted, inspect.LiteralType) and isinstance(value, str):
        hint = suggestion(value, map(str, wanted.values))
        return keys, f"{quoted(value)} is not known here. {hint}"
    if isinstance(wanted, inspect.CollectionType):
        if isinstance(value, list):
            limit = f"{wanted.min_length or 0} to {wanted.max_length}"
            return keys, f"The limit is {limit} of them, and this list has {len(value)}."
        if isinstance(value, int | str):
            return keys, f"Expected a list. Put it in brackets, as in [{_show(value)}]."
    return keys, f"Expected {_describe(wanted)}, but found {_show(value)}."


def _key_at_fault(table: dict[str, Any]) -> str:
    """In a table of texts, msgspec does not say which."""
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


def _hint(key: str, table: inspect.Type, root: inspect.Type) -> str:
    here = [keys[0] for keys in _all_keys(table, ()) if len(keys) == 1]
    names = [*map(str, here), *(["extends"] if table is root else [])]
    homes = [keys[:-1] for keys in _all_keys(root, ()) if keys[-1] == key]
    if key == "extends" or () in homes:
        return "It belongs at the top of the file, above every [table]."
    if homes and not nearest(key, names, 0.85):
        return f"It belongs under [{format_keys(homes[0])}]."
    return suggestion(key, names, f"The keys here are {listed(names)}.")


def _all_keys(wanted: inspect.Type, above: Keys) -> list[Keys]:
    if isinstance(wanted, inspect.CollectionType):
        return _all_keys(wanted.item_type, above)
    keys: list[Keys] = []
    for field in wanted.fields if isinstance(wanted, inspect.StructType) else ():
        if field.name != "origin":
            path = (*above, field.encode_name)
            keys += [path, *_all_keys(field.type, path)]
    return keys


def _describe(wanted: inspect.Type) -> str:
    match wanted:
        case inspect.IntType(ge=int(least), le=int(most)):
            return f"a whole number from {least:,} to {most:,}"
        case inspect.IntType():
            return "a whole number"
        case inspect.FloatType():
            return "a number"
        case inspect.BoolType():
            return "true or false, without quotes"
        case inspect.StrType(max_length=int(most)):
            return f"text in quotes, {'1 to' if wanted.min_length else 'up to'} {most:,} characters"
        case inspect.StrType():
            return "text in quotes"
        case inspect.LiteralType(values=values):
            return listed(map(json.dumps, values), "or")
        case inspect.UnionType(types=types):
            kinds = (kind for kind in types if not isinstance(kind, inspect.NoneType))
            return ", or ".join(map(_describe, kinds))
        case inspect.NamedTupleType(fields=fields):
            return f"[{', '.join(field.name for field in fields)}]"
        case inspect.TupleType(item_types=items):
            return f"a list of {len(items)} numbers in [brackets]"
        case inspect.CollectionType(item_type=inspect.StructType()):
            return "tables in [[double brackets]]"
        case inspect.CollectionType(item_type=item):
            return f"a list in [brackets], each item {_describe(item)}"
    return "a [table] of keys"


def _show(value: object) -> str:
    if isinstance(value, list):
        return f"a list of {counted(len(value), 'item')}"
    if isinstance(value, dict):
        return "a table"
    if isinstance(value, int) and abs(value) > 10**18:
        return "a huge number"
    return quoted(value) if isinstance(value, str) else str(value).lower()
