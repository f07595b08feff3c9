"""A page as a printer would give it."""

import numpy as np
import pypdfium2
from PIL import Image

SCALE = 8  # pixels to a millimetre


def print_page(pdf: bytes, page: int, chance) -> Image.Image:
    document = pypdfium2.PdfDocument(pdf)
    paper = document[page].render(scale=SCALE * 25.4 / 72).to_pil().convert("RGB")
    document.close()
    # Too much toner darkens the pale tones, and too little leaves black grey.
    gain, black = chance.uniform(0.7, 1.6), chance.uniform(0, 0.2)
    tones = (255 * (black + (1 - black) * (np.arange(256) / 255) ** gain)).round().astype(int)
    if chance.random() < 0.55:
        return paper.point(tones.tolist() * 3)
    grey = np.asarray(paper.convert("L").point(tones.tolist()))
    if chance.random() < 0.4:
        grey = _halftone(grey)
    return Image.fromarray(grey).convert("RGB")


def _halftone(grey):
    screen = np.array([[1, 9, 3, 11], [13, 5, 15, 7], [4, 12, 2, 10], [16, 8, 14, 6]]) * 15
    height, width = grey.shape
    dots = (
        grey > np.tile(screen.astype(np.uint8), (height // 4 + 1, width // 4 + 1))[:height, :width]
    )
    return grey // 2 + dots.astype(np.uint8) * 128
