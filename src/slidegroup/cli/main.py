"""The `slidegroup` command: picks the subcommand, and turns errors into exit statuses."""

import gc
import importlib
import io
import os
import sys
import threading
from collections.abc import Sequence
from contextlib import suppress
from typing import NoReturn, cast

import click

from slidegroup.cli import commands, startup, terminal
from slidegroup.runtime.errors import (
    Cancelled,
    SlidegroupError,
    Stopped,
    Unsolvable,
    naming_options,
)

# Each is a module of `commands`, with a command of the same name.
COMMANDS = (
    *("solve", "check", "apply", "review", "scramble", "play", "draw", "crib", "sequences"),
    *("group", "depth", "symmetry", "census", "reproduce", "puzzles", "rule", "tables"),
)
INTERRUPTED = 130
_GRACE_SECONDS = 0.7


class _LazyGroup(click.Group):
    """Imports only the command that is asked for, as that starts sooner."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if args[:1] == ["--json"] and not ctx.resilient_parsing:
            ctx.fail("Put --json after the command, as in: slidegroup group m13 --json")
        return super().parse_args(ctx, args)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            if ctx.resilient_parsing:  # A shell is asking for completions.
                return None
            raise click.NoSuchCommand(cmd_name, possibilities=COMMANDS, ctx=ctx)
        module = importlib.import_module(f"{commands.__name__}.{cmd_name}")
        return cast(click.Command, getattr(module, cmd_name))


@click.group(
    cls=_LazyGroup,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    epilog="For a command's arguments, options and examples: slidegroup COMMAND --help",
)
@click.version_option(
    package_name="slidegroup", message="%(prog)s %(version)s", help="Show the version."
)
def slidegroup() -> None:
    """Solve, study and play sliding puzzles, twisty puzzles and other permutation puzzles."""


def main() -> NoReturn:
    """Work in a second thread, so that Ctrl-C is heard even while a kernel is being compiled."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    startup.hide_matplotlib()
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
        _leave_interrupted(done)
    _drop_unwritable_output()
    # Looking for garbage on the way out takes longer than some commands do.
    gc.freeze()
    sys.exit(status[0])


def _drop_unwritable_output() -> None:
    """Discard output that cannot be written, or Python would report it a second time at exit."""
    try:
        print(end="", flush=True)
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _leave_interrupted(done: threading.Event) -> NoReturn:
    """Give the command a moment to print what it has, which a second Ctrl-C cuts short."""
    try:
        with suppress(KeyboardInterrupt):
            terminal.interrupted.set()
            if not done.wait(_GRACE_SECONDS) and terminal.finishing.is_set():
                done.wait()
        terminal.complain("interrupted")
    finally:
        os._exit(INTERRUPTED)


def run(arguments: Sequence[str]) -> int:
    """Run one command line, and return its exit status."""
    try:
        with naming_options():
            return slidegroup.main(arguments, "slidegroup", standalone_mode=False) or 0
    except click.UsageError as error:
        error.show(message := io.StringIO())
        terminal.note(message.getvalue().rstrip())
        return 2
    except SystemExit:
        # That is how Click ends at a closed pipe. It gives 1, but here 1 means unsolvable.
        return 0
    except SlidegroupError as error:
        terminal.complain(str(error))
        return exit_status(error)
    except MemoryError:
        terminal.complain("the machine ran out of memory; a lower --memory may help")
        return 3
    except OSError as error:
        terminal.complain(f"{error.filename or 'input or output'}: {error.strerror}")
        return 2


def exit_status(error: SlidegroupError) -> int:
    if isinstance(error, Stopped):
        return INTERRUPTED if isinstance(error, Cancelled) else 3
    return 1 if isinstance(error, Unsolvable) else 2
