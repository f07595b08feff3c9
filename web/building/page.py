"""The page's files: those that `rollwrite serve` has, and this home's own."""

import json
from io import BytesIO
from pathlib import Path

import resvg_py
from PIL import Image

from building.packages import PINS, WEB, CannotBuild, Files, files_in, kept, say, write_files
from rollwrite.browser.ready import ready_files
from rollwrite.language import ENGLISH, languages

_PAGE = "rollwrite/browser/page/"
_GROUND = "#fbf7f0"
_ICONS = (180, 192, 512)
# A static host sends no headers of ours. Python's worker is not bound by the page's policy.
_HEAD = """<meta http-equiv="content-security-policy" content="default-src 'none'; \
script-src 'self'; style-src 'self'; font-src 'self'; img-src 'self' blob:; connect-src 'self'; \
worker-src 'self'; manifest-src 'self'; base-uri 'none'; form-action 'none'">
    <meta name="referrer" content="same-origin">
    """
_LINKS = """  <link rel="stylesheet" href="site/site.css">
    <link rel="manifest" href="manifest.json">
    <link rel="apple-touch-icon" href="icons/180.png">
  """


def page_files(own: Files, address: str) -> Files:
    files = {path.removeprefix(_PAGE): one for path, one in own.items() if path.startswith(_PAGE)}
    files |= {path: one for path, one in files_in(WEB / "page").items() if ".d.ts" not in path}
    files |= _ready(own, address)
    files["index.html"] = _index(files["index.html"].decode()).encode()
    files["manifest.json"] = _manifest()
    files |= {f"icons/{side}.png": _icon(files["ready/art/bull.svg"], side) for side in _ICONS}
    for name in (f"ready/{code}/words.json" for code in languages()):
        files[name] = _reworded(files[name])
    return files


def _ready(own: Files, address: str) -> Files:
    def make(folder: Path) -> None:
        say("Printing the gallery")
        write_files(folder, {name: maker() for name, maker in ready_files(address or None).items()})

    inputs = {path: one for path, one in own.items() if path.startswith("rollwrite/")}
    inputs = {path: one for path, one in inputs.items() if not path.startswith(_PAGE)}
    inputs |= {"address": address.encode(), "tools": (PINS / "tools.txt").read_bytes()}
    return files_in(kept("ready-linked" if address else "ready", inputs, make))


def _index(page: str) -> str:
    for mark, addition in (("<title>", _HEAD), ("</head>", _LINKS)):
        if page.count(mark) != 1:
            raise CannotBuild(f"index.html must have one {mark}.")
        page = page.replace(mark, addition + mark)
    return page


def _reworded(content: bytes) -> bytes:
    """The table `web-site` has, as `table__key`, what is said differently here."""
    words = json.loads(content)
    for key in [key for key in words if key.startswith("site.") and "__" in key]:
        words[key.removeprefix("site.").replace("__", ".")] = words.pop(key)
    return json.dumps(words, ensure_ascii=False, separators=(",", ":")).encode()


def _manifest() -> bytes:
    icons = [
        {"src": f"icons/{side}.png", "sizes": f"{side}x{side}", "type": "image/png", "purpose": use}
        for side in _ICONS[1:]
        for use in ("any", "maskable")
    ]
    manifest = {
        "name": "rollwrite",
        "description": ENGLISH("web-site.description"),
        "start_url": "./",
        "scope": "./",
        "display": "standalone",
        "background_color": _GROUND,
        "theme_color": _GROUND,
        "icons": icons,
    }
    return json.dumps(manifest, indent=1).encode()


def _icon(drawing: bytes, side: int) -> bytes:
    """A phone may cut it to a circle, so the bull keeps to the middle."""
    inner = round(side * 0.64)
    drawn = resvg_py.svg_to_bytes(svg_string=drawing.decode(), width=inner, height=inner, dpi=96)
    bull = Image.open(BytesIO(bytes(drawn))).convert("RGBA")
    icon = Image.new("RGB", (side, side), "#f5df9b")
    icon.paste(bull, ((side - inner) // 2,) * 2, bull)
    icon.quantize(64).save(content := BytesIO(), "PNG", optimize=True)
    return content.getvalue()
