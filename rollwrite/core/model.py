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
    """Where a spec came from. This is not a key of the TOML."""

    name: str  # for the files made from it
    reference: str  # a template's name, a sheet's code or a file's name
    path: str | None = None
    warnings: tuple[Any, ...] = ()  # each a RollwriteError, of which msgspec need not know
    fingerprint: str = ""  # of a file's rules
    was_pinned: bool = False  # the line that named the file gave its fingerprint too

    @property
    def pinned(self) -> str:
        """The value of its `game:` line. A file can be edited, so its fingerprint is added."""
        if not self.path:
            return self.reference
        # The dot tells a file from a template or a code.
        return f"{'' if '.' in self.reference else './'}{self.reference} {self.fingerprint}"


class Spec(Table, frozen=True):
    """A game's rules and page, merged and checked."""

    format: int
    game: str
    title: Sentence
    description: Sentence
    layout: Layout
    origin: Origin


def data_of(spec: Spec) -> dict[str, Any]:
    """Convert a spec to plain TOML data, to change or to write out."""
    data: dict[str, Any] = json.decode(json.encode(replace(spec, origin=Origin("", ""))))
    del data["origin"]
    return data
