"""The address that a printed QR code opens."""

import re

from rollwrite.core.errors import RollwriteError
from rollwrite.language import Message, Quoted


def checked_link(text: str) -> str:
    """Validate the address, which may be empty. It may hold no `#`, as the code follows one."""
    link = text.strip().removesuffix("#")
    if link and not (link.isprintable() and re.fullmatch(r"(?i)https?://[^\s#/][^\s#]*", link)):
        raise RollwriteError(Message("build.bad_link", link=Quoted(text)))
    return link
