"""Messages, which stay a key and its values until they are shown, and the languages for them."""

from rollwrite.language.catalogue import ENGLISH, Language, built_in, languages, translations
from rollwrite.language.message import (
    Listed,
    Message,
    Named,
    Phrase,
    Quoted,
    Sentences,
    Text,
    Worded,
    first_few,
    suggestion,
)

__all__ = [
    "ENGLISH",
    "Language",
    "Listed",
    "Message",
    "Named",
    "Phrase",
    "Quoted",
    "Sentences",
    "Text",
    "Worded",
    "built_in",
    "first_few",
    "languages",
    "suggestion",
    "translations",
]
