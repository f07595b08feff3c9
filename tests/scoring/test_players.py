"""Telling players apart by their names."""

from itertools import islice, product

import pytest

from rollwrite.scoring import players
from rollwrite.scoring.players import near_misses, roll_call, same_name


@pytest.mark.parametrize(
    ("first", "second", "same"),
    [
        ("Holt, Maya", "maya  holt", True),
        ("Holt,Maya (2)", "Maya Holt (2)", True),
        ("van der Berg, Anna Maria", "Anna Maria van der Berg", True),
        ("Kuba Nowak", "Kuba Nowak (2)", False),
        ("Nowak, Kuba", "Kuba Nowak (2)", False),
        ("Ola Mięta", "Ola Mieta", False),
    ],
)
def test_which_names_are_one_persons(first, second, same):
    assert (same_name(first) == same_name(second)) == same


def crowd(count):
    endings = islice(product("bcdfghjklmnprstw", repeat=3), count)
    return [f"Kuba No{''.join(letters)}ak" for letters in endings]


def test_every_near_name_is_found_however_many_there_are():
    names = [*crowd(1100), "Ola Mięta", "Mieta Ola", "Zosia Lis"]
    pairs = list(near_misses(names))
    assert ("Ola Mięta", "Mieta Ola") in pairs
    assert {name for pair in pairs for name in pair} == set(names[:-1])


def test_the_comparisons_grow_no_faster_than_the_names(monkeypatch):
    compared = []
    monkeypatch.setattr(players, "is_near", lambda *pair: compared.append(pair))
    names = crowd(2000)
    list(near_misses(names))
    list(roll_call(names[::2], names[1::2]))
    assert len(names) < len(compared) < 60 * len(names)


def test_the_roll_call_names_every_stranger_and_whom_they_may_be():
    remarks = [*map(str, roll_call(["Holt, Maya", "Ola Mięta"], [*crowd(60), "Maya Holt", "Ola"]))]
    assert len(remarks) == 62
    assert "Holt" not in remarks[0] and "Ola Mięta" in remarks[-1]
