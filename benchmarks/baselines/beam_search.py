"""A plain beam search for a field's best play with known rolls. It never passes.

A need is the set of fences that would part a bull from one other bull or one point of the border.
After each roll the 150 sets of fences with the least risk are kept.
"""

import math

from rollwrite.bulls.bots.cuts import cuts_of, essential
from rollwrite.bulls.rules.play import FieldPlay

WIDTH = 150
RISK = [math.exp(-0.06 * ways) for ways in range(1000)]


def best_score(field, rules):
    start = FieldPlay(field, rules)
    cuts = cuts_of(start.geometry.grid)
    usable = cuts.usable(start.geometry, start.bulls)
    needs = [need for own in cuts.needs_by_bull(start.bulls, usable) for need in essential(own)]
    beam, best = [(start, 0, 0, usable, needs)], 0
    for dice in field.rolls:
        offers = {}
        for play, drawn, used, free, needs in beam:
            for fence in play.fences_for(dice):
                index = cuts.index[fence]
                bit = 1 << index
                if drawn | bit not in offers:
                    unmet = [need for need in needs if not need & bit]
                    left, posts = free & cuts.apart[index], used | cuts.grid.chords[index].ends
                    risk = sum([RISK[(need & left).bit_count()] for need in unmet])
                    offer = play, fence, drawn | bit, posts, left, unmet
                    offers[drawn | bit] = risk + 0.1 * posts.bit_count(), offer
        kept = [offer for _, offer in sorted(offers.values(), key=lambda o: o[0])[:WIDTH]]
        beam = [(play.after(fence), *rest) for play, fence, *rest in kept]
        best = max([best, *(play.score for play, *_ in beam)])
        beam = [position for position in beam if not position[0].complete]
    return best
