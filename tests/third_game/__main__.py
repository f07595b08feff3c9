"""The rollwrite command, with a tiny third game plugged in from outside the package."""

import os
import re
from enum import StrEnum
from functools import partial
from typing import NamedTuple

from rollwrite.cli import run
from rollwrite.core.fault import Fault, Outcome
from rollwrite.core.model import Spec
from rollwrite.engine.report import Report
from rollwrite.engine.simulation.running import Simulation
from rollwrite.games import register
from rollwrite.language import Message
from rollwrite.log.syntax import Unreadable
from rollwrite.page.parts import title
from rollwrite.page.shapes import Style, rectangle
from rollwrite.referee import Referee
from rollwrite.spec.checking import convert

# It also reads what Wahoo does, to show that logs without a "game:" line keep their meaning.
ROLL = re.compile(r"(?:climb|red) ([0-9])")


class LadderSpec(Spec, frozen=True):
    rungs: int


class Rule(StrEnum):
    DIE_RANGE = "die-range"
    GAME_OVER = "game-over"


class Climb(NamedTuple):
    to_go: int
    rolls: int = 0

    def legal_moves(self):
        return [roll for roll in range(1, 7) if not self.fault(roll)]

    def fault(self, roll):
        if self.outcome():
            return Fault(Rule.GAME_OVER)
        return None if 1 <= roll <= 6 else Fault(Rule.DIE_RANGE, {"roll": roll})

    def after(self, roll):
        return Climb(self.to_go - roll, self.rolls + 1)

    def outcome(self):
        return Outcome((self.rolls,)) if self.to_go <= 0 else None


class LadderReferee(Referee):
    def __init__(self, state, report):
        self.state, self.report = state, report

    def take(self, line):
        if not (found := ROLL.fullmatch(line.text)):
            raise Unreadable(Message("ladder.expected"))
        if fault := self.state.fault(int(found[1])):
            self.report.add(line, fault.rule, Message(f"ladder.{fault.rule}", **fault.facts))
        else:
            self.state = self.state.after(int(found[1]))

    def finish(self):
        self.report.finished = bool(self.state.outcome())


def play(state, chance, with_log):
    log = []
    while not state.outcome():
        roll = chance.choice(state.legal_moves())
        state, log = state.after(roll), [*log, f"climb {roll}"]
    return state.outcome(), log


class LadderSimulation(Simulation):
    measure, batch = Message("ladder.rolls"), 1000

    def __init__(self, start):
        super().__init__()
        self.play = partial(play, start)

    def record(self, outcome):
        self.tally.add(outcome.scores[0])

    def as_json(self):
        return {"rolls": self.tally.as_json()}

    def lines(self, language):
        return []


class Notation:
    def keys(self, spec):
        return ()

    names = keys

    def is_play(self, line, spec):
        return bool(ROLL.fullmatch(line.text))

    is_turn = is_play

    def holds_turn(self, text, spec):
        return bool(ROLL.search(text))

    def blank(self, spec, language):
        return ["# climb 4"]


class Pages:
    def pages(self, spec, setup, report=None):
        head, body = setup.area.split_top(20, 5)
        rungs = [rectangle(box, Style(None, setup.ink)) for box in body.cells(1, spec.rungs, 2)]
        return [setup.page([*title(setup, head, spec.title), *rungs])]

    def log_page(self, spec, setup):
        return setup.page([])


class Ladder:
    name, formats, options = "ladder", ("pdf", "svg"), ()
    notation, pages = Notation, Pages

    def read(self, source):
        return convert(source, LadderSpec)

    def rules_of(self, spec):
        return {"rungs": spec.rungs}

    def start(self, spec):
        return Climb(spec.rungs)

    def with_options(self, spec, given):
        return spec

    def referee(self, spec, file, line, marking):
        return LadderReferee(self.start(spec), Report(file, line, self.name))

    def simulation(self, spec, bot, cores):
        return LadderSimulation(self.start(spec))


if __name__ == "__main__":
    here = os.path.dirname(__file__)
    register(Ladder(), os.path.join(here, "templates"), os.path.join(here, "catalogues"))
    run()
