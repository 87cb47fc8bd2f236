"""Turning a name, a file, a graph or some permutations into a puzzle.

This is apart from `reading`, so that work on a whole puzzle need not load the position readers.
"""

import os
import sys
from collections.abc import Iterable, Sequence
from numbers import Integral
from typing import Any

from slidegroup.families.registry import board_families
from slidegroup.formats.generators.choosing import note_moves
from slidegroup.formats.hints import shown
from slidegroup.formats.options import with_options
from slidegroup.formats.puzzles import family_of, parse_puzzle, read_rule_file
from slidegroup.formats.values import as_text
from slidegroup.groups.permutation import Permutation, is_permutation
from slidegroup.model.moves import Metric
from slidegroup.model.puzzle import Puzzle
from slidegroup.runtime.arguments import public
from slidegroup.runtime.errors import InputError
from slidegroup.runtime.text import listed

# The iterables are NetworkX graphs, lists and NumPy arrays.
PuzzleLike = Puzzle | str | int | os.PathLike[str] | Iterable[Any]


@public
def read_puzzle(
    puzzle: PuzzleLike,
    *,
    rule: str | None = None,
    hole: str | int | None = None,
    metric: Metric | None = None,
    generators: str | Sequence[str] | None = None,
    holes: int | None = None,
    inverses: bool = False,
) -> Puzzle:
    """Return the `Puzzle` given by a name, a file, a NetworkX graph or a list of permutations.

    The permutations may be SymPy's, or one of its groups. With a `rule`, such as `swap` or
    `design`, `puzzle` is only the board to play it on: a graph or a design, given as a name, a file
    or a list.

    `hole` names the cell that is empty when the puzzle is solved. `holes` is a number of holes,
    which belong on the last cells. With `metric="multi"`, a push of several tiles in a line, or any
    power of a generator, counts as one move.

    On a puzzle with no hole, `generators` names the only moves that may be played, and `inverses`
    lets each move be played backwards too.

    >>> read_puzzle(15), read_puzzle("cube", rule="swap")
    (<Puzzle 4x4>, <Puzzle swap:cube>)
    >>> import networkx as nx
    >>> read_puzzle(nx.cycle_graph(3))
    <Puzzle graph:0-1,0-2,1-2>
    """
    if rule is not None and rule not in (rules := list(board_families())):
        raise InputError(f"the rule must be {listed(rules, last='or')}, not {shown(str(rule))}")
    board = with_options(_puzzle(puzzle, rule), hole, metric, generators, holes, inverses)
    family = None if isinstance(puzzle, Puzzle) else family_of(board.name)
    if board.generators and family and family.reads == "generators":
        note_moves(board.generators, is_chosen=generators is not None)
    return board


def generators_in(given: object) -> list[Permutation]:
    """The generators of a group, ours or SymPy's, or a list of permutations; else nothing."""
    listing = given if isinstance(given, Sequence) else getattr(given, "generators", [given])
    if not isinstance(listing, Sequence) or not all(map(is_permutation, listing)):
        return []
    # Cells count from 1, and SymPy's points from 0.
    return [
        each
        if isinstance(each, Permutation)
        else Permutation(each, [str(point + 1) for point in range(each.size)])
        for each in listing
    ]


def _puzzle(puzzle: Any, rule: str | None) -> Puzzle:
    # No graph of NetworkX's can exist until someone has imported it.
    is_graph = isinstance(puzzle, getattr(sys.modules.get("networkx"), "Graph", ()))
    if is_graph and (family := board_families("graph").get(rule or "graph")):
        from slidegroup.formats.graphs import from_networkx

        return family.build(from_networkx(puzzle))
    if isinstance(puzzle, os.PathLike):
        if rule is None:
            return read_rule_file(puzzle)
        return parse_puzzle(f"{rule}:{os.path.join(os.curdir, puzzle)}")
    if isinstance(puzzle, Puzzle) and rule is None:
        return puzzle
    if isinstance(puzzle, str):
        return parse_puzzle(f"{rule}:{puzzle}" if rule else puzzle)
    if rule in (None, "gens") and (generators := generators_in(puzzle)):
        return parse_puzzle(f"gens:{','.join(map(str, generators))}", files=False)
    if rule is not None:
        return parse_puzzle(f"{rule}:{as_text(puzzle)}", files=False)
    if not isinstance(puzzle, Integral):
        rules = [f'"{name}"' for name in board_families()]
        raise InputError(
            f"expected a puzzle's name or a NetworkX graph, and not {type(puzzle).__name__}",
            advice=f"with a list of edges or blocks, pass rule={listed(rules, last='or')}",
        )
    return parse_puzzle(as_text(puzzle))
