"""What the specs of all games have in common. The defaults live in the templates."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, json
from msgspec.structs import replace

Name = Annotated[str, Meta(min_length=1, max_length=60)]
Sentence = Annotated[str, Meta(max_length=1000)]
Orientation = Literal["portrait", "landscape"]


class Table(Struct, frozen=True, forbid_unknown_fields=True):
    """A TOML table, in which an unknown key is an error."""


class Layout(Table, frozen=True):
    paper: str
    orientation: Orientation
    margin: str
    lang: str
    ink_saver: bool
    accent: str
    ink: str
    text: dict[str, Sentence]


class Origin(Struct, frozen=True):
    """Where a spec came from, which is no key of the TOML."""

    name: str  # for the files made from it
    reference: str  # what a log's `game:` line says to get it
    path: str | None = None
    warnings: tuple[Any, ...] = ()  # each a RollwriteError, of which msgspec need not know


class Spec(Table, frozen=True):
    """A game's rules and page, merged and checked."""

    format: int
    game: str
    title: Sentence
    description: Sentence
    layout: Layout
    origin: Origin


def data_of(spec: Spec) -> dict[str, Any]:
    """Its keys as TOML would give them, to change or to write out."""
    data: dict[str, Any] = json.decode(json.encode(replace(spec, origin=Origin("", ""))))
    del data["origin"]
    return data
