"""The `slidegroup` command: picks the subcommand, and turns errors into exit statuses."""

import importlib
import io
import os
import sys
import threading
from collections.abc import Sequence
from contextlib import suppress
from typing import Annotated, Any, NoReturn

import typer
from typer.core import TyperCommand

from slidegroup.cli import commands, terminal
from slidegroup.errors import Cancelled, SlidegroupError, Stopped, Unsolvable

# Each is a module of `commands`, with a function or a Typer of the same name.
COMMANDS = (
    *("solve", "check", "apply", "scramble", "play", "draw", "crib"),
    *("group", "depth", "symmetry", "census", "reproduce", "puzzles", "tables"),
)
INTERRUPTED = 130
_GRACE_SECONDS = 0.7


def main() -> NoReturn:
    """Work in a second thread, so that Ctrl-C is heard even while a kernel is being compiled."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    status, done = [70], threading.Event()

    def work() -> None:
        try:
            status[0] = run(sys.argv[1:])
        except Exception:
            sys.excepthook(*sys.exc_info())
        finally:
            done.set()

    try:
        threading.Thread(target=work, daemon=True).start()
        while not done.wait(0.2):
            pass
    except KeyboardInterrupt:
        terminal.interrupted.set()
        with suppress(KeyboardInterrupt):
            if not done.wait(_GRACE_SECONDS) and terminal.finishing.is_set():
                done.wait()
        terminal.progress_line.clear()
        os._exit(INTERRUPTED)
    sys.exit(status[0])


def run(arguments: Sequence[str]) -> int:
    """Run one command line, and return its exit status."""
    try:
        application(arguments)(args=list(arguments), prog_name="slidegroup")
    except SystemExit as leaving:
        # Typer gives 1 for a closed pipe, but here 1 means unsolvable.
        closed = isinstance(leaving.__context__, BrokenPipeError)
        return 0 if closed else int(leaving.code or 0)
    except SlidegroupError as error:
        terminal.note(f"slidegroup: {error}")
        return exit_status(error)
    except MemoryError:
        terminal.note("slidegroup: the machine ran out of memory; a lower --memory may help")
        return 3
    except OSError as error:
        terminal.note(f"slidegroup: {error.filename or 'input or output'}: {error.strerror}")
        return 2
    return 0


def exit_status(error: SlidegroupError) -> int:
    if isinstance(error, Stopped):
        return INTERRUPTED if isinstance(error, Cancelled) else 3
    return 1 if isinstance(error, Unsolvable) else 2


def application(arguments: Sequence[str] = ()) -> typer.Typer:
    """The commands; only the one that the arguments name, if they do, as that starts sooner."""
    app = typer.Typer(
        add_completion=False,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    )
    app.callback()(_slidegroup)
    for name in [name for name in arguments[:1] if name in COMMANDS] or COMMANDS:
        command = getattr(importlib.import_module(f"{commands.__name__}.{name}"), name)
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name)
        else:
            summary = command.__doc__.partition("\n")[0]
            app.command(cls=_Command, short_help=summary)(command)
    return app


class _Command(TyperCommand):
    def collect_usage_pieces(self, ctx: Any) -> list[str]:
        """To the parser the second argument is optional; to a user, the first is."""
        usage = " ".join(piece.strip("{}") for piece in super().collect_usage_pieces(ctx))
        return usage.replace(
            "[PUZZLE] [POSITION]", "[PUZZLE] POSITION", self.name != "play"
        ).split()


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        terminal.say(f"slidegroup {version('slidegroup')}")
        raise typer.Exit


def _slidegroup(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    """Solve, study and play puzzles in which tiles slide into a hole."""
