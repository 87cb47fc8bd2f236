"""Click's command, taught that a position may begin with a dash."""

import inspect
import re
from collections.abc import Callable, Mapping
from typing import Any

import click


class Command(click.Command):
    """A command whose docstring is its help: a summary, its arguments, and then `Examples:`."""

    def __init__(self, name: str, *, help: str, **settings: Any) -> None:
        text = inspect.cleandoc(help)
        summary = text.partition("\n")[0]
        # Click rewraps a paragraph unless it begins with a backspace.
        text = text.replace("Examples:", "\b\nExamples:")
        super().__init__(name, help=text, short_help=summary, **settings)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Give Click the options first, and then, after `--`, all that is not one."""
        takes_value = {
            name: not option.is_flag
            for option in self.get_params(ctx)
            if isinstance(option, click.Option)
            for name in (*option.opts, *option.secondary_opts)
        }
        options: list[str] = []
        arguments: list[str] = []
        words = iter(args)
        for word in words:
            if word == "--":
                arguments += words
            elif not _is_option(word, takes_value):
                arguments.append(word)
            elif takes_value.get(word):
                if (value := next(words, None)) is None:
                    ctx.fail(f"Option {word!r} requires an argument.")
                options += [word, value]
            elif (name := word.partition("=")[0]) in takes_value or takes_value.get(word[:2]):
                options.append(word)
            else:
                raise click.NoSuchOption(name, possibilities=list(takes_value), ctx=ctx)
        return super().parse_args(ctx, [*options, "--", *arguments])


def _is_option(word: str, takes_value: Mapping[str, bool]) -> bool:
    """Whether a word is meant as an option, rightly spelt or not."""
    if re.fullmatch(r"-[A-Za-z]\w{2,}", word) and not takes_value.get(word[:2]):
        from difflib import get_close_matches

        # -json has lost a dash, but -fedcba987654321 is a position.
        return bool(get_close_matches(word, takes_value, cutoff=0.7))
    return bool(re.match(r"--?[A-Za-z]", word))


def command(function: Callable[..., int | None]) -> Command:
    """The command of a function, which may return an exit status."""
    return click.command(cls=Command)(function)
