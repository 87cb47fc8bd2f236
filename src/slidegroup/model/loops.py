"""The loop group: what closed paths do to the tiles."""

from collections.abc import Iterator
from random import Random
from typing import Literal, NamedTuple

from slidegroup.groups.factor import Factor, factorise, giant_factors
from slidegroup.groups.group import Group
from slidegroup.groups.permutation import Images, compose, cycles_of, identity, inverse, restrict
from slidegroup.groups.standard import jordan_prime
from slidegroup.model.generators import Generators
from slidegroup.model.moves import Move, play
from slidegroup.model.puzzle import Puzzle
from slidegroup.model.routes import tree_moves, way_home
from slidegroup.model.wilson import rectangle_factors, wilson_factors
from slidegroup.model.zones import zone_factors
from slidegroup.runtime import limits
from slidegroup.runtime.budget import checked
from slidegroup.runtime.cache import derived

# Up to this many cells, computing a graph's group costs less than importing NetworkX.
_SMALL_GRAPH = 32
# Points in all the generators together: when random walks are tried first, and the limit.
_FEW_POINTS = 150
_MOST_POINTS = 100_000_000


class Derivation(NamedTuple):
    """A loop group, and how it was found; `prime` is the one of Jordan's theorem."""

    group: Group
    method: Literal["wilson", "zones", "jordan", "generators"]
    prime: int | None = None


def loop_group(puzzle: Puzzle) -> Group:
    """The group of the positions that have the hole at home and can be solved."""
    return derive(puzzle.plain).group


@derived
def derive(puzzle: Puzzle) -> Derivation:
    """Take the cheapest route that proves what the loop group is."""
    holes = set(puzzle.goal.holes)
    tiles = tuple(point for point in checked(range(puzzle.degree)) if point not in holes)

    def group(factors: list[Factor]) -> Group:
        return Group(puzzle.labels, tiles, tuple(factors))

    if puzzle.hole.is_several:
        return Derivation(group(zone_factors(puzzle)), "zones")
    if grid := puzzle.rule.rectangle:
        return Derivation(group(rectangle_factors(grid, puzzle.home)), "wilson")
    if len(puzzle.cells) > _SMALL_GRAPH and puzzle.graph:
        return Derivation(group(wilson_factors(puzzle.graph)), "wilson")
    size = puzzle.degree * sum(1 for _ in puzzle.moves())
    if size > _FEW_POINTS and (prime := _prime_from_walks(puzzle, tiles)):
        return Derivation(group(giant_factors(tiles, _loops_are_even(puzzle))), "jordan", prime)
    limits.require(
        size,
        _MOST_POINTS,
        "moves times cells, for a group that is neither alternating nor symmetric",
    )
    rule = puzzle.generators
    generators = _without_powers(rule) if rule else loop_generators(puzzle)
    return Derivation(group(factorise(generators)), "generators")


def loop_generators(puzzle: Puzzle) -> Iterator[Images]:
    """For each arrow: out along a spanning tree, the arrow, and the tree's path undone."""
    boards = {puzzle.home: identity(puzzle.degree)}
    for move in checked(tree_moves(puzzle), 1):
        boards[move.target] = _after(boards[move.source], move)
    for move in checked(puzzle.moves(), 1):
        board = _after(boards[move.source], move)
        if board != boards[move.target]:
            yield compose(inverse(board), boards[move.target])


def _without_powers(rule: Generators) -> Iterator[Images]:
    """The generators in play. Their inverses and powers would add nothing but work.

    Those of a single cycle stay, as a stored count numbers a ring's points by the chain they give.
    """
    chosen = set(rule.in_play)
    rings = {frozenset(cycles[0]) for cycles in map(cycles_of, chosen) if len(cycles) == 1}
    for images, move in rule.moves.items():
        if images in chosen or frozenset(point for point, _ in move.shifts) in rings:
            yield images


def _after(board: Images, move: Move) -> Images:
    play(changed := list(board), [move])
    return tuple(changed)


def _prime_from_walks(puzzle: Puzzle, tiles: tuple[int, ...]) -> int | None:
    """Jordan's proof that a few random closed paths give every even permutation of the tiles."""
    random = Random(0)
    loops: list[Images] = []
    for count in (2, 4):
        loops += [restrict(_random_loop(puzzle, random), tiles) for _ in range(count)]
        if prime := jordan_prime(len(tiles), loops):
            return prime
    return None


def _random_loop(puzzle: Puzzle, random: Random) -> Images:
    """What a closed walk does. It prefers places seldom seen, so it covers long boards quickly."""
    visits = [0] * len(puzzle.places)
    unseen, place, walk = len(visits), puzzle.home, []
    for _ in checked(range(40 * len(visits)), 64):
        if not unseen or not (moves := puzzle.moves_from(place)):
            break
        move = min(moves, key=lambda move: visits[move.target] + 2 * random.random())
        walk.append(move)
        place = move.target
        unseen -= not visits[place]
        visits[place] += 1
    board = list(range(puzzle.degree))
    play(board, walk + way_home(puzzle, place))
    return inverse(board)


def _loops_are_even(puzzle: Puzzle) -> bool:
    """They are exactly when all paths from home to any one place have the same parity."""
    if not any(map(_parity, puzzle.moves())):
        return True
    parity = {puzzle.home: 0}
    for move in tree_moves(puzzle):
        parity[move.target] = parity[move.source] ^ _parity(move)
    return all(parity[m.source] ^ _parity(m) == parity[m.target] for m in puzzle.moves())


def _parity(move: Move) -> int:
    onward = dict(move.shifts)
    swaps = 0
    while onward:
        start, point = onward.popitem()
        while point != start:
            point = onward.pop(point)
            swaps += 1
    return swaps % 2
