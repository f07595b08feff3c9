"""Seeded mutations of logs, specs and codes. Each gives a result or a RollwriteError.

FUZZ_SCALE multiplies the number of tries. A hang trips the watchdog, which prints where it was.
"""

import faulthandler
import json
import os
import random
import re
import sys
from contextlib import suppress

import pytest
from helpers import EXAMPLES, write

import rollwrite
from rollwrite.core.letters import ALPHABET, check_letters
from rollwrite.core.templates import template_names
from rollwrite.games import load_spec
from rollwrite.language import ENGLISH
from rollwrite.printing.new import spec_text
from rollwrite.scoring.round import Round
from rollwrite.scoring.tables import round_table
from rollwrite.scoring.views import problem_line, underlined

SCALE = int(os.environ.get("FUZZ_SCALE", "1"))
CODE = "ANFM-F9K6-PKV2-3V6C-XREE-THJ9-2Y7M-TJT2-FCT"
LOGS = [path.read_text("utf-8")[:900] for path in sorted(EXAMPLES.glob("*.log"))]
LOGS += [f"game: {CODE}\nfield A\nN1-S6\npass\n4 5 4: N4-S5\nout of hammers\nfield B\npasses: 2"]
WORDS = [
    "field",
    "field D",
    "game:",
    "spec: wahoo-six",
    "pass",
    "passes: 4",
    "out of hammers",
    "abandon",
    "hammers left: 1",
    "rank: x",
    "bulls:",
    "score:",
    "players:",
    "first: red 3, green 3",
    "at red: H1 H2 H3 H4",
    "winner: red",
    "base",
    "centre",
    "start",
    "H1",
    "N1",
    "to",
    "r",
    "x",
    "0",
    "-1",
    "7",
    "12",
    "56",
    "999",
    "1e400",
    "nan",
    "inf",
    "0.5",
    "true",
    "1979-05-27",
    "[]",
    "{}",
    "[[1, 1]]",
    "[[fields]]",
    "[layout.text]",
    '""',
    '"auto"',
    '"300mm"',
    "extends =",
    '"',
    "'",
    '"""',
    "#",
    " # ",
    ",",
    ";",
    ":",
    "-",
    "=",
    ".",
    "(",
    ")",
    "[",
    "]",
    "\\",
    "\t",
    "\r",
    "\n",
    "\x00",
    "\x1b",
    "\xa0",
    "\ufeff",
    "\u2028",
    "²",
    "٣",
    "İ",
    "ß",
    "ſ",
    "K",
    "“",
    "→",
    "牛",
    "🐂",
    "%s",
    "{n}",
]


def mutated(text, chance):
    for _ in range(chance.choice([1, 1, 1, 2, 3, 8])):
        parts = re.findall(chance.choice([r"(?s).", r"\w+|\W", r".*\n?"]), text) or [""]
        here, there = chance.randrange(len(parts)), chance.randrange(len(parts))
        word = chance.choice(WORDS)
        parts[here] = chance.choice(
            [
                "",
                word,
                word + "\n" + parts[here],
                parts[here] + word,
                parts[there],
                parts[here] * chance.choice([2, 9, 200]),
            ]
        )
        text = "".join(parts)[:30_000]
    return text


def with_another_value(text, chance):
    """Still TOML, so that the checks behind the parser get their share."""
    value = chance.choice(list(re.finditer(r'(?m)^\w+ = ([^#\n]*"|[^#\n]*)', text)))
    numbers = re.sub(
        "[0-9]+", lambda _: str(chance.choice([0, 1, 2, 3, 4, 5, 8, 12, 60, 1000])), value[1]
    )
    other = chance.choice(
        [numbers, numbers, chance.choice(WORDS), json.dumps(mutated(value[1].strip('" '), chance))]
    )
    return text[: value.start(1)] + other + text[value.end(1) :]


def saved(text, chance):
    content = text.encode(chance.choice(["utf-8"] * 6 + ["utf-16", "cp1250"]), "replace")
    if content and chance.random() < 0.1:
        place = chance.randrange(len(content))
        content = content[:place] + chance.randbytes(chance.randint(0, 3)) + content[place + 1 :]
    return content


def tries(count, label):
    for index in range(count * SCALE):
        faulthandler.dump_traceback_later(120, exit=True, file=sys.__stderr__)
        yield random.Random(repr((index, label)))
    faulthandler.cancel_dump_traceback_later()


@pytest.fixture(autouse=True)
def watchdog_off_afterwards():
    yield
    faulthandler.cancel_dump_traceback_later()


@pytest.mark.slow
def test_logs():
    verdicts = set()
    for chance in tries(1500, "log"):
        content = saved(mutated(chance.choice(LOGS), chance), chance)
        with suppress(rollwrite.RollwriteError):
            for result in rollwrite.check(write("log", content), keep_going=chance.random() < 0.5):
                own = result._result
                assert json.dumps(result.data)
                assert round_table(Round("", [own], []), ENGLISH).rows
                assert all(isinstance(line, str) for line in own.summary.lines(ENGLISH))
                for problem in own.problems:
                    assert problem.message and 1 <= problem.column <= len(problem.text) + 1
                    shown = problem_line(problem, own.source, ENGLISH), *underlined(problem)
                    assert "\x1b" not in "".join(shown)
                verdicts.add(result.legal)
                if chance.random() < 0.01:
                    rollwrite.draw([result], "out.pdf")
    assert verdicts == {True, False}


@pytest.mark.slow
def test_specs():
    texts = [spec_text(load_spec(name), "spec.toml") for name in (*template_names(), CODE)]
    built = refused = 0
    for chance in tries(400, "spec"):
        text = chance.choice([mutated, with_another_value, with_another_value])(
            chance.choice(texts), chance
        )
        try:
            spec = rollwrite.load_spec(write("spec.toml", saved(text, chance)))
        except rollwrite.RollwriteError as error:
            assert error.file == "spec.toml"
            refused += 1
            continue
        assert rollwrite.check_text(chance.choice(LOGS), spec=spec)
        with suppress(rollwrite.RollwriteError):
            if chance.random() < 0.25:
                built += bool(rollwrite.build(spec, "out.pdf", log_page=True).pages)
    assert built and refused


def test_codes():
    accepted = refused = 0
    for chance in tries(1000, "code"):
        code = mutated(CODE, chance)
        if chance.random() < 0.6:
            # With right check letters, so that the unpacking behind them is reached.
            letters = "".join(
                c if chance.random() < 0.95 else chance.choice(ALPHABET)
                for c in CODE[:-2].replace("-", "")
            )
            letters += "".join(chance.choices(ALPHABET, k=chance.choice([0, 0, 5, 60])))
            code = letters + check_letters(letters)
        try:
            accepted += rollwrite.load_spec(code).game == "raging-bulls"
        except rollwrite.RollwriteError:
            refused += 1
    assert accepted and refused
