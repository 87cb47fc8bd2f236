"""A puzzle's rule, for a person to read: in a sentence, and as its lines, edges or moves."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from slidegroup.formats.puzzles import family_of
from slidegroup.groups.permutation import write_cycles
from slidegroup.model.moves import Move
from slidegroup.model.position import solved
from slidegroup.model.puzzle import Puzzle
from slidegroup.runtime.text import counted, quote, shorten


def rule_in_words(puzzle: Puzzle) -> str | None:
    """What a move does, or None if only the list of the moves can tell."""
    hole = "a hole" if puzzle.hole.is_several else "the hole"
    if lattice := puzzle.rule.lattice:
        sentences = {
            f"A tile beside {hole} slides into it.": True,
            "Pushing several in a line is one move.": puzzle.metric == "multi",
            "A tile can leave by one edge and come in at the other.": lattice.wraps,
            "Walls never move.": bool(lattice.walls),
        }
        return " ".join(sentence for sentence, holds in sentences.items() if holds)
    if puzzle.graph:
        return f"A tile slides along an edge into {hole}."
    family = family_of(puzzle.name)
    if family is None or family.reads == "rule":
        return None
    return family.rules.get(puzzle.name, family.rule)


@dataclass(frozen=True, repr=False)
class RuleReport:
    """The result of `rule`. Print it to read it.

    `words` is the rule in a sentence, or None if only the list of moves can describe it. `lines`
    has the lines of a design, and `edges` has the edges of a graph. Either may be empty.
    """

    puzzle: Puzzle
    words: str | None
    lines: tuple[tuple[str, ...], ...]
    edges: tuple[tuple[str, str], ...]

    def __repr__(self) -> str:
        return f"<RuleReport of {shorten(self.puzzle.name)}>"

    def __str__(self) -> str:
        return self.text()

    @property
    def moves(self) -> Iterator[dict[str, str]]:
        """An iterator of the moves, each a dictionary with `name`, `from`, `to` and `cycles`.

        If the puzzle has several holes, these are the moves that any one of them can make.
        """
        board = self.puzzle.one_hole
        for move in board.moves():
            ends = {"from": board.places[move.source], "to": board.places[move.target]}
            yield {"name": move.name, **ends, "cycles": _cycles(move, board)}

    def to_dict(self) -> dict[str, Any]:
        """Return what `slidegroup rule --json` prints."""
        return {
            "rule": self.words,
            "cells": list(self.puzzle.cells),
            "solved": str(solved(self.puzzle)),
            "lines": [*map(list, self.lines)],
            "edges": [*map(list, self.edges)],
            "moves": list(self.moves),
        }

    def text(self, moves: bool = False) -> str:
        """Return the report as it is printed.

        It lists every move if `moves` is true, or if the rule has no shorter description.
        """
        puzzle = self.puzzle
        text = [f"{shorten(puzzle.name)}: {counted(len(puzzle.cells), 'cell')}"]
        text += [self.words] if self.words else []
        text.append(f"Solved: {shorten(str(solved(puzzle)), 1000)}")
        if self.lines:
            text.append(f"{counted(len(self.lines), 'line')}:")
            text += [f"  {' '.join(map(quote, line))}" for line in self.lines]
        elif self.edges and not puzzle.rule.lattice:
            text.append(f"{counted(len(self.edges), 'edge')}:")
            text += [f"  {quote(a)}-{quote(b)}" for a, b in self.edges]
        if moves or not (self.words and (self.lines or self.edges)):
            text.append("Moves; the cycle (a b c) takes the tile on a to b:")
            for move in self.moves:
                way = f"{quote(move['from'])} to {quote(move['to'])}" * puzzle.hole.exists
                text.append(f"  {', '.join(filter(None, [move['name'], way]))}: {move['cycles']}")
        return "\n".join(text)


def rule_report(puzzle: Puzzle) -> RuleReport:
    cells, drawing = puzzle.cells, puzzle.drawing
    edges = drawing.edges if puzzle.hole.is_on_cells else ()
    if graph := puzzle.graph:
        edges = tuple(sorted({move[:2] for move in graph.moves() if move.source < move.target}))
    lines = tuple(tuple(cells[cell] for cell in line) for line in drawing.lines)
    named = tuple((cells[a], cells[b]) for a, b in edges)
    return RuleReport(puzzle, rule_in_words(puzzle), lines, named)


def _cycles(move: Move, puzzle: Puzzle) -> str:
    """A move in cycle notation. Only the points that it shifts are read, as a board may be vast."""
    points = sorted(point for point, _ in move.shifts)
    number = {point: index for index, point in enumerate(points)}
    images = [number[image] for _, image in sorted(move.shifts)]
    return write_cycles(images, [puzzle.labels[point] for point in points])
