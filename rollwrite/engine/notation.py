"""What the reader of logs asks of a game, and the log that a game starts from."""

from typing import Protocol, TypeVar

from rollwrite.core.model import Spec
from rollwrite.language import Language
from rollwrite.log.vocabulary import Grammar

S = TypeVar("S", bound=Spec, contravariant=True)


class Notation(Grammar[S], Protocol[S]):
    def blank(self, spec: S, language: Language) -> list[str]:
        """The body of a log to fill in."""
