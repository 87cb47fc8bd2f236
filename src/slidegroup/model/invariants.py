"""What no move of a puzzle with no hole can change: orbits, parities, twists, and their ties.

An *orbit* here is a set of cells whose pieces the moves mix. Its parity and the sum of its twists
are *characters*: that of a product of moves is the sum of the moves' own.
"""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from slidegroup.groups.orbits import orbits_of
from slidegroup.groups.orders import prime_powers
from slidegroup.groups.permutation import Images, compose, inverse, is_even, restrict
from slidegroup.model.generators import Generators
from slidegroup.model.position import Position
from slidegroup.model.puzzle import Puzzle
from slidegroup.runtime.budget import checked
from slidegroup.runtime.text import ANY, listed, quote


class Character(NamedTuple):
    """The parity of an orbit, or the sum of its twists."""

    # Such as `the corners`.
    pieces: str
    is_twist: bool
    modulus: int
    # For each generator in play, and then for the position.
    values: tuple[int, ...]

    @property
    def noun(self) -> str:
        return ("flips" if self.modulus == 2 else "twists") if self.is_twist else "parity"


class Invariant(NamedTuple):
    """A sum of multiples of characters that is 0, to a modulus, for each move but not here."""

    terms: tuple[tuple[int, Character], ...]
    modulus: int


def in_words_of(puzzle: Puzzle, text: str) -> str:
    """With no hole every path is closed, so an argument speaks just of moves."""
    if not puzzle.generators:
        return text
    text = text.replace("Closed paths", "The moves").replace("closed paths", "the moves")
    return text.replace("closed path", "sequence of moves")


def why_moves_fail(position: Position, rule: Generators) -> str | None:
    """For an unsolvable position, a clause in a cuber's words, if any of these is in the way."""
    if stray := _stray(position, rule):
        return stray
    return _said(invariant) if (invariant := broken_invariant(position, rule)) else None


def broken_invariant(position: Position, rule: Generators) -> Invariant | None:
    """One of a single character if there is any, and otherwise the shortest tie that is found."""
    characters = list(_characters(position, rule))
    for character in characters:
        modulus = math.gcd(character.modulus, *character.values[:-1])
        if character.values[-1] % modulus:
            return Invariant(((1, character),), modulus)
    primes = {prime for character in characters for prime in prime_powers(character.modulus)}
    ties = (tie for prime in sorted(primes) for tie in _broken_ties(characters, prime))
    return min(ties, key=lambda tie: len(tie.terms), default=None)


def _stray(position: Position, rule: Generators) -> str | None:
    """A piece that lies where no moves take it, or in a way that none do."""
    puzzle, moves = position.puzzle, [rule.defined[name] for name in rule.chosen]
    have, want, names = position.colours, puzzle.goal.colours, puzzle.tile_names
    orbits = orbits_of(puzzle.fronts, moves)
    wrong = [
        (point, orbit)
        for orbit in orbits
        for surplus in [Counter(compose(orbit, have)) - Counter(compose(orbit, want))]
        for point in orbit
        if have[point] in surplus and have[point] != want[point] and not puzzle.face_of(point)
    ]
    if not wrong:
        return None
    point, orbit = min(wrong, key=lambda pair: names[have[pair[0]]] == ANY)
    cell, tile = puzzle.cell_of(point), position.tiles[point]
    cells = list(dict.fromkeys(map(puzzle.cell_of, orbit)))
    name, kind = names[tile - puzzle.face_of(tile)], rule.kinds[cell]
    piece = f"a {kind} that the goal does not name" if name == ANY else f"the {kind} {name}"
    where = quote(puzzle.cells[cell])
    if puzzle.cell_of(tile) in cells and puzzle.goal.is_unique:
        turned = "flipped" if len(puzzle.points_of(cell)) == 2 else "twisted"
        return f"{piece} lies {turned} on {where}, and no moves bring it there that way round"
    if len(cells) == 1:
        return f"{piece} is on {where}, where the goal has {names[point]}, and no move shifts it"
    others = listed([quote(puzzle.cells[cell]) for cell in cells], last="or")
    lack = (
        "it does not belong"
        if puzzle.goal.is_unique
        else "the goal has no room for it that way round"
    )
    return f"{piece} is on {where}, and the moves keep it on {others}, where {lack}"


def _characters(position: Position, rule: Generators) -> Iterator[Character]:
    """Those that the goal decides: alike pieces hide a parity, and alike faces a twist."""
    puzzle = position.puzzle
    elements = [*(rule.defined[name] for name in rule.chosen), inverse(position.tiles)]
    on_cells = [tuple(puzzle.cell_of(images[p]) for p in puzzle.fronts) for images in elements]
    orbits = orbits_of(range(len(puzzle.cells)), on_cells[:-1])
    kinds, everywhere = Counter(rule.kinds), Counter(puzzle.goal.colours)
    for orbit in checked(orbits, 1):
        faces, kind = len(puzzle.points_of(orbit[0])), rule.kinds[orbit[0]]
        colours = [
            frozenset(compose(puzzle.points_of(cell), puzzle.goal.colours)) for cell in orbit
        ]
        own = Counter(puzzle.goal.colours[p] for cell in orbit for p in puzzle.points_of(cell))
        is_apart = all(everywhere[colour] == count for colour, count in own.items())
        if not is_apart or set(compose(orbit, on_cells[-1])) != set(orbit):
            continue
        pieces = _called(puzzle, orbit, kind, is_all=kinds[kind] == len(orbit))
        if len(set(colours)) == len(orbit) > 1:
            parities = (int(not is_even(restrict(images, orbit))) for images in on_cells)
            yield Character(pieces, False, 2, tuple(parities))
        if faces > 1 and all(len(shown) == faces for shown in colours):
            twists = (_twist(puzzle, images, orbit) % faces for images in elements)
            yield Character(pieces, True, faces, tuple(twists))


def _twist(puzzle: Puzzle, images: Images, cells: Sequence[int]) -> int:
    """The primes in a listing count the turns that bring each piece's front to its cell's."""
    return -sum(puzzle.face_of(images[puzzle.fronts[cell]]) for cell in cells)


def _called(puzzle: Puzzle, cells: Sequence[int], kind: str, is_all: bool) -> str:
    names = listed([quote(puzzle.cells[cell]) for cell in cells])
    if len(cells) == 1:
        return f"the {kind} on {names}"
    return f"the {kind}s" if is_all else f"the {kind}s on {names}"


def _broken_ties(characters: Sequence[Character], prime: int) -> Iterator[Invariant]:
    """Gaussian elimination finds each character that, for the moves, is a sum of earlier ones."""
    fitting = [character for character in characters if character.modulus % prime == 0]
    pivots: dict[int, list[int]] = {}
    for number, character in enumerate(checked(fitting, 1)):
        # A row is the values of a sum, and then how much of each character is in it.
        last = len(character.values) - 1
        row = [value % prime for value in character.values]
        row += [int(other == number) for other in range(len(fitting))]
        for column, pivot in pivots.items():
            if factor := row[column] * pow(pivot[column], -1, prime):
                row = [(a - factor * b) % prime for a, b in zip(row, pivot, strict=True)]
        if any(row[:last]):
            pivots[next(column for column, value in enumerate(row) if value)] = row
        elif row[last]:
            terms = zip(row[last + 1 :], fitting, strict=True)
            yield Invariant(tuple(term for term in terms if term[0]), prime)


def _said(invariant: Invariant) -> str:
    characters = [character for _, character in invariant.terms]
    (pieces, is_twist, faces, values), modulus = characters[0], invariant.modulus
    if len(characters) == 1 and not is_twist:
        return f"{pieces} are in an odd permutation, and every move permutes them evenly"
    if len(characters) == 1 and faces == 2:
        return f"an odd number of {pieces} are flipped, and every move flips an even number"
    if len(characters) == 1:
        steps = "only whole turns" if modulus == faces else f"a multiple of {modulus}/{faces}"
        return (
            f"the twists of {pieces} add up to {values[-1]}/{faces} of a turn, whole turns aside, "
            f"and every move adds {steps}"
        )
    if len(characters) == 2 and not any(character.is_twist for character in characters):
        even, odd = sorted(characters, key=lambda character: character.values[-1])
        return (
            f"{odd.pieces} are in an odd permutation and {even.pieces} in an even one, "
            "but their parities are tied: every move changes both or neither"
        )
    tied = listed([f"the {character.noun} of {character.pieces}" for character in characters])
    total = sum(times * character.values[-1] for times, character in invariant.terms) % modulus
    weights = [str(times) for times, _ in invariant.terms]
    taken = f", taken {listed(weights)} times," if set(weights) != {"1"} else ""
    return (
        f"{tied} are tied: after any moves they add up{taken} to a multiple of {modulus}, "
        f"and here they leave {total} over"
    )
