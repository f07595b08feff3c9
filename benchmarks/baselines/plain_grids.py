"""reportlab draws four plain grids on each page, afresh, with an embedded font."""

import sys

from reportlab.lib.pagesizes import A4
from reportlab.lib.units import mm
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

font, output, pages = sys.argv[1:]
registerFont(TTFont("Plain", font))
canvas = Canvas(output, A4, initialFontName="Plain")
for _ in range(int(pages)):
    canvas.drawString(20 * mm, 280 * mm, "Four grids")
    for left, bottom in ((20, 180), (115, 180), (20, 80), (115, 80)):
        xs = [(left + 10 * n) * mm for n in range(8)]
        ys = [(bottom + 10 * n) * mm for n in range(8)]
        canvas.grid(xs[1:7], ys[1:7])
        for n in range(1, 7):
            for x, y in ((xs[n], ys[0]), (xs[n], ys[7]), (xs[0], ys[7 - n]), (xs[7], ys[7 - n])):
                canvas.circle(x, y, 1 * mm)
                canvas.drawString(x + 2 * mm, y, str(n))
    canvas.showPage()
canvas.save()
