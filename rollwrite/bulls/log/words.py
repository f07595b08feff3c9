"""The words of a log. Every language's are read, in any mix; one language's are written."""

from typing import NamedTuple

from rollwrite.language import Language
from rollwrite.log.lines import unaccented


class LogWords(NamedTuple):
    field: str
    bulls: str
    fences: str
    passing: str
    passes: str
    abandon: str
    score: str
    total: str
    rank: str
    hammers_left: str
    hammers_used: str
    out_of_hammers: str
    any_order: str
    player: str
    date: str


ENGLISH_WORDS = LogWords(
    "field",
    "bulls",
    "fences",
    "pass",
    "passes",
    "abandon",
    "score",
    "total",
    "rank",
    "hammers left",
    "hammers used",
    "out of hammers",
    "any order",
    "player",
    "date",
)
POLISH_WORDS = LogWords(
    "pole",
    "byki",
    "płoty",
    "pas",
    "pasy",
    "porzuć",
    "wynik",
    "razem",
    "ranga",
    "pozostałe młotki",
    "użyte młotki",
    "brak młotków",
    "dowolna kolejność",
    "gracz",
    "data",
)


def words_in(language: Language) -> LogWords:
    """Return the words to write a log in: Polish, or English for any other language."""
    return POLISH_WORDS if language.code == "pl" else ENGLISH_WORDS


def _spellings(**others: str) -> dict[str, str]:
    """Map each spelling of a word to its name in `LogWords`."""
    return {
        spelling: name
        for name, more in others.items()
        for spelling in (
            getattr(ENGLISH_WORDS, name),
            getattr(POLISH_WORDS, name),
            *more.split("|"),
        )
        if spelling
    }


# A value follows each of these.
KEYS = _spellings(
    field="",
    bulls="bull|byk",
    fences="fence|płot",
    passes="",
    score="",
    total="suma",
    rank="",
    hammers_left="hammer left|mallet left|mallets left|zostało młotków",
    hammers_used="hammer used|mallet used|mallets used|used hammers|zużyte młotki|skreślone młotki",
)
# Each of these is a whole line.
STATEMENTS = _spellings(
    passing="hammer|mallet|młotek",
    abandon="abandoned|porzucone|porzucam",
    out_of_hammers="out of mallets|koniec młotków",
    any_order="w dowolnej kolejności|kolejność dowolna",
)
PASS_WORDS = tuple(unaccented(word) for word, name in STATEMENTS.items() if name == "passing")
