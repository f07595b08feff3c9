"""The errors that users see."""

from rollwrite.language import ENGLISH, Language, Text, built_in


class RollwriteError(Exception):
    """Something could not be read or done. Its text gives the place, the cause and a remedy."""

    def __init__(
        self,
        message: Text,
        file: str | None = None,
        line: int | None = None,
        column: int | None = None,
    ) -> None:
        self.reason = message
        self.message = ENGLISH.show(message)
        self.file = file
        self.line = line
        self.column = column
        super().__init__(self.message, file, line, column)

    def shown(self, language: Language, form: str = "") -> str:
        """Format the error with its place, so that it can fill a blank in another message."""
        return self._placed(language.show(self.reason))

    def translated(self, lang: str) -> str:
        """Format the error in one of the built-in languages, such as "pl"."""
        return self.shown(built_in(lang))

    def __str__(self) -> str:
        return self._placed(self.message)

    def _placed(self, text: str) -> str:
        place = ":".join(str(part) for part in (self.file, self.line, self.column) if part)
        return f"{place}: {text}" if place else text


class NotASpec(RollwriteError):
    """An error in a file that names no game. It may be any file, so do not show it to others."""

    def __init__(self, error: RollwriteError) -> None:
        super().__init__(error.reason, error.file, error.line, error.column)
