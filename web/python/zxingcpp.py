"""As much of zxing-cpp as the reader of pictures calls, over its build for browsers.

The Python binding has no wheel for Pyodide. `page/site/worker.js` provides `zxing_wasm`.
"""

from enum import StrEnum
from typing import NamedTuple

import zxing_wasm


class BarcodeFormat(StrEnum):
    QRCode = "QRCode"


class Barcode(NamedTuple):
    text: str


def read_barcodes(grey, formats, try_rotate, try_downscale):
    height, width = grey.shape
    pixels = grey.astype("uint8").tobytes()
    texts = zxing_wasm.read(pixels, width, height, str(formats), try_rotate, try_downscale)
    return [Barcode(text) for text in texts]
