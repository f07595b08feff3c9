"""The pictures and fonts that a design names. `page/shell/art.js` keeps them, and sends them along.

In a design's text each name starts with a tag, as in `@3fa9c2d1e0@logo.png`, so that two designs
can each have a `logo.png`. No user sees a tag.
"""

import re
from collections.abc import Iterator
from typing import Any

from rollwrite.core.errors import RollwriteError
from rollwrite.core.files import bare_name
from rollwrite.core.model import Spec, data_of
from rollwrite.language import Message, Quoted

Data = dict[str, Any]
_TAG = re.compile("@[0-9a-f]{10}@")


def untagged(text: str) -> str:
    return _TAG.sub("", text)


def _places(data: Data) -> Iterator[tuple[Data, str]]:
    """List each table and key of a spec's data that names a file."""
    layout = data["layout"]
    places = [(layout, "font"), (layout, "title_font")]
    places += [(layout["art"], key) for key in layout.get("art", ())]
    places += [(block, "image") for block in layout.get("blocks", {}).values()]
    return ((table, key) for table, key in places if table.get(key))


def files_of(spec: Spec) -> list[str]:
    return [*dict.fromkeys(bare_name(table[key]) for table, key in _places(data_of(spec)))]


def refuse_namesakes(data: Data) -> None:
    """Refuse two files of one name, which could not both lie beside the saved spec."""
    paths: dict[str, str] = {}
    for table, key in _places(data):
        name = untagged(bare_name(table[key]))
        if paths.setdefault(name.lower(), table[key]) != table[key]:
            raise RollwriteError(Message("designing.namesakes", name=Quoted(name)))


def tag_files(data: Data) -> None:
    """Tag the names in an opened spec. The same spec gets the same tags, so it finds its files."""
    import hashlib

    refuse_namesakes(data)
    whole = repr(data)
    for table, key in _places(data):
        name = untagged(bare_name(table[key]))
        table[key] = f"@{hashlib.sha256((whole + name).encode()).hexdigest()[:10]}@{name}"
