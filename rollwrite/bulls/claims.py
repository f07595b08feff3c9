"""Holding what a player wrote down against what the game gives."""

from rollwrite.bulls.log import Claim
from rollwrite.bulls.report import field_sum, total_sum
from rollwrite.bulls.rules import FieldPlay, GamePlay
from rollwrite.core.phrases import counted, listed, quoted
from rollwrite.core.words import translations
from rollwrite.log.lines import fold


def wrong_score(play: FieldPlay, claim: Claim) -> str | None:
    if int(claim.value) == play.score:
        return None
    message = f"Field {play.field.name} scores {play.score}, not {claim.value}: {field_sum(play)}."
    if loose := play.loose:
        are = "bull at {} is" if len(loose) == 1 else "bulls at {} are"
        spots = listed(f"({bull})" for bull in loose)
        message += f" The {are.format(spots)} loose, so unused posts earn nothing."
    return message


def wrong_hammers(game: GamePlay, claim: Claim, dice_checked: bool) -> str | None:
    """Without dice, passes may have gone unrecorded, so fewer hammers may be left."""
    claimed = int(claim.value)
    if claimed == game.hammers or (claimed < game.hammers and not dice_checked):
        return None
    return (
        f"The game starts with {counted(game.spec.rules.hammers, 'hammer')}, and the passes in "
        f"this log leave {game.hammers}, not {claimed}."
    )


def wrong_total(game: GamePlay, claim: Claim) -> str | None:
    if int(claim.value) == game.total:
        return None
    message = f"The total is {game.total}, not {claim.value}: {total_sum(game)}."
    return message if game.finished else f"{message} {_unfinished(game)}"


def wrong_rank(game: GamePlay, claim: Claim) -> str | None:
    rank, claimed = game.rank, _letters(claim.value)
    if not rank:
        return f"An unfinished game has no rank. {_unfinished(game)}"
    if claimed == _letters(rank.name) or claimed in map(_letters, translations(rank.name)):
        return None
    return f"A total of {game.total} is {quoted(rank.name, 60)}, not {quoted(claim.value)}."


def _unfinished(game: GamePlay) -> str:
    return (
        f"The log stops before field {game.spec.fields[-1].name}, so hammers do not count. "
        'If the game is over, add a "field" line for each field that was given up.'
    )


def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, fold(name))) or name
