"""Recognise a picture file by its first bytes. This imports nothing heavy."""

import re

HEAD = 1024  # how many bytes `picture_format` needs
MOST_PIXELS = 120_000_000
MOST_PAGES = 1000
PICTURE_ENDINGS = "jpe?g|png|webp|tiff?|avif|hei[cf]|gif|bmp|pdf"  # for a file without bytes
_STARTS = {
    "JPEG": rb"\xff\xd8\xff",
    "PNG": rb"\x89PNG\r\n",
    "WEBP": rb"RIFF....WEBP",
    "TIFF": rb"II[*+]\x00|MM\x00[*+]",
    "AVIF": rb"\x00...ftypavi[fs]",
    "HEIF": rb"\x00...ftyp(?:hei[cxms]|hev[cxms]|m[is]f1)",
    "GIF": rb"GIF8[79]a",
    "BMP": rb"BM....\x00\x00\x00\x00",
    "PDF": rb"(?:\xef\xbb\xbf)?\s*%PDF-",
}


def picture_format(head: bytes) -> str | None:
    """Return the name of the picture format that starts with these bytes, or None."""
    return next((name for name, start in _STARTS.items() if re.match(start, head, re.DOTALL)), None)
