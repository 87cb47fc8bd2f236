"""What a reader passes over. Whatever is not data goes through `skip`, or is refused."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import NamedTuple

from slidegroup.formats.hints import shown
from slidegroup.runtime.text import listed

_NAMED = 3


class Skip(NamedTuple):
    # What the text was taken for: `a title`, `the column moves`.
    kind: str
    line: int
    text: str
    source: str = ""


Listener = Callable[[list[Skip]], None]
_listener: ContextVar[Listener | None] = ContextVar("listener", default=None)


def skip(kind: str, line: int, text: str) -> None:
    if listener := _listener.get():
        listener([Skip(kind, line, text[:100])])


def note(sentence: str) -> None:
    """Tell the user something else about how a file was understood."""
    if listener := _listener.get():
        listener([Skip("", 0, sentence)])


@contextmanager
def listening(listener: Listener) -> Iterator[None]:
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


@contextmanager
def one_reading(source: str = "", line: int = 0) -> Iterator[None]:
    """Tell of what a reading skips all at once, and only if it succeeds.

    `line` is where the text stands in its source, if it is a value within a line.
    """
    if not (listener := _listener.get()):
        yield
        return
    skips: list[Skip] = []
    with listening(skips.extend):
        yield
    if skips:
        listener([Skip(s.kind, line or s.line, s.text, s.source or source) for s in skips])


def summary(skips: list[Skip]) -> list[str]:
    """A line for each kind: `Skipped a title in a.txt: line 1 (Hard) and line 5 (Easy)`."""
    kinds: dict[tuple[str, str], list[Skip]] = {}
    for each in dict.fromkeys(skips):
        kinds.setdefault((each.kind, each.source), []).append(each)
    lines = [each.text for each in dict.fromkeys(skips) if not each.kind]
    for (kind, source), alike in (item for item in kinds.items() if item[0][0]):
        places = [
            f"line {each.line} ({shown(each.text, 40)})" if each.line else shown(each.text, 40)
            for each in alike[:_NAMED]
        ]
        places += [f"{len(alike) - _NAMED:,} more"] * (len(alike) > _NAMED)
        lines.append(f"Skipped {kind}{f' in {source}' if source else ''}: {listed(places)}")
    return lines
