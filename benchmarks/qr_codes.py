"""How often zxing-cpp alone reads a sheet's QR code from a small simulated photo.

A picture is 1,600 pixels long, turned any way, tilted by up to 35°, blurred, noisy and a JPEG.
The reader of sheets does more than this: it straightens and sharpens a code that fails.
"""

import io
import math
import sys

import numpy as np
import pypdfium2
import zxingcpp
from PIL import Image, ImageFilter

from rollwrite.bulls.sheet.geometry import code_box
from rollwrite.games import load_spec
from rollwrite.page.qr import side_of
from rollwrite.printing.build import build, build_map, with_options
from rollwrite.printing.options import Printing

NAME = ["Aleksandra Wiśniewska"]
LINK = "https://example.github.io/rollwrite/"


def photo_of(page: Image.Image, chance: np.random.Generator) -> Image.Image:
    turn, lean, tilt = *chance.uniform(0, 2 * math.pi, 2), math.radians(chance.uniform(0, 35))
    corners = np.array([(0, 0), (page.width, 0), page.size, (0, page.height)], float)
    flat = ((corners - corners.mean(0)) / max(page.size)) @ (1, 1j) * np.exp(-1j * lean)
    seen = (flat.real * math.cos(tilt) + 1j * flat.imag) / (1 + flat.real * math.sin(tilt) / 1.3)
    # People hold a phone roughly square to the page, whichever way up.
    seen *= np.exp(1j * (lean + turn // (math.pi / 2) * math.pi / 2 + chance.uniform(-0.15, 0.15)))
    seen -= complex(seen.real.min() + seen.real.max(), seen.imag.min() + seen.imag.max()) / 2
    size = (3200, 2400) if np.ptp(seen.real) > np.ptp(seen.imag) else (2400, 3200)
    seen *= chance.uniform(0.85, 0.97) * min(
        size[0] / np.ptp(seen.real), size[1] / np.ptp(seen.imag)
    )
    rows = []
    for at, (u, v) in zip(seen + complex(*size) / 2, corners, strict=True):
        x, y = at.real, at.imag
        rows += [(x, y, 1, 0, 0, 0, -u * x, -u * y), (0, 0, 0, x, y, 1, -v * x, -v * y)]
    view = np.linalg.solve(rows, corners.ravel())
    photo = page.transform(size, Image.PERSPECTIVE, view, Image.BILINEAR, fillcolor=90).reduce(2)
    photo = photo.filter(ImageFilter.GaussianBlur(chance.uniform(0.5, 1)))
    grey = 40 + np.asarray(photo) * 0.68 + chance.normal(0, 4, photo.size[::-1])
    Image.fromarray(grey.clip(0, 255).astype(np.uint8)).save(
        jpeg := io.BytesIO(), "JPEG", quality=70
    )
    return Image.open(jpeg)


def reads(photo: Image.Image) -> bool:
    larger = photo.resize((photo.width * 2, photo.height * 2), Image.BICUBIC)
    return any(zxingcpp.read_barcodes(each, zxingcpp.QRCode) for each in (photo, larger))


def main(count: int) -> None:
    standard = load_spec("raging-bulls")
    rolled = with_options(standard, {"rolls": "1"})
    quick = with_options(load_spec("quick-round-up"), {"rolls": "1"})
    print("| sheet | module | pictures read |\n|---|---|---|")
    for label, spec, options, names in (
        ("standard", standard, {}, []),
        ("printed rolls, named", rolled, {}, NAME),
        ("printed rolls, named, with a link", rolled, {"link": LINK}, NAME),
        ("printed rolls, named, with a round", rolled, {"round": "Week 2"}, NAME),
        ("the finest allowed", rolled, {"link": LINK + "x" * 30 + "/"}, NAME),
        ("two to a page, named; either code", standard, {"per_page": 2}, NAME),
        ("the smallest, two to a page, named; either code", quick, {"per_page": 2}, NAME),
    ):
        printing = Printing(paper="a4", **options)
        document = build(spec, "pdf", printing, names)
        page = pypdfium2.PdfDocument(document.contents[0])[0]
        page = page.render(scale=3000 / max(page.get_size()), grayscale=True).to_pil()
        code = zxingcpp.read_barcodes(page)[0]
        modules = side_of(int(code.extra["Version"]))
        module = code_box(build_map(spec, "pdf", printing)["qr"], modules).width / modules
        read = sum(reads(photo_of(page, np.random.default_rng(seed))) for seed in range(count))
        warned = any("QR" in str(warning) for warning in document.warnings)
        print(
            f"| {label}{' (build warns)' * warned} | {module:.2f} mm | {read} of {count} |",
            flush=True,
        )


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 50)
