"""Makes the ready-to-print files and the pictures. Run it after changing how a page looks."""

import sys
from pathlib import Path

import rollwrite

HERE = Path(__file__).resolve().parent
GALLERY = ("little-calves", "quick-round-up", "muddy-meadows", "broken-posts", "big-ranch")


def make(folder: Path) -> None:
    pictures = folder / "pictures"
    pictures.mkdir(parents=True, exist_ok=True)
    for paper in ("a4", "letter"):
        for name in ("raging-bulls", "wahoo", "wahoo-six"):
            rollwrite.build(name, folder / f"{name}-{paper}.pdf", paper=paper)
        drill = folder / f"wahoo-drill-16mm-{paper}.pdf"
        rollwrite.build("wahoo", drill, paper=paper, marble="16mm", drill=True)
    for name in ("raging-bulls", "wahoo"):
        rollwrite.build(name, folder / f"{name}-pl-a4.pdf", paper="a4", lang="pl")
        rollwrite.build(name, pictures / f"{name}.png", paper="letter", dpi=100)
    for name in GALLERY:
        rollwrite.build(name, pictures / f"{name}.png", paper="letter", dpi=60)
    rollwrite.build(
        HERE / "family-board.toml", pictures / "family-board.png", paper="letter", dpi=60
    )
    for name in ("bulls-game", "rules-question"):
        results = rollwrite.check(HERE / f"{name}.log")
        rollwrite.draw(results, pictures / f"{name}.png", paper="letter", dpi=80)


if __name__ == "__main__":
    make(Path(sys.argv[1]) if sys.argv[1:] else HERE)
