"""Simulated games of Raging Bulls. The state keeps the rules, and a bot only chooses."""

from collections.abc import Callable, Iterator

from rollwrite.bulls.rules.model import BullsSpec, Dice
from rollwrite.bulls.rules.moves import Draw, GiveUp, Pass, Roll
from rollwrite.bulls.rules.play import endless_rolls
from rollwrite.bulls.rules.state import BullsState
from rollwrite.core.chance import Chance

# A bot is a pure function of a position whose open field has its bulls. After a roll it returns a
# fence or a pass. Before one it returns GiveUp, or None to roll.
Choice = Draw | Pass | GiveUp | None
Bot = Callable[[BullsState], Choice]


def play_field(state: BullsState, bot: Bot, rolls: Iterator[Dice]) -> None:
    """Play the open field to its end, or to that of these rolls."""
    while play := state.open_field:
        if move := bot(state):
            state.push(move)
        elif dice := play.printed_roll or next(rolls, None):
            state.push(Roll(dice))
        else:
            state.give_up()


def play_game(spec: BullsSpec, bot: Bot, chance: Chance) -> BullsState:
    """Play a whole game with a bot, rolling any bulls that the sheet does not print."""
    state, rolls = BullsState(spec), endless_rolls(spec.rules.die, chance)
    while not state.finished:
        play = state.open(state.next_field)
        if not play.has_bulls:
            state.place_bulls(chance.sample(play.geometry.free_spots, play.field.bull_count))
        play_field(state, bot, rolls)
    return state
