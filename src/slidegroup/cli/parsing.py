"""Click's command, taught that a position may begin with a dash, and to spare its input."""

import inspect
import os
import re
import sys
from collections.abc import Callable, Hashable, Iterator, Mapping
from contextlib import suppress
from typing import Any

import click

from slidegroup.cli import terminal
from slidegroup.formats.puzzles import is_puzzle_name
from slidegroup.formats.skipped import listening, summary
from slidegroup.runtime.errors import InputError
from slidegroup.runtime.files import identity, require_replaceable

_PUZZLE_HELP = (
    "PUZZLE is a name such as 15, 2x5, m13, swap:cube or 3x3x3, or a file that defines a puzzle. "
    "`slidegroup puzzles` lists them."
)


class Output(click.Path):
    """The type of every option that names a file to write. Any other text may name one to read."""

    def __init__(self, kind: type, resumes: bool):
        super().__init__(readable=False, path_type=kind)
        # A file that is resumed is checked by its job. Any other is simply replaced.
        self.resumes = resumes


class Command(click.Command):
    """A command whose docstring is its help: a summary, its arguments, and then `Examples:`."""

    def __init__(self, name: str, *, help: str, **settings: Any) -> None:
        text = inspect.cleandoc(help)
        summary = text.partition("\n")[0]
        if any(parameter.name in ("puzzle", "given") for parameter in settings["params"]):
            text = text.replace("\n", f"\n\n{_PUZZLE_HELP}\n", 1)
        # Click rewraps a paragraph unless it begins with a backspace.
        text = text.replace("Examples:", "\b\nExamples:")
        super().__init__(name, help=text, short_help=summary, **settings)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Give Click the options first, and then, after `--`, all that is not one."""
        if ctx.resilient_parsing:
            return super().parse_args(ctx, args)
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
            elif not _is_option(word, takes_value) or _are_moves(word, arguments, takes_value):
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

    def invoke(self, ctx: click.Context) -> Any:
        """Refuse, before any work, to write over an input or kept results, or twice to a file."""
        taken: dict[Hashable, str] = {}
        outputs = []
        for parameter in self.params:
            value = ctx.params.get(parameter.name or "")
            if isinstance(parameter.type, Output):
                outputs += [(parameter.opts[0], value)] if value else []
                if value and not parameter.type.resumes:
                    require_replaceable(value)
            elif not isinstance(parameter.type, click.Choice):
                for word in value if isinstance(value, tuple) else [value]:
                    taken |= {identity(file): name for file, name in _files(word)}
        taken.pop(None, None)
        with suppress(OSError, AttributeError):
            if read := taken.get(identity(sys.stdout.fileno())):
                raise InputError(f"standard output goes to {read}; send it to another file")
        for option, path in outputs:
            if (file := identity(os.path.realpath(path))) in taken:
                raise InputError(
                    f"{option} {path} would overwrite {taken[file]}; choose another file"
                )
            if file is not None:
                taken[file] = f"the file of {option}"
        with listening(lambda skips: terminal.note("\n".join(summary(skips)))):
            return super().invoke(ctx)


def _files(word: object) -> Iterator[tuple[str | int, str]]:
    """The files that a word may stand for, with their names: itself, or what follows a prefix."""
    if isinstance(word, str | os.PathLike):
        parts = os.fspath(word).split(":", 3)
        for text in (":".join(parts[start:]) for start in range(len(parts))):
            for path in {text, text.strip(), os.path.expanduser(text)}:
                if path == "-":
                    with suppress(OSError, AttributeError):
                        yield sys.stdin.fileno(), "the file on standard input"
                elif os.path.isfile(path):
                    yield path, f"the input {path}"


def _is_option(word: str, takes_value: Mapping[str, bool]) -> bool:
    """Whether a word is meant as an option, rightly spelt or not."""
    if re.fullmatch(r"-[A-Za-z]\w{2,}", word) and not takes_value.get(word[:2]):
        from difflib import get_close_matches

        # -json has lost a dash, but -fedcba987654321 is a position.
        return bool(get_close_matches(word, takes_value, cutoff=0.7))
    return bool(re.match(r"--?[A-Za-z]", word))


def _are_moves(word: str, arguments: list[str], takes_value: Mapping[str, bool]) -> bool:
    """After a puzzle's name, `-r.l` and `-f1` are moves that begin with an inverse."""
    is_spelt_so = re.fullmatch(r"-[A-Za-z]\d*+(?:[ .].*)?|-\w++[ .].*", word, re.S) is not None
    is_ours = word in takes_value or (takes_value.get(word[:2]) and " " not in word)
    return is_spelt_so and not is_ours and len(arguments) == 1 and is_puzzle_name(arguments[0])


def command(function: Callable[..., int | None]) -> Command:
    """The command of a function, which may return an exit status."""
    return click.command(cls=Command)(function)
