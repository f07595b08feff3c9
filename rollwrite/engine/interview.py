"""Asking a person for a finished sheet. A game whose sheets can be asked for meets `Asks`."""

from typing import Protocol, TypeVar, runtime_checkable

from rollwrite.core.model import Spec
from rollwrite.engine.report import Report
from rollwrite.language import ENGLISH, Language, Message, Text
from rollwrite.log.lines import plain
from rollwrite.referee import Marking

S = TypeVar("S", bound=Spec, contravariant=True)


class Dialog(Protocol):
    @property
    def language(self) -> Language: ...

    def ask(self, question: Text) -> str:
        """Raises EOFError when no more answers will come."""

    def say(self, text: Text) -> None: ...

    def refuse(self, text: Text) -> None: ...


class Interview(Protocol):
    def run(self) -> Report: ...

    def lines(self) -> list[str]:
        """The answers so far as a log, without its `game:` line."""


@runtime_checkable
class Asks(Protocol[S]):
    def interview(self, spec: S, dialog: Dialog, player: str | None, marking: Marking) -> Interview:
        """It asks for the player's name if that is None."""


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
