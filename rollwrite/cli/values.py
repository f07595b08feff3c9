"""Kinds of value that an option takes, with refusals in the user's language."""

import re
from collections.abc import Sequence
from typing import Any

import click

from rollwrite.cli.command import Misuse
from rollwrite.language import Message, Quoted, Text, suggestion


class Whole(click.ParamType):  # type: ignore[type-arg, unused-ignore]
    name = "N"

    def __init__(self, least: int | None = None, most: int | None = None) -> None:
        self._least, self._most = least, most

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> int:
        if not re.fullmatch(r"\s*[-+]?\d[\d_]{0,30}(?<!_)\s*", text := str(value)) or "__" in text:
            raise _refusal(Message("command.not_whole", value=Quoted(text)), param, ctx)
        number = int(text)
        if self._least is not None and number < self._least:
            raise _refusal(Message("command.too_small", least=self._least), param, ctx)
        if self._most is not None and number > self._most:
            raise _refusal(Message("command.too_large", most=self._most), param, ctx)
        return number


class OneOf(click.Choice):  # type: ignore[type-arg]
    """In any letter case."""

    def __init__(self, choices: Sequence[str | int]) -> None:
        super().__init__(list(choices), case_sensitive=False)

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        by_text = {str(choice): choice for choice in self.choices}
        if (text := str(value).lower()) in by_text:
            return by_text[text]
        hint = suggestion(text, by_text)
        raise _refusal(Message("command.not_a_choice", value=Quoted(text), hint=hint), param, ctx)


def _refusal(cause: Text, param: click.Parameter | None, ctx: click.Context | None) -> Misuse:
    return Misuse(Message("command.at", option=param.opts[-1] if param else "", cause=cause), ctx)
