"""What solving a sheet finds: each field's par, and the best play for printed rolls."""

from typing import Any

from msgspec import Struct

from rollwrite.language import ENGLISH, Language, Text

BUDGET = 300_000  # search steps for a field
# A move that is no fence, as JSON and saved games name it.
PASS, ABANDON = "pass", "abandon"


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
