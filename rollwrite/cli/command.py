"""click's commands, with their help and their complaints in the user's language."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

import click

from rollwrite.cli import console
from rollwrite.core.errors import RollwriteError
from rollwrite.language import ENGLISH, Listed, Message, Quoted, Sentences, Text, suggestion


class Misuse(RollwriteError):
    """The command was typed wrongly."""

    def __init__(self, message: Text, ctx: click.Context | None = None) -> None:
        ctx = ctx or click.get_current_context(silent=True)
        path = ctx.command_path if ctx else "rollwrite"
        super().__init__(Sentences(message, Message("command.see_help", command=path)))


class Flag(click.Option):
    """An option whose help is declared with it, and not in its command's table."""

    def __init__(self, *arguments: Any, about: Text, **settings: Any) -> None:
        super().__init__(*arguments, **settings)
        self.about = about


class Command(click.Command):
    """Its help is the table `command-NAME`: `short`, `about`, `examples`, and each parameter."""

    allow_extra_args = True  # so that the complaint about them is ours

    def __init__(self, *arguments: Any, **settings: Any) -> None:
        super().__init__(*arguments, **settings)
        # It was read before the command, since even a complaint about the others needs it.
        self.params.append(click.Option(["--lang"], metavar="en|pl", expose_value=False))

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        try:
            left = super().parse_args(ctx, args)
        except click.UsageError as error:
            raise Misuse(self._complaint(error, ctx), ctx) from None
        if left and not (isinstance(self, click.Group) or ctx.resilient_parsing):
            raise Misuse(Message("command.extra", words=Listed(map(Quoted, left[:5]))), ctx)
        return left

    def _complaint(self, error: click.UsageError, ctx: click.Context) -> Text:
        options = {
            name: option
            for option in self.get_params(ctx)
            if isinstance(option, click.Option)
            for name in (*option.opts, *option.secondary_opts)
        }
        if isinstance(error, click.NoSuchOption):
            hint = suggestion(error.option_name, [name for name in options if name[1] == "-"], "")
            return Message("command.no_such_option", option=Quoted(error.option_name), hint=hint)
        if isinstance(error, click.BadOptionUsage) and error.option_name in options:
            is_flag = options[error.option_name].is_flag
            key = "command.takes_no_value" if is_flag else "command.needs_value"
            return Message(key, option=error.option_name)
        if isinstance(error, click.MissingParameter) and error.param:
            name = _placeholder(error.param.metavar or "").rstrip(".")
            example = self.text("examples").strip().splitlines()[0]
            return Message("command.missing", name=name, example=example)
        if isinstance(error, click.BadParameter) and error.param:
            return Message("command.bad_value", option=error.param.opts[-1])
        return Message("command.not_understood")

    def text(self, key: str) -> str:
        own = f"command-{self.name}"
        return console.language()(f"{own if key in ENGLISH.table(own) else 'command'}.{key}")

    def format_help(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        language = console.language()
        formatter.write_usage(
            ctx.command_path, " ".join(self._usage()), f"{language('command.usage')} "
        )
        formatter.write_paragraph()
        with formatter.indentation():
            formatter.write_text(self.text("about"))
        with formatter.section(language("command.examples_heading")):
            for example in self.text("examples").strip().splitlines():
                formatter.write(f"  {example}\n")
        with formatter.section(language("command.options_heading")):
            formatter.write_dl(list(self._option_rows(ctx)))

    def _usage(self) -> Iterator[str]:
        yield _placeholder("[OPTIONS]")
        for parameter in self.params:
            if isinstance(parameter, click.Argument):
                yield _placeholder(parameter.metavar or "")

    def _option_rows(self, ctx: click.Context) -> Iterator[tuple[str, str]]:
        for option in self.get_params(ctx):
            if isinstance(option, click.Option) and not option.hidden:
                names = " / ".join(
                    [", ".join(sorted(option.opts, key=len)), *option.secondary_opts]
                )
                value = "" if option.is_flag else _placeholder(option.make_metavar(ctx))
                if isinstance(option, Flag):
                    about = console.language().show(option.about)
                else:
                    about = self.text("help" if "--help" in option.opts else option.name or "")
                yield f"{names} {value}".rstrip(), about


def _placeholder(metavar: str) -> str:
    """`[SPEC]` as this language writes it."""
    word = metavar.strip("[].")
    if word not in ENGLISH.table("command"):
        return metavar
    return metavar.replace(word, console.language()(f"command.{word}"))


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
