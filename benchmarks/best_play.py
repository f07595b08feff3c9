"""The best play of standard sheets with printed rolls, beside a plain beam search."""

import statistics
import sys
import time

from baselines.beam_search import best_score

import rollwrite
from rollwrite.bulls.review.best_play import as_text, best_game
from rollwrite.bulls.rules.play import FieldPlay
from rollwrite.bulls.rules.solutions import BUDGET
from rollwrite.bulls.variants.random_fields import with_options
from rollwrite.core.progress import silent
from rollwrite.games import load_spec


def timed(work, *arguments):
    start = time.process_time()
    return work(*arguments), time.process_time() - start


def by_beam(sheet):
    return [best_score(field, sheet.rules) for field in sheet.fields]


def by_search(sheet):
    fields = [(FieldPlay(field, sheet.rules), field.rolls) for field in sheet.fields]
    return best_game(fields, sheet.rules.hammers, BUDGET, silent)


def total_by_check(sheet, lines):
    log = [f"game: {sheet.origin.reference}"]
    for field, line in zip(sheet.fields, lines, strict=True):
        log += [f"field {field.name}", *map(as_text, line.moves), f"score: {line.score}"]
    [result] = rollwrite.check_text("\n".join(log))
    assert result.legal
    return result.data["total"]


def spread(times):
    low, *_, high = statistics.quantiles(times, n=10)
    return (
        f"median {statistics.median(times):.3f} s (middle 80% {low:.3f} to {high:.3f}, "
        f"longest {max(times):.2f}, in all {sum(times):.1f})"
    )


def main(count=100, template="raging-bulls"):
    spec, count = load_spec(template), int(count)
    ours, theirs, our_times, their_times, proven = [], [], [], [], 0
    for seed in range(count):
        sheet = with_options(spec, str(seed))
        scores, seconds = timed(by_beam, sheet)
        theirs.append(sum(scores) + spec.rules.hammers * spec.rules.hammer_points)
        their_times.append(seconds)
        (lines, is_proven), seconds = timed(by_search, sheet)
        ours.append(total_by_check(sheet, lines))
        our_times.append(seconds)
        proven += is_proven
    below = sum(own < other for own, other in zip(ours, theirs, strict=True))
    slower = sum(own > other for own, other in zip(our_times, their_times, strict=True))
    ratio = statistics.median(our_times) / statistics.median(their_times)
    print(
        f"| best play of {count} sheets, totals below the beam search's | {below} | 0 | "
        f"{'MISSED' if below else 'met'} | mean {statistics.mean(ours):.1f}, proven for {proven}; "
        f"beam search {statistics.mean(theirs):.1f} |"
    )
    print(
        f"| its time | {ratio:.2f}× the time | ≤ 1 | {'met' if ratio <= 1 else 'MISSED'} | "
        f"{spread(our_times)}; beam search {spread(their_times)}; slower on {slower} sheets |"
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
