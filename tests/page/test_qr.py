"""Our QR codes, judged by another encoder and by a reader."""

import random

import pytest
import zxingcpp
from PIL import Image, ImageOps
from reportlab.graphics.barcode import qrencoder

from rollwrite.page.qr import LARGEST, qr_rows, smallest_version

# The most capitals that each version holds at the levels L, M and Q, from the standard's table.
HOLDS = [(25, 20, 16), (47, 38, 29), (77, 61, 47), (114, 90, 67), (154, 122, 87), (195, 154, 108),
         (224, 178, 125), (279, 221, 157), (335, 262, 189)]  # fmt: skip


def read(rows):
    picture = Image.frombytes("L", (len(rows),) * 2, bytes(255 * (m == "0") for m in "".join(rows)))
    picture = ImageOps.expand(picture, 4, 255)
    [found] = zxingcpp.read_barcodes(picture.resize((picture.width * 4,) * 2, Image.NEAREST))
    return found


@pytest.mark.parametrize("version", range(1, LARGEST + 1))
def test_a_full_code_equals_reportlabs_module_for_module(version):
    for level, length in zip("LMQ", HOLDS[version - 1], strict=True):
        text = "".join(random.Random(length).choices("ABCXYZ0189.-", k=length))
        assert smallest_version(text, level) == version != smallest_version(text + "A", level)
        theirs = qrencoder.QRCode(version, getattr(qrencoder.QRErrorCorrectLevel, level))
        theirs.addData(qrencoder.QRAlphaNum(text))
        theirs.makeImpl(False, 0)
        rows = qr_rows(text, version)
        assert list(rows) == [
            "".join(str(int(bool(dark))) for dark in row) for row in theirs.modules
        ]
        assert (read(rows).text, read(rows).ec_level) == (text, level)


@pytest.mark.parametrize("start", ["", "https://example.org/#"])
def test_padding_is_the_standards_at_every_length_as_on_sheets_already_printed(start):
    for length in range(8, 40):
        tail = "".join(random.Random(length).choices("RW0189.", k=length))
        theirs = qrencoder.QRCode(5, qrencoder.QRErrorCorrectLevel.Q)
        for part in [qrencoder.QR8bitByte(start)] * bool(start) + [qrencoder.QRAlphaNum(tail)]:
            theirs.addData(part)
        theirs.makeImpl(False, 0)
        expected = ["".join(str(int(bool(dark))) for dark in row) for row in theirs.modules]
        assert list(qr_rows(start + tail, 5)) == expected


@pytest.mark.parametrize("start", ["", "https://example.org/płoty/#"])
def test_texts_of_every_length_read_back(start):
    for length in range(1, 200, 3):
        text = start + "".join(random.Random(length).choices("RW0189.", k=length))
        assert read(qr_rows(text)).text == text


def test_too_much_is_refused():
    assert smallest_version("a" * 300) is None
    with pytest.raises(ValueError):
        qr_rows("a" * 300)
