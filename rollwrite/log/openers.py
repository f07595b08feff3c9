"""The line that opens a game, and the spec that it names."""

from rollwrite.log.kinds import Opener, Specs
from rollwrite.log.lines import Line, exact_value, typed_value
from rollwrite.log.vocabulary import GAME_KEYS, Key

_QUOTES = "\"'“”„‘’ "


def opener(line: Line, key: Key, comment: str, specs: Specs) -> Opener | None:
    """Without a colon the value must look like a spec, unlike `Game 2`."""
    if key.value == key.end:
        return None
    value = typed_value(line, key.value)
    if not value.lower().endswith(".toml"):
        value = " ".join(line.text[key.value :].split())
    value = value.strip(_QUOTES)
    # A file's name may hold what is tidied away in any other line.
    exact = exact_value(line, key.value)
    whole = line.raw[line.indent + key.end + 2 :] if key.has_colon else exact
    forms = [whole.rstrip() if comment else whole, exact, value, value.rstrip(f".!?…{_QUOTES}")]
    if len(set(forms)) > 1:
        value = next((form for form in forms if form and specs.exists(form)), value)
    is_plain = key.has_colon and key.word in GAME_KEYS
    if key.word not in ("game", "spec") and value[:1].isdecimal():  # as in "Sheet: 2"
        is_plain = False
    return Opener(line, key.word, value) if is_plain or specs.is_like_spec(value) else None
