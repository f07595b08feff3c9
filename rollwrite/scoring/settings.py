"""How handed-in files are to be checked."""

from msgspec import Struct

from rollwrite.core.decoding import encoding_named
from rollwrite.core.model import Spec
from rollwrite.language import ENGLISH, Language
from rollwrite.referee import Marking


class Settings(Struct, frozen=True):
    """The choices that hold for a whole run."""

    spec: Spec | None = None  # in place of what the logs name, and for sheets that name none
    marking: Marking = Marking()
    encoding: str | None = None  # of files whose bytes do not tell theirs
    language: Language = ENGLISH  # of the logs that pictures are written as
    cores: int = 1
    keeps_images: bool = False  # of straightened pages, which are about 5 MB each

    def __post_init__(self) -> None:
        if self.encoding is not None:
            encoding_named(self.encoding)
