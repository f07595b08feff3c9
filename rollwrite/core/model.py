"""What the specs of all games have in common. The defaults live in the templates."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, json
from msgspec.structs import replace

from rollwrite.core.errors import RollwriteError
from rollwrite.core.tomlfile import Keys, at_key
from rollwrite.language import Message, Quoted, Text

Name = Annotated[str, Meta(min_length=1, max_length=60)]
Sentence = Annotated[str, Meta(max_length=1000)]
Note = Annotated[str, Meta(min_length=1, max_length=500)]
PerTrack = Annotated[tuple[Sentence, ...], Meta(max_length=24)]
Orientation = Literal["portrait", "landscape"]


class Table(Struct, frozen=True, forbid_unknown_fields=True):
    """A TOML table, in which an unknown key is an error."""


class Art(Table, frozen=True, omit_defaults=True):
    """The spec's `[layout.art]` table: paths of pictures."""

    bull: Sentence = ""
    hammer: Sentence = ""
    logo: Sentence = ""
    background: Sentence = ""


class Block(Table, frozen=True, omit_defaults=True):
    """One of the spec's `[layout.blocks]`."""

    image: Sentence = ""
    heading: Sentence = ""
    text: Annotated[str, Meta(max_length=3000)] = ""


class OwnDesign(Table, frozen=True, kw_only=True):
    """The keys of `[layout]` with which a spec brings its own art and arrangement."""

    font: Sentence = ""
    title_font: Sentence = ""
    notes: Annotated[tuple[Note, ...], Meta(max_length=20)] = ()
    areas: PerTrack = ()
    widths: PerTrack = ()
    heights: PerTrack = ()
    art: Art = Art()
    blocks: dict[str, Block] = {}


class Layout(OwnDesign, frozen=True):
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
    source: Any = None  # the `Source` of a user's file, for the lines of errors found in printing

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

    def error(self, keys: Keys, message: Text) -> RollwriteError:
        """Make an error at this key, with its file and line if the spec came from a file."""
        if source := self.origin.source:
            error: RollwriteError = source.error(keys, message)
            return error
        return RollwriteError(at_key(keys, message))

    @contextmanager
    def naming_file(self, keys: Keys) -> Iterator[None]:
        """Within this block, report an error in a file at the key that names that file."""
        try:
            yield
        except RollwriteError as error:
            file = Quoted(error.file or "", 200)
            raise self.error(
                keys, Message("layout.in_file", file=file, cause=error.reason)
            ) from None


def data_of(spec: Spec) -> dict[str, Any]:
    """Convert a spec to plain TOML data, to change or to write out."""
    data: dict[str, Any] = json.decode(json.encode(replace(spec, origin=Origin("", ""))))
    del data["origin"]
    for key in OwnDesign.__struct_fields__:
        if not data["layout"][key] and key != "notes":
            del data["layout"][key]
    return data
