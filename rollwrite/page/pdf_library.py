"""reportlab, loaded even where Pillow is absent, as it is in a browser.

reportlab imports Pillow at once, but uses it only to embed pictures, which no page has.
"""

import sys
from importlib import import_module
from types import ModuleType

try:
    import_module("PIL.Image")
except ImportError:
    _before = {name: sys.modules.pop(name) for name in ("PIL",) if name in sys.modules}
    sys.modules["PIL"] = ModuleType("PIL")
    vars(sys.modules["PIL"])["Image"] = None
    try:
        import_module("reportlab.lib.utils")
    finally:
        # Taken away again, so that other code still sees that there is no Pillow.
        del sys.modules["PIL"]
        sys.modules.update(_before)

from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont

__all__ = ["TTFont", "registerFont"]
