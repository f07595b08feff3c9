"""From a school's list to the league, through simulated pictures, with no name or code typed."""

import json
from functools import partial
from pathlib import Path

import pytest
from bulls_moves import legal_moves
from helpers import json_lines, run, write
from simulated_pictures import Drawn, picture_of

import rollwrite
from rollwrite.bulls.bots.playing import play_game
from rollwrite.bulls.rules.moves import Draw, GiveUp, Pass
from rollwrite.core.chance import Chance
from rollwrite.games import load_spec

FIRST_NAMES = ["Ola", "Kuba", "Zofia", "Michał", "Łucja", "Jędrzej", "Małgorzata"]
SURNAMES = ["Mięta", "Żak"]


def pupil(chance):
    """Draws any legal fence, so that the sheets differ although the rolls are the same."""

    def move(state):
        if not state.dice:
            return GiveUp() if len(state.open_field.turns) >= 9 or not state.hammers else None
        fences = [move for move in legal_moves(state) if isinstance(move, Draw)]
        return chance.choice(fences) if fences else Pass()

    return move


def photograph(take, kind, path, chance):
    """As a teacher would, take it again after a doubt or a fault. Gives the count.

    The true score plays no part, so a wrong total on a clean report still fails the test.
    """
    for retakes in range(5):
        [result] = rollwrite.check(write(path, take(kind, chance.below(10**6), length=2000)))
        if result.legal and not result.data["read"]["doubts"]:
            return retakes
    raise AssertionError(f"five pictures of {path} all left a doubt or a fault")


@pytest.mark.slow
def test_a_class_goes_from_its_list_to_its_league():
    weeks = 2
    people = [(first, last) for last in SURNAMES for first in FIRST_NAMES]
    rows = (f"{number};{last};{first};4b" for number, (first, last) in enumerate(people, 1))
    write(
        "list.csv", "\r\n".join(["Klasa 4b", "Lp.;Nazwisko;Imię;Oddział", *rows]).encode("cp1250")
    )
    scores = {f"{first} {last}": [None] * weeks for first, last in people}
    retakes = 0
    for week in range(weeks):
        done = run(
            *("generate", "--names", "list.csv", "--seed", week, "--rolls", week, "--json"),
            *("-o", "class.pdf", "--map", "map.json"),
        )
        pdf, places = Path("class.pdf").read_bytes(), json.loads(Path("map.json").read_text())
        for page, (name, sheet) in enumerate(zip(scores, json_lines(done), strict=True)):
            if page == week:  # away that day
                continue
            chance = Chance("pupil", week, page)
            game = play_game(load_spec(sheet["code"]), pupil(chance), chance)
            scores[name][week] = game.total
            take = partial(picture_of, pdf, places, [Drawn.of(game)], page=page)
            kind = ("scan", "phone")[page % 2]
            retakes += photograph(take, kind, f"week{week}/IMG_{chance.below(10**6)}.jpg", chance)
    done = run("league", *(f"week{week}" for week in range(weeks)), "--json")
    league = json_lines(done)
    assert done.returncode == 0, done.stderr
    assert retakes <= len(people) * weeks / 4
    assert {row["player"]: row["rounds"] for row in league} == scores
    totals = [sum(filter(None, scores[row["player"]])) for row in league]
    assert [row["total"] for row in league] == totals == sorted(totals, reverse=True)
    assert [row["place"] for row in league] == [totals.index(total) + 1 for total in totals]
