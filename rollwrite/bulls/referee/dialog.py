"""Putting questions to a person."""

from collections.abc import Callable
from typing import NamedTuple

from rollwrite.language import ENGLISH, Language, Message, Text
from rollwrite.log.lines import plain


class Dialog(NamedTuple):
    """How to talk to whoever is there."""

    language: Language
    ask: Callable[[Text], str]  # raises EOFError when no more answers will come
    say: Callable[[Text], None]
    refuse: Callable[[Text], None]


def means(dialog: Dialog, answer: str, word: str) -> bool:
    """Whether the answer is this word of the table `ask`, in the dialog's language or English."""
    spellings = f"{dialog.language(f'ask.{word}')} {ENGLISH(f'ask.{word}')}"
    return plain(answer) in plain(spellings).split()


def yes_or_no(dialog: Dialog, question: Text, usually: bool = False) -> bool:
    key = "ask.usually_yes" if usually else "ask.usually_no"
    while answer := dialog.ask(Message(key, question=question)):
        if means(dialog, answer, "yes") or means(dialog, answer, "no"):
            return means(dialog, answer, "yes")
        dialog.refuse(Message("ask.yes_or_no"))
    return usually
