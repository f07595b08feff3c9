"""The address that a printed QR code opens."""

import re

from rollwrite.core.errors import RollwriteError
from rollwrite.language import Message, Quoted


def checked_link(text: str) -> str:
    """Empty for none. The code's own content follows a `#`, so the address may have none."""
    link = text.strip().removesuffix("#")
    if link and not (link.isprintable() and re.fullmatch(r"(?i)https?://[^\s#/][^\s#]*", link)):
        raise RollwriteError(Message("build.bad_link", link=Quoted(text)))
    return link
