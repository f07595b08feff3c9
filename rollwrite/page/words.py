"""The words on one game's pages."""

from collections.abc import Mapping

from rollwrite.language import ENGLISH, Language


class Words:
    """The tables `page` and the game's own, with the spec's text laid over them."""

    def __init__(self, language: Language, game: str, own: Mapping[str, str]) -> None:
        self.language = language
        self._texts: dict[str, str] = {}
        for source in (ENGLISH, language):
            self._texts |= {**source.table("page"), **source.table(game)}
        self._texts |= own

    def __call__(self, key: str, /, **blanks: object) -> str:
        return self.language.fill(self._texts[key], blanks)

    def count(self, key: str, number: int, **blanks: object) -> str:
        """Text that agrees with its number."""
        return self(self.language.plural_key(self._texts, key, number), n=number, **blanks)

    def name(self, name: str) -> str:
        return self.language.name(name)
