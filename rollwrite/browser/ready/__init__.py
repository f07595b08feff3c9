"""Files that are the same for everyone, so the first screen needs no Python.

The server makes each when it is first asked for, and a static site holds them all under `ready/`.
"""

import os
from collections.abc import Callable
from functools import cache, partial
from itertools import product
from string import ascii_uppercase

from msgspec import Struct, json

from rollwrite import __version__
from rollwrite.browser.packets import BadPacket
from rollwrite.browser.ready import fonts, gallery
from rollwrite.browser.request import Call, Values, Word, page_words, slow
from rollwrite.core.templates import template_names
from rollwrite.language import built_in, languages

PAGE = os.path.join(os.path.dirname(os.path.dirname(__file__)), "page")


class Site(Struct):
    version: str
    languages: dict[str, str]  # each one's name for itself
    letter_countries: list[str]


def _site() -> bytes:
    from rollwrite.page.paper import paper_for_country

    countries = map("".join, product(ascii_uppercase, repeat=2))
    names = {code: built_in(code).setting("name") for code in languages()}
    letter = [country for country in countries if paper_for_country(country) == "letter"]
    return json.encode(Site(__version__, names, letter))


def _words(code: str) -> bytes:
    return json.encode(page_words(code))


@cache
def ready_files(link: str | None = None) -> dict[str, Callable[[], bytes]]:
    """Map each file's address to the function that makes it. Sheets' QR codes open `link`."""
    files: dict[str, Callable[[], bytes]] = {"site.json": _site, **fonts.files()}
    files["art/bull.svg"] = gallery.bull
    for code in languages():
        files[f"{code}/words.json"] = partial(_words, code)
        files[f"{code}/gallery.json"] = partial(gallery.listing, code)
        for name in template_names():
            files[f"{code}/{name}.webp"] = partial(gallery.thumbnail, name, code)
            for paper, kind in product(gallery.PAPERS, ("pdf", "svg")):
                maker = partial(gallery.printed, name, code, paper, kind, link)
                files[f"{code}/{paper}/{name}.{kind}"] = maker
    return {f"ready/{name}": maker for name, maker in files.items()}


class ReadyFile(Values, frozen=True):
    name: Word


@slow
def file(wanted: ReadyFile, call: Call) -> None:
    """Make one of the files. The server asks a worker for this."""
    if wanted.name not in ready_files():
        raise BadPacket("no such file")
    call.sent[wanted.name] = ready_files()[wanted.name]()
