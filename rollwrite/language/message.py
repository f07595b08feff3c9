"""Messages and their parts, which are translated only when they are shown."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from typing import Literal, TypeAlias

from rollwrite.language.catalogue import ENGLISH, Language
from rollwrite.language.spelling import nearest, printable


class Phrase(ABC):
    """Text that can be shown in any language. `str()` gives the English."""

    @abstractmethod
    def shown(self, language: Language, form: str = "") -> str: ...

    def __str__(self) -> str:
        return self.shown(ENGLISH)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(map(repr, vars(self).values()))})"

    def __eq__(self, other: object) -> bool:
        return type(self) is type(other) and vars(self) == vars(other)

    def __hash__(self) -> int:
        return hash(repr(self))


# A plain string is the same in every language: a user's own text, a fence, a file's name.
Text: TypeAlias = Phrase | str


class Message(Phrase):
    """A catalogue's `table.key`, and the values for its blanks, which may be phrases too."""

    def __init__(self, key: str, /, **values: object) -> None:
        self.key = key
        self.values = values

    def shown(self, language: Language, form: str = "") -> str:
        return language(self.key, **self.values)


class Quoted(Phrase):
    """A user's own text in quotes, cut to `most` characters."""

    def __init__(self, text: str, most: int = 40) -> None:
        self.text = printable(text if len(text) <= most else text[:most] + "…")

    def shown(self, language: Language, form: str = "") -> str:
        return language("language.quoted", text=self.text)


class Named(Phrase):
    """A title, rank or colour. The blank `{seat:genitive}` asks for `"red:genitive"` in `names`."""

    def __init__(self, name: str) -> None:
        self.name = name

    def shown(self, language: Language, form: str = "") -> str:
        return language.name(self.name, form)


class Listed(Phrase):
    """A list in words: `A, B and C`."""

    def __init__(self, items: Iterable[object], joiner: Literal["and", "or", ","] = "and") -> None:
        self.items = tuple(items)
        self.joiner = joiner

    def shown(self, language: Language, form: str = "") -> str:
        items = [language.show(item, form) for item in self.items]
        if len(items) < 2 or self.joiner == ",":
            return ", ".join(items)
        return language(f"language.{self.joiner}", most=", ".join(items[:-1]), last=items[-1])


class Sentences(Phrase):
    """Whole sentences, joined. Do not join parts of a sentence, which cannot be translated."""

    def __init__(self, *sentences: Text | None) -> None:
        self.sentences = tuple(filter(None, sentences))

    def shown(self, language: Language, form: str = "") -> str:
        return " ".join(filter(None, map(language.show, self.sentences)))


class Worded(Phrase):
    """Text that a function builds for each language, such as a line of a log."""

    def __init__(self, words: Callable[[Language], str]) -> None:
        self.words = words

    def shown(self, language: Language, form: str = "") -> str:
        return self.words(language)


def suggestion(word: str, choices: Iterable[str], otherwise: Text | None = None) -> Text:
    """Make a "did you mean" sentence. With no near choice, give `otherwise` or list them all."""
    choices = list(choices)
    if match := nearest(word, choices):
        return Message("language.did_you_mean", match=Quoted(match, 200))
    if otherwise is None:
        return Message("language.choose_from", choices=Listed(choices, "or"))
    return otherwise


def first_few(names: Sequence[str], most: int) -> Listed:
    """List at most this many names, and end in an ellipsis if there are more."""
    return Listed([*names[:most], *["…"] * (len(names) > most)], ",")
