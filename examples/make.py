"""Makes the ready-to-print files and the pictures. Run it after changing how a page looks."""

import sys
from pathlib import Path

import rollwrite

HERE = Path(__file__).resolve().parent
READY = (
    "raging-bulls",
    "little-calves",
    "wahoo",
    "wahoo-partners",
    "wahoo-stars",
    "wahoo-six",
    "wahoo-six-partners",
)
GALLERY = ("little-calves", "quick-round-up", "muddy-meadows", "broken-posts", "big-ranch")


def make(folder: Path) -> None:
    pictures = folder / "pictures"
    pictures.mkdir(parents=True, exist_ok=True)
    for paper in ("a4", "letter"):
        for name in READY:
            rollwrite.build(name, folder / f"{name}-{paper}.pdf", paper=paper)
        drill = folder / f"wahoo-drill-16mm-{paper}.pdf"
        rollwrite.build("wahoo", drill, paper=paper, marble="16mm", drill=True)
    for name in READY:
        rollwrite.build(name, folder / f"{name}-pl-a4.pdf", paper="a4", lang="pl")
    drill = folder / "wahoo-drill-16mm-pl-a4.pdf"
    rollwrite.build("wahoo", drill, paper="a4", lang="pl", marble="16mm", drill=True)
    for name in ("raging-bulls", "wahoo"):
        for lang, paper in (("en", "a4"), ("en", "letter"), ("pl", "a4")):
            path = folder / f"{name}-how-to-play-{'pl-' * (lang == 'pl')}{paper}.pdf"
            rollwrite.build(name, path, paper=paper, lang=lang, how_to_play=True)
        rollwrite.build(name, pictures / f"{name}.png", paper="letter", dpi=100)
    for name in GALLERY:
        rollwrite.build(name, pictures / f"{name}.png", paper="letter", dpi=60)
    rollwrite.build(
        HERE / "family-board.toml", pictures / "family-board.png", paper="letter", dpi=60
    )
    for name in ("dragon-pens", "lake-wahoo"):
        spec = HERE / name / f"{name}.toml"
        rollwrite.build(spec, pictures / f"{name}.png", paper="letter", dpi=80)
    for name in ("bulls-game", "rules-question"):
        results = rollwrite.check(HERE / f"{name}.log")
        rollwrite.draw(results, pictures / f"{name}.png", paper="letter", dpi=80)


if __name__ == "__main__":
    make(Path(sys.argv[1]) if sys.argv[1:] else HERE)
