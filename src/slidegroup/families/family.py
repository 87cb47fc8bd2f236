"""The declaration of a family: all that names, listings, the page and a census know of it."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from slidegroup.families.named_graphs import graph_size
from slidegroup.model.puzzle import Puzzle
from slidegroup.runtime import limits
from slidegroup.runtime.errors import InputError
from slidegroup.runtime.text import printable, shorten

# A number of cells, perhaps with a lower bound on the tiles that all the moves shift together.
Size = int | tuple[int, int]


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Family:
    """A set of puzzles that share one rule. Pass it to `register_family` to give them names.

    `name` is a word in lower case, `title` is a heading, and `rule` is the rule in a sentence.
    `examples` maps a few of the puzzles' names to their descriptions.

    Give either `pattern` or `reads`. `pattern` is a regular expression for a puzzle's whole name.
    Its groups, with digits as numbers, are passed to `size`, which returns the number of cells, and
    to `build`, which returns the `Puzzle`. With `reads="text"` or `"graph"`, a puzzle is written
    `name:BOARD`, and `build` gets the board.

    >>> import slidegroup as sg
    >>> strips = Family(
    ...     name="strip", title="Strips", rule="A tile slides along a row.",
    ...     pattern=r"strip([0-9]+)", size=int, build=lambda cells: sg.read_puzzle(f"1x{cells}"),
    ... )
    >>> strips.build(5)
    <Puzzle 1x5>
    """

    name: str
    title: str
    # The rule, in a sentence.
    rule: str
    # Makes a puzzle from the pattern's groups, with digits as numbers, or else from the board.
    build: Callable[..., Puzzle]
    # A regular expression for a whole name in lower case, or a function that gives its groups.
    pattern: str | Callable[[str], Sequence[Any] | None] | None = None
    # The format of the board: `text`, or one of those that formats/puzzles.py has a reader for.
    reads: str | None = None
    # Gives a puzzle's size without building it, from the pattern's groups or the board's text.
    size: Callable[..., Size] | None = None
    # Names with their descriptions, or a function where finding them takes time.
    examples: Mapping[str, str] | Callable[[], Mapping[str, str]] = field(default_factory=dict)

    # The rest is for slidegroup's own families, and may change.
    # The endings of files that hold a board, and whether `name:BOARD` is read too.
    suffixes: tuple[str, ...] = ()
    prefixed: bool = True
    # Other names, to suggest for a mistyped one.
    aliases: tuple[str, ...] = ()
    # The largest member that is within the limits, to name when a larger one is refused.
    largest: str = ""
    # In the listing: its place, its heading if not the title, and ways to give one's own board.
    rank: int = 100
    heading: str = ""
    forms: Mapping[str, str] = field(default_factory=dict)
    # On the page: the names to show, if not the examples.
    gallery: tuple[str, ...] = ()
    # By name, the position on which the gallery opens a member, if not its goal.
    starts: Mapping[str, str] = field(default_factory=dict)
    # A member's title, with `{}` for the number in its name; or a function, as `title_of` is.
    caption: str | Callable[[Puzzle], str | None] = ""
    # Sentences for particular members, by name, where `rule` does not say enough.
    rules: Mapping[str, str] = field(default_factory=dict)

    def __repr__(self) -> str:
        return f"<Family {self.name}>"

    def listing(self) -> Mapping[str, str]:
        return self.examples() if callable(self.examples) else self.examples

    def title_of(self, puzzle: Puzzle) -> str | None:
        """The page's title for a puzzle, or None if it is not of this family."""
        if callable(self.caption):
            return self.caption(puzzle)
        groups = self.groups(puzzle.name) if self.caption else None
        return self.caption.format(*groups) if groups else None

    def groups(self, name: str) -> Sequence[Any] | None:
        """What the pattern finds in a name, or None if it does not match."""
        key = name[:100].strip().lower()
        if not isinstance(self.pattern, str):
            return self.pattern(key) if self.pattern else None
        match = re.fullmatch(self.pattern, key)
        return match and [int(group) if group.isdecimal() else group for group in match.groups("")]

    def member(self, groups: Sequence[Any]) -> Puzzle:
        """The puzzle of a matching name, unless it is past the limits."""
        cells, shifts = self.measure(*groups)
        try:
            limits.require(cells, limits.CELLS, "cells")
            limits.require(shifts, limits.SHIFTS, "tiles shifted by all the moves together")
            return self.build(*groups)
        except limits.PastLimit as error:
            advice = f"; the largest of this kind is {self.largest}" if self.largest else ""
            raise InputError(f"{error}{advice}") from None

    def measure(self, *given: Any) -> tuple[int, int]:
        """A member's cells, and the tiles that all its moves shift. Either is 0 if unknown."""
        measure = self.size or (graph_size if self.reads == "graph" else None)
        size = measure(*given) if measure else 0
        return size if isinstance(size, tuple) else (size, 0)


def as_read(puzzle: Puzzle) -> Puzzle:
    """The `build` of a family whose format gives a whole puzzle."""
    return puzzle


def board_caption(
    prefix: str, rule: str, own: str, titles: Mapping[str, str], puzzle: Puzzle
) -> str | None:
    """`Cube: slide-and-swap`. A pasted board, whose name is its whole text, is called `own`."""
    family, _, board = printable(shorten(puzzle.name)).partition(":")
    title = own if re.search(r"-.*,|,.*/", board) else titles.get(board, board)
    return f"{title}: {rule}" if family == prefix else None
