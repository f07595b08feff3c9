"""What a game with fields can do besides being played: make new sheets, and solve them."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, Generic, Protocol, TypeVar, runtime_checkable

from msgspec import Struct

from rollwrite.core.model import Spec
from rollwrite.core.progress import Progress
from rollwrite.language import ENGLISH, Language, Text

if TYPE_CHECKING:
    from rollwrite.page.setup import PageSetup
    from rollwrite.page.shapes import Page

S = TypeVar("S", bound=Spec)
S_in = TypeVar("S_in", bound=Spec, contravariant=True)

DIFFICULTIES = ("easy", "medium", "hard", "any")
SYMMETRIES = ("none", "any", "mirror", "turn")
MOST_SHEETS = 10_000
BUDGET = 300_000  # search steps for a field
PASS = "pass"


class Request(Struct, frozen=True):
    """What `generate` is asked for. None leaves a thing as the spec has it."""

    seed: str
    count: int = 1
    bulls: Sequence[int] | None = None
    die: int | None = None
    size: tuple[int, int] | None = None
    ponds: int | None = None
    missing_posts: int | None = None
    difficulty: str | None = None
    symmetry: str = "none"
    rolls: str | None = None


class Run(Struct, Generic[S], frozen=True):
    """Generated sheets. Each one's `origin.reference` is its code."""

    sheets: list[S]
    seed: str
    difficulty: str
    notes: tuple[Text, ...] = ()


class BestField(Struct, frozen=True):
    """A field's part in the best game for known dice."""

    score: int
    turns: tuple[str, ...]  # a fence or PASS for each roll; the field is left after the last
    proven: bool  # that no game with these dice has a higher total

    def as_json(self) -> dict[str, Any]:
        return {"score": self.score, "turns": list(self.turns), "proven": self.proven}


class SolvedField(Struct, frozen=True):
    """No fences and proven: there is no par. Not proven: these are the fewest that were found."""

    name: str
    fences: tuple[str, ...]
    proven: bool
    reason: Text | None = None
    rolled: bool = False  # the player rolls its bulls, so nothing can be said
    difficulty: str | None = None  # easy, medium or hard, if it was asked for and has a par
    best: BestField | None = None  # where the sheet prints its rolls

    @property
    def par(self) -> int | None:
        return len(self.fences) or None

    def as_json(self, language: Language = ENGLISH) -> dict[str, Any]:
        return {
            "name": self.name,
            "par": self.par,
            "fences": list(self.fences),
            "proven": self.proven,
            "reason": language.show(self.reason) if self.reason else None,
            **({"difficulty": self.difficulty} if self.difficulty else {}),
            **({"best": self.best.as_json()} if self.best else {}),
        }


class BestTotal(Struct, frozen=True):
    """The highest total that a sheet's printed rolls allow; if not proven, the highest found."""

    total: int
    proven: bool


class SolvedSheet(Struct, frozen=True):
    fields: tuple[SolvedField, ...]
    best: BestTotal | None = None  # where every field prints its bulls and its rolls


class Generator(Protocol[S]):
    def generate(self, spec: S, request: Request, cores: int, progress: Progress) -> Run[S]: ...

    def describe(self, sheet: S) -> dict[str, Any]:
        """A generated sheet's `fields` and `ranks`, as JSON."""


class Solver(Protocol[S_in]):
    def solve(self, spec: S_in, budget: int, rate: bool, progress: Progress) -> SolvedSheet: ...

    def best_total(self, spec: S_in) -> BestTotal | None: ...


@runtime_checkable
class HasVariants(Protocol[S]):
    def generator(self) -> Generator[S]: ...

    def solver(self) -> Solver[S]: ...

    def solved_pages(self, spec: S, solved: SolvedSheet, setup: "PageSetup") -> Iterable["Page"]:
        """The answers as a picture."""
