"""From a school's list to the league, through a heap of simulated pictures, with nothing typed."""

import json
from io import BytesIO
from pathlib import Path

import pytest
from browsing import league_from_files
from bulls_moves import legal_moves
from helpers import json_lines, run, write
from PIL import Image
from simulated_pictures import Drawn, picture_of

import rollwrite
from rollwrite.bulls.bots.playing import play_game
from rollwrite.bulls.rules.moves import Draw, GiveUp, Pass
from rollwrite.core.chance import Chance
from rollwrite.games import load_spec

FIRST_NAMES = ["Ola", "Kuba", "Zofia", "Michał", "Łucja", "Jędrzej", "Małgorzata"]
PEOPLE = [(first, last) for last in ("Nowak", "Mięta", "Żak", "Wróbel") for first in FIRST_NAMES]
PEOPLE[-1] = ("Kuba", "Nowak")  # the second
NAMES = [f"{first} {last}" for first, last in PEOPLE[:-1]] + ["Kuba Nowak (2)"]
WEEKS = ["Week 1", "Week 2", "Week 10"]


def pupil(chance):
    """Draws any legal fence, so that the sheets differ although the rolls are the same."""

    def move(state):
        if not state.dice:
            return GiveUp() if len(state.open_field.turns) >= 9 or not state.hammers else None
        fences = [move for move in legal_moves(state) if isinstance(move, Draw)]
        return chance.choice(fences) if fences else Pass()

    return move


def plain_picture(image):
    image.save(content := BytesIO(), "JPEG")
    return content.getvalue()


def pictures_of_round(week):
    """Print a round, and give each pupil's total, or None, and the pictures that come back."""
    done = run(
        *("generate", "quick-round-up", "--names", "list.csv", "--round", WEEKS[week]),
        *("--seed", week, "--rolls", week, "--json", "-o", "class.pdf", "--map", "map.json"),
    )
    pdf, places = Path("class.pdf").read_bytes(), json.loads(Path("map.json").read_text())
    totals, pictures = [], []
    for page, sheet in enumerate(json_lines(done)):
        chance = Chance("pupil", week, page)

        def take(drawn, kind=("scan", "phone")[page % 2], page=page, chance=chance):
            pictures.append(picture_of(pdf, places, drawn, kind, chance.below(10**6), page, 1700))

        if page == week:  # away that day, and the sheet came back blank
            totals.append(None)
            take([])
            continue
        game = play_game(load_spec(sheet["code"]), pupil(chance), chance)
        totals.append(game.total)
        take([whole := Drawn.of(game)])
        if page == 1 + week:  # a retake, which in the first week is of one of the two Kubas
            take([whole], "phone")
        elif page == 10 + week:  # taken when only the first field was played
            take([Drawn({"A": whole.fields["A"]})])
        elif page == 20 + week:
            pictures.append(pictures[-1])
    back = Image.effect_noise((1240, 1754), 2).point(lambda grey: grey + 120 - week)
    return totals, [*pictures, plain_picture(back)]


@pytest.mark.slow
def test_a_term_goes_from_its_list_to_its_league_in_every_entry_point(app):
    rows = (f"{number};{last};{first};4b" for number, (first, last) in enumerate(PEOPLE, 1))
    write(
        "list.csv", "\r\n".join(["Klasa 4b", "Lp.;Nazwisko;Imię;Oddział", *rows]).encode("cp1250")
    )
    totals, pictures = zip(*map(pictures_of_round, range(len(WEEKS))), strict=True)
    stray = plain_picture(Image.effect_mandelbrot((1600, 1200), (-2, -1.2, 1, 1.2), 60))
    heap = [stray, *(picture for of_round in pictures for picture in of_round)]
    numbers = Chance("names").sample(range(10_000), len(heap))
    files = {f"IMG_{number}.jpg": one for number, one in zip(numbers, heap, strict=True)}
    for name, content in files.items():
        write(f"photos/{name}", content)

    done = run("league", "photos", "--json", "-o", "league.csv")
    league = json_lines(done)
    # Only a score that is marked as needing a look may differ from what was played.
    scores = dict(zip(NAMES, map(list, zip(*totals, strict=True)), strict=True))
    unsure = [(row, week) for row in league for week in row["unsure"]]
    assert len(unsure) <= len(heap) / 8
    for row, week in unsure:
        assert scores[row["player"]][week] is not None
        scores[row["player"]][week] = row["rounds"][week]
    sums = {name: sum(filter(None, own)) for name, own in scores.items()}
    right = {
        name: (1 + sum(other > sums[name] for other in sums.values()), own, sums[name])
        for name, own in scores.items()
    }
    assert {row["player"]: (row["place"], row["rounds"], row["total"]) for row in league} == right
    assert done.returncode == 2 and done.stderr.count("could not be read") == 1  # the stray one
    heading = Path("league.csv").read_text("utf-8-sig").splitlines()[0]
    assert (
        heading.startswith(f"place,player,{','.join(WEEKS)},total") and "1 sheet could" in heading
    )

    assert list(rollwrite.league(["photos"]).rows) == league

    shown = [row for row in league_from_files(app, dict(sorted(files.items()))) if row[0]]
    assert {
        player: (
            int(place),
            [None if c == "–" else int(c.rstrip("?")) for c in cells],
            int(total.rstrip("?")),
        )
        for place, player, *cells, total in shown
    } == right
