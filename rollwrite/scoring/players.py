"""Telling players apart by their names, and calling the register."""

import re
from collections.abc import Iterable, Iterator, Sequence
from difflib import SequenceMatcher
from itertools import combinations

from rollwrite.language import Listed, Message, Quoted, Sentences, Text
from rollwrite.log.lines import fold, plain

_MOST_COMPARED = 1000  # every pair is compared


def same_name(name: str) -> str:
    """Equal for one name in any letter case and with any spacing."""
    return "".join(fold(name).split())


def near_misses(names: Sequence[str]) -> Iterator[tuple[str, str]]:
    for first, second in combinations(names[:_MOST_COMPARED], 2):
        if is_near(first, second):
            yield first, second


def is_near(first: str, second: str) -> bool:
    """A slip of the pen, a lost accent, the surname first, or the first name alone."""
    one, other = (re.findall(r"\w+", plain(name)) for name in (first, second))
    numbers = [re.findall("[0-9]+", name) for name in (first, second)]
    if not (one and other) or (all(numbers) and numbers[0] != numbers[1]):
        return False
    if set(one) <= set(other) or set(other) <= set(one):
        return True
    match = SequenceMatcher(None, "".join(one), "".join(other))
    return match.quick_ratio() >= 0.75 and match.ratio() >= 0.75


def roll_call(class_list: Sequence[str], players: Iterable[str | None]) -> Iterator[Text]:
    """Who has handed nothing in, and who has but is not on the list."""
    players = list(players)
    present = {same_name(player): player for player in players if player}
    absent = [name for name in class_list if same_name(name) not in present]
    if absent:
        yield Message("league.not_handed_in", n=len(absent), names=Listed(absent, ","))
    else:
        yield Message("league.all_handed_in")
    listed = set(map(same_name, class_list))
    for player in [player for key, player in present.items() if key not in listed][:50]:
        meant = next((name for name in absent if is_near(player, name)), None)
        hint = Message("language.did_you_mean", match=Quoted(meant, 60)) if meant else ""
        yield Sentences(Message("league.not_on_list", name=Quoted(player, 60)), hint)
    if unnamed := sum(not player for player in players):
        yield Message("league.unnamed", n=unnamed)
