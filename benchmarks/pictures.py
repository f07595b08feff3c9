"""How well, how fast and in how much memory simulated pictures are read.

Arguments choose the parts: accuracy, speed, memory, refusals. `--first` chooses the seeds, and
`--count` the number of pictures of each kind.
`--keep FOLDER`, or ROLLWRITE_PICTURES, keeps the pictures for a later run.
"""

import argparse
import os
import pickle
import statistics
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from functools import partial
from io import BytesIO
from pathlib import Path

from PIL import Image, ImageOps
from simulated_pictures import COVERS, KINDS, TROUBLES, picture_of
from simulated_pictures.samples import Sample, marks_of, sample, troubled, unordered
from timing import ROLLWRITE, Ratio, Row, against, race, seconds

import rollwrite
from rollwrite.bulls.log.writing import format_marks
from rollwrite.core.pool import all_cores, parallel_map
from rollwrite.games import load_spec
from rollwrite.language import ENGLISH
from rollwrite.printing.build import build
from rollwrite.printing.options import Printing
from rollwrite.scoring.pictures import PictureFile, check_pictures
from rollwrite.scoring.settings import Settings
from rollwrite.scoring.views import as_json

# The reader was tuned on seeds below this one.
FIRST_UNTUNED = 2_000_000
# A child's peak memory starts at its parent's, so a small process has to launch it.
LAUNCHER = (
    "import resource as r, subprocess as s, sys; s.run(sys.argv[1:], stdout=s.DEVNULL); "
    "print(r.getrusage(r.RUSAGE_CHILDREN).ru_maxrss / 1024)"
)


def read(content: bytes):
    return list(check_pictures([PictureFile("picture", content)], Settings()))


def kept_sample(folder: Path | None, kind: str, seed: int) -> Sample:
    path = folder and folder / f"{kind}-{seed}.pickle"
    if path and path.exists():
        return pickle.loads(path.read_bytes())
    made = sample(seed, kind) if kind in KINDS else troubled(seed, kind)
    if path:
        path.write_bytes(pickle.dumps(made))
    return made


def outcome(folder: Path | None, picture: tuple[str, int]) -> Counter[str]:
    """A picture of two sheets is exact only if both are."""
    made = kept_sample(folder, *picture)
    readings, faults = read(made.content), Counter[str]()
    refused = len(readings) != len(made.games) or not all(each.marks for each in readings)
    for game, reading in zip(made.games, readings, strict=False):
        marks = marks_of(made.spec, game)
        lines = [line.text for line in format_marks(made.spec, marks, ENGLISH)]
        [truth] = rollwrite.check_text("\n".join([f"game: {made.spec.origin.reference}", *lines]))
        if not reading.marks:
            continue
        faults["illegal"] += not truth.legal
        faults["called illegal"] += not (truth.legal or reading.legal)
        # An illegal sheet's total depends on the order of its fences, which no picture shows.
        is_misread = unordered(reading.marks) != unordered(marks)
        seen = as_json(reading)
        differs = is_misread and any(seen[key] != truth.data[key] for key in ("total", "legal"))
        others = [
            unordered(doubt.other.of(reading.marks)) for doubt in reading.doubts if doubt.other
        ]
        faults["misread"] |= is_misread
        faults["other right"] |= unordered(marks) in others
        faults["peeking"] |= any("sheet_under" in note.key for note in reading.notes)
        faults["look"] |= reading.needs_a_look
        faults["wrong"] |= differs
        faults["silent"] |= differs and not reading.needs_a_look
    faults.update(pictures=1, refused=refused, exact=not (refused or faults["misread"]))
    if faults["misread"] or (refused and made.kind not in COVERS):
        print(*picture, dict(+faults), file=sys.stderr)
    return faults


def accuracy(options: argparse.Namespace) -> Iterator[str]:
    yield (
        "| simulated pictures | exact | refused | misread | of those, the other reading was right "
        "| need a look | wrong total or verdict | of those, need no look |"
    )
    yield "|---" * 8 + "|"
    columns, total = (
        ("exact", "refused", "misread", "other right", "look", "wrong", "silent"),
        Counter[str](),
    )
    for number, kind in enumerate((*KINDS, *TROUBLES)):
        first = options.first + 10_000 * number
        seeds = range(first, first + options.count)
        pictures = [(kind, seed) for seed in seeds]
        count = sum(
            parallel_map(partial(outcome, options.keep), pictures, options.cores, 4), Counter[str]()
        )
        total += count
        total["truly peeking"] += count["peeking"] * (kind == "peeking")
        yield (
            f"| {count['pictures']} {kind} | "
            + " | ".join(str(count[key]) for key in columns)
            + " |"
        )
    yield (
        f"| all {total['pictures']:,} | " + " | ".join(f"{total[key]:,}" for key in columns) + " |"
    )
    yield f"\nOf {total['illegal']} illegal sheets, {total['called illegal']} were called illegal."
    true, false = total["truly peeking"], total["peeking"] - total["truly peeking"]
    yield f"Of {options.count} sheets that peek out, {true} got their note, as did {false} others."


def decode(content: bytes) -> None:
    Image.open(BytesIO(content)).load()


def speed(options: argparse.Namespace) -> Iterator[Row]:
    """In a process that has read each once, as one that reads a class's pictures soon has."""
    photos = [sample(options.first + seed, "phone", 4000).content for seed in range(45)]
    # Pillow then keeps its memory. Without this, by chance, it can take half as long again.
    Image.core.set_blocks_max(8)
    times = []
    for photo in photos:
        rounds = [[seconds(partial(work, photo)) for work in (read, decode)] for _ in range(4)]
        times.append([statistics.median(column) for column in zip(*rounds[1:], strict=True)])
    ours, theirs = zip(*times, strict=True)
    detail = against(ours, "Pillow", theirs)
    yield Row("read a 12 MP photo", Ratio.of(ours, theirs), "× Pillow's decoding", "≤ 6", detail)


def peak_megabytes(path: Path) -> float:
    command = [sys.executable, "-m", "rollwrite", "check", path, "--csv", "--cores", "1"]
    launch = [sys.executable, "-c", LAUNCHER, *command]
    return float(subprocess.check_output(launch, stderr=subprocess.DEVNULL))


def memory(options: argparse.Namespace) -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        photo, pdf = Path(folder, "photo.jpg"), Path(folder, "scans.pdf")
        photo.write_bytes(sample(options.first, "phone", 4000).content)
        yield Row("memory for a 12 MP photo", Ratio(peak_megabytes(photo)), " MB", "≤ 400")
        scans = [Image.open(BytesIO(sample(options.first + n, "scan").content)) for n in range(10)]
        peaks = []
        for pages in (30, 300):
            scans[0].save(pdf, save_all=True, append_images=(scans * 30)[1:pages], resolution=200)
            peaks.append(peak_megabytes(pdf))
        few, many = peaks
        both = f"{many:.0f} MB and {few:.0f} MB"
        yield Row("memory for 300 pages", Ratio(many / few), "× that for 30", "≤ 1.05", both)


def unscorable(good: bytes, folder: Path) -> dict[str, bytes]:
    def photo(spec: str | Path, page: int = 0, **printing: bool) -> bytes:
        pdf = build(load_spec(str(spec)), "pdf", Printing(paper="a4", **printing)).contents[0]
        return picture_of(pdf, {}, [], "phone", 1, page, 4000)

    def jpeg(image: Image.Image) -> bytes:
        image.save(content := BytesIO(), "JPEG", quality=90)
        return content.getvalue()

    whole = Image.open(BytesIO(photo("raging-bulls")))
    covered, (width, height) = whole.copy(), whole.size
    covered.paste("tan", (width // 2, height // 4, width * 4 // 5, height // 2))
    Image.new("1", (12_000, 12_000)).save(huge := BytesIO(), "PNG")
    (variant := folder / "variant.toml").write_text('extends = "quick-round-up"\nlayout.qr = false')
    return {
        "a cut-off file": good[: len(good) // 2],
        "a picture past the limit": huge.getvalue(),
        "half a sheet": jpeg(whole.crop((0, 0, width, height // 2))),
        "a covered field": jpeg(covered),
        "a mirrored sheet, which is scored": jpeg(ImageOps.mirror(Image.open(BytesIO(good)))),
        "the log page": photo("raging-bulls", 1, log_page=True),
        "a Wahoo board": photo("wahoo"),
        "the page on how to play": photo("raging-bulls", 1, how_to_play=True),
        "a variant without its QR code": photo(variant),
    }


def refusals(options: argparse.Namespace) -> Iterator[str]:
    """Whole processes, against one that scores a 12 MP photo."""
    yield "| refusing | × the time to score a photo | rounds | medians |\n|---|---|---|---|"
    with tempfile.TemporaryDirectory() as name:
        good, bad = Path(name, "good"), Path(name, "bad")
        good.write_bytes(sample(options.first, "phone", 4000).content)
        for what, content in unscorable(good.read_bytes(), Path(name)).items():
            bad.write_bytes(content)
            commands = [[*ROLLWRITE, "check", path] for path in (bad, good)]
            codes = [read(path.read_bytes())[0].exit_code for path in (bad, good)]
            assert [code == 2 for code in codes] == ["scored" not in what, False], what
            ours, theirs = race(commands, 5, codes)
            ratio, detail = Ratio.of(ours, theirs), against(ours, "scoring", theirs)
            yield f"| {what} | {ratio.value:.2f} | {ratio.spread} | {detail} |"


if __name__ == "__main__":
    parts = {"accuracy": accuracy, "speed": speed, "memory": memory, "refusals": refusals}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=list(parts))
    parser.add_argument("--first", type=int, default=FIRST_UNTUNED)
    parser.add_argument("--count", type=int, default=300)
    parser.add_argument("--cores", type=int, default=all_cores())
    parser.add_argument("--keep", type=Path, default=os.environ.get("ROLLWRITE_PICTURES"))
    chosen = parser.parse_args()
    for part in chosen.parts:
        if part in ("speed", "memory"):
            print("| work | result | photos | target | medians |\n|---|---|---|---|---|")
        print(*parts[part](chosen), "", sep="\n", flush=True)
