"""Write web/requests.d.ts from Python's own types, so that tsc holds the page to them."""

import json
import sys
from pathlib import Path

from msgspec import inspect

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from rollwrite.browser.interface import all_requests
from rollwrite.browser.ready import Site
from rollwrite.browser.ready.gallery import Gallery

PLAIN = {
    inspect.AnyType: "any",
    inspect.BoolType: "boolean",
    inspect.FloatType: "number",
    inspect.IntType: "number",
    inspect.NoneType: "null",
    inspect.StrType: "string",
}
declared: dict[str, str] = {}


def written(kind) -> str:
    if type(kind) in PLAIN:
        return PLAIN[type(kind)]
    match kind:
        case inspect.Metadata():
            return written(kind.type)
        case inspect.LiteralType():
            return " | ".join(map(json.dumps, kind.values))
        case inspect.EnumType():
            return " | ".join(json.dumps(member.value) for member in kind.cls)
        case inspect.UnionType():
            return " | ".join(map(written, kind.types))
        case inspect.CollectionType():
            return f"({written(kind.item_type)})[]"
        case inspect.TupleType():
            return f"[{', '.join(map(written, kind.item_types))}]"
        case inspect.NamedTupleType():
            return f"[{', '.join(written(field.type) for field in kind.fields)}]"
        case inspect.DictType():
            return f"Record<string, {written(kind.value_type)}>"
        case inspect.StructType():
            return struct(kind)
    raise TypeError(f"{kind} has no form in TypeScript yet.")


def struct(kind) -> str:
    """`Py.printing.Order`. What has a default may be left out of what the page sends."""
    space = f"Py.{kind.cls.__module__.rpartition('.')[2]}"
    name = f"{space}.{kind.cls.__name__}"
    if name not in declared:
        declared[name] = ""
        optional = "?" if kind.forbid_unknown_fields else ""
        fields = [f"{kind.tag_field}: {json.dumps(kind.tag)}"] if kind.tag else []
        fields += [
            f"{json.dumps(field.encode_name)}{'' if field.required else optional}: "
            + written(field.type)
            for field in kind.fields
        ]
        body = "; ".join(fields)
        declared[name] = f"declare namespace {space} {{ type {kind.cls.__name__} = {{{body}}} }}"
    return name


def main() -> None:
    for kind in (Site, Gallery):
        written(inspect.type_info(kind))
    rows = [
        f'  "{name}": {{takes: {written(inspect.type_info(request.takes))}; '
        f"gives: {written(inspect.type_info(request.gives))}}};"
        for name, request in all_requests().items()
    ]
    lines = [*declared.values(), "interface Requests {", *rows, "}", ""]
    Path(__file__).with_name("requests.d.ts").write_text("\n".join(lines))


if __name__ == "__main__":
    main()
