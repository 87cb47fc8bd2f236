"""From the cells of a base's tiles to the whole position."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from slidegroup.groups.chain import Chain
from slidegroup.groups.colourings import transporter
from slidegroup.groups.factor import Factor
from slidegroup.groups.group import Group
from slidegroup.groups.permutation import Images, compose, identity, inverse, is_even
from slidegroup.groups.standard import Giant, Rotations
from slidegroup.model.labelling import classes_of
from slidegroup.model.loops import loop_group
from slidegroup.model.moves import Move, play
from slidegroup.model.position import Position
from slidegroup.model.puzzle import Puzzle
from slidegroup.model.routes import way_home
from slidegroup.runtime.cache import derived

_LONGEST_BASE = 64


def completed(puzzle: Puzzle, place: int, cells: dict[int, int]) -> Position:
    """The solvable position with the hole at a place and each tile of the base on its cell."""
    route = way_home(puzzle, place)
    board = list(range(puzzle.degree))
    play(board, route)
    carried = inverse(board)
    closed = {tile: carried[cell] for tile, cell in cells.items()}
    tiles = (_by_tiles if puzzle.goal.is_unique else _by_colours)(puzzle, closed)
    return Position(puzzle, tiles, puzzle.home).after(map(Move.inverse, reversed(route)))


@derived
def colour_group(puzzle: Puzzle) -> Group:
    """The loop group, with chains that begin at the rarest colours, to match those quickly."""
    group, sizes = loop_group(puzzle), Counter(puzzle.goal.colours)
    commonest = max(sizes.values())

    def rebased(factor: Factor) -> Factor:
        support, action = factor
        if puzzle.goal.is_unique or not isinstance(action, Chain):
            return factor
        ranked = sorted((sizes[puzzle.goal.colours[p]], number) for number, p in enumerate(support))
        base = [number for size, number in ranked[:_LONGEST_BASE] if size < commonest]
        return Factor(support, Chain(action.degree, action.generators, base))

    return replace(group, factors=tuple(map(rebased, group.factors)))


def base_points(factor: Factor) -> Sequence[int]:
    """Points of a factor, in its own numbering, whose images decide an element."""
    action = factor.action
    if isinstance(action, Giant):
        return range(action.degree - (2 if action.alternating else 1))
    return (0,) if isinstance(action, Rotations) else factor.chain().base


def element_sending(factor: Factor, wanted: Sequence[int]) -> Images | None:
    """The element that sends the base points to the wanted ones, if there is one."""
    action, degree = factor.action, len(factor.support)
    if isinstance(action, Rotations):
        return (*range(wanted[0], degree), *range(wanted[0]))
    if isinstance(action, Giant):
        rest = sorted(set(range(degree)) - set(wanted))
        images = (*wanted, *rest)
        return (*wanted, *rest[::-1]) if action.alternating and not is_even(images) else images
    element = identity(degree)
    for level, image in zip(factor.chain().levels, wanted, strict=True):
        if (step := level.transversal.get(element.index(image))) is None:
            return None
        element = compose(step, element)
    return element


def _by_tiles(puzzle: Puzzle, cells: dict[int, int]) -> Images:
    images = list(range(puzzle.degree))
    for factor in loop_group(puzzle).factors:
        local = {point: number for number, point in enumerate(factor.support)}
        wanted = [local[cells[factor.support[point]]] for point in base_points(factor)]
        element = element_sending(factor, wanted)
        assert element is not None, "a table holds only solvable positions"
        for point, image in zip(factor.support, element, strict=True):
            images[point] = factor.support[image]
    return inverse(images)


def _by_colours(puzzle: Puzzle, cells: dict[int, int]) -> Images:
    """The tracked colours are matched with those of a position of each class in turn."""
    colours, want = puzzle.goal.colours, [-1] * puzzle.degree
    for tile, cell in cells.items():
        want[cell] = colours[tile]
    for there in classes_of(puzzle):
        have = [colours[tile] if tile in cells else -1 for tile in there.tiles]
        if (element := transporter(colour_group(puzzle), have, want)) is not None:
            return compose(inverse(element), there.tiles)
    raise AssertionError("a table holds only solvable positions")
