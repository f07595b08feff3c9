"""A sample of each request that the page sends to Python, with the files that they name."""

from io import BytesIO

from helpers import ROOT
from PIL import Image
from scored_sheets import THREE_SHEETS, game
from workbooks import ods, xlsx

BULLS, WAHOO = {"sheet": "raging-bulls"}, {"sheet": "wahoo"}
QUICK = {"sheet": "quick-round-up"}
FIELDS = [
    {"bulls": [f"{row},{column}" for row, column in bulls], "fences": list(fences)}
    for bulls, fences in game(0).fields.values()
]
MARKED = {"kind": "marks", "label": "1", "player": "Łucja", **BULLS}
MARKED["marks"] = {"fields": FIELDS, "hammers_left": 1}
LOG = {"kind": "log", "label": "three", "file": "three"}
ROUND = {"name": "May", "entries": [MARKED, LOG]}
TABLE = {"season": {"rounds": [ROUND]}, "is_league": False, "paper": "a4"}
PUZZLES = {"seed": "a", "difficulty": "hard", "answers": True}
RACE = {**WAHOO, "players": ["red", "green"], "moves": ["6", "1", "6"]}
ARTFUL = {
    "sheet": 'extends = "quick-round-up"\n[layout.art]\n'
    'logo = "a.png"\nbull = "a.svg"\nbackground = "a.jpg"\n'
}


def picture(kind, mode):
    Image.linear_gradient("L").resize((600, 400)).convert(mode).save(content := BytesIO(), kind)
    return content.getvalue()


FILES = {
    "a.png": picture("PNG", "RGBA"),
    "a.jpg": picture("JPEG", "RGB"),
    "a.svg": b'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9">'
    b'<circle cx="4.5" cy="4.5" r="4" fill="#4a4"/></svg>',
    "three": THREE_SHEETS,
    "slip": (ROOT / "examples/mistake.log").read_bytes(),
    "race": (ROOT / "examples/wahoo-game.log").read_bytes(),
    "a.csv": "Nazwisko;Imię\r\nŻółć;Łucja\r\n".encode("cp1250"),
    "a.xlsx": xlsx(Class=[["Name"], ["Ola"]]),
    "a.ods": ods(Class=[["Name"], ["Ola"]]),
    "a.toml": b'extends = "wahoo"\ntitle = "Ours"\n',
    "deep.toml": b"a = " + b"[" * 5000,
    "a.ttf": (ROOT / "rollwrite/page/fonts/Alegreya-Black.ttf").read_bytes(),
}
REQUESTS = [
    ("print.card", WAHOO),
    ("print.preview", {**BULLS, "names": ["Łucja"], "options": {"font": "a.ttf"}}),
    ("print.file", {**QUICK, "puzzles": PUZZLES, "options": {"copies": 2, "rolls": "a"}}),
    ("print.file", {**BULLS, "link": "https://example.org/", "options": {"how_to_play": True}}),
    ("print.file", {**WAHOO, "options": {"marble": "16mm", "drill": True}}),
    ("print.file", {**WAHOO, "format": "svg"}),
    ("print.file", {**QUICK, "more": ["wahoo"], "options": {"cover": True, "duplex": True}}),
    ("print.preview", {**QUICK, "puzzles": {"seed": "a", "difficulty": "rising"}}),
    ("print.class_list", {"file": "a.csv"}),
    ("print.class_list", {"file": "a.xlsx"}),
    ("print.class_list", {"file": "a.ods"}),
    ("score.sheet", {"sheet": "muddy-meadows"}),
    ("score.judge", MARKED),
    ("score.as_log", MARKED),
    ("score.check", {**LOG, "file": "slip"}),
    ("score.check", {**LOG, "file": "race"}),
    ("score.drawing", {"entry": {**LOG, "file": "race"}, "paper": "a4"}),
    ("score.drawn_file", {"entry": MARKED, "paper": "letter"}),
    ("pictures.identify", {"file": "a.toml"}),
    ("class.table", {"round": ROUND, "names": ["Kuba"]}),
    ("class.sort", {"round": {**ROUND, "entries": [{**MARKED, "round": "2"}]}, "rounds": ["10"]}),
    ("class.hand_back", {"round": ROUND, "paper": "a4"}),
    ("class.standings", {"rounds": [ROUND, {**ROUND, "name": "June"}]}),
    *(("class.file", {**TABLE, "format": kind}) for kind in ("pdf", "xlsx", "csv")),
    ("design.edit", {**BULLS, "change": {"name": "title", "value": "Żubry"}}),
    ("design.read", {"files": ["a.toml"]}),
    ("design.edit", {**ARTFUL, "change": {"name": "art_hammer", "value": "b.png"}}),
    ("design.par", {"sheet": "muddy-meadows"}),
    ("design.trial", QUICK),
    ("design.balance", WAHOO),
    ("design.ranks", QUICK),
    ("design.preview", {**WAHOO, "what": "pdf"}),
    *(("design.file", {**WAHOO, "what": what}) for what in ("dxf", "spec")),
    ("solo.turn", {**QUICK, "moves": [], "seed": "a", "move": "chance"}),
    ("solo.with_rolls", {**QUICK, "seed": "a"}),
    ("race.board", WAHOO),
    ("race.turn", {**RACE, "seed": "a", "move": "bot"}),
    ("race.log", RACE),
]
REFUSED = [
    ("print.card", {"sheet": "raging-bull"}),
    ("print.file", {**BULLS, "options": {"paper": "a5", "per_page": 4}}),
    ("design.read", {"files": ["deep.toml"]}),
]


def files_named(values, files=FILES):
    return {name: content for name, content in files.items() if repr(name) in repr(values)}
