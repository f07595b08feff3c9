"""`any order` on simulated standard sheets, beside the same fences with no rolls to fit."""

import random
import statistics
import sys
import time

from msgspec.structs import replace

from rollwrite.bulls.referee.any_order import OrderSearch
from rollwrite.bulls.referee.referee import GameReferee
from rollwrite.bulls.rules.play import FieldPlay
from rollwrite.bulls.variants.random_fields import with_options
from rollwrite.games import load_spec
from rollwrite.log.lines import clean_lines
from rollwrite.result import Source

CLIMB = 300


def played(field, rules, chance):
    """Any legal fence for each roll, to the end of the list."""
    play = FieldPlay(field, rules)
    for dice in field.rolls:
        if not play.complete and (fences := play.fences_for(dice)):
            play.draw(chance.choice(fences))
    return play


def changed(play, chance):
    """With one fence replaced or added, and no fault that shows without the rolls."""
    fences = chance.sample(play.fences, len(play.fences) - chance.randint(0, 1))
    other = FieldPlay(play.field, play.rules)
    for fence in fences:
        other.draw(fence)
    free = [c.fence for c in play.geometry.grid.chords if not other.fault(c.fence, None)]
    return other.after(chance.choice(free)) if free else other


def positions(play):
    search = OrderSearch(play, play.rules.hammers)
    search.run(may_slip=False)
    return search.positions


def hardest(play, chance):
    """Climbs towards the fences that keep the search busy longest."""
    most = positions(play)
    for _ in range(CLIMB):
        if (count := positions(other := changed(play, chance))) >= most:
            play, most = other, count
    return play


def seconds(sheet, plays):
    lines = ["any order"]
    for play in plays:
        lines += [f"field {play.field.name}", *map(str, play.fences)]
    start = time.process_time()
    report = GameReferee(sheet, Source("sheet")).check(clean_lines(lines))
    assert not report.notes
    return time.process_time() - start


def main(count=200, climbed=5):
    spec, chance = load_spec("raging-bulls"), random.Random(1)
    kinds = (
        ("played to the last roll", lambda play, _: play, count),
        ("a fence changed in each field", changed, count),
        ("fences chosen to be slow", hardest, climbed),
    )
    print("| `any order` | sheets | median | longest | × no rolls (median) | target |")
    print("|---|---|---|---|---|---|")
    for name, alter, sheets in kinds:
        times, plain = [], []
        for seed in range(sheets):
            sheet = with_options(spec, str(seed))
            plays = [alter(played(field, spec.rules, chance), chance) for field in sheet.fields]
            no_rolls = replace(sheet, fields=tuple(replace(f, rolls=()) for f in sheet.fields))
            times.append(seconds(sheet, plays))
            plain.append(seconds(no_rolls, plays))
        middle, longest = statistics.median(times), max(times)
        verdict = "met" if longest < 1 else "MISSED"
        print(
            f"| {name} | {sheets} | {middle * 1000:.0f} ms | {longest * 1000:.0f} ms "
            f"| {middle / statistics.median(plain):.0f} | < 1 s: {verdict} |",
            flush=True,
        )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
