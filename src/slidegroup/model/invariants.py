"""What no move of a puzzle with no hole can change: orbits, parities, twists, and their ties.

An *orbit* here is a set of cells whose pieces the moves mix. Its parity and the sum of its twists
are *characters*: that of a product of moves is the sum of the moves' own.
"""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from slidegroup.groups.orbits import orbits_of
from slidegroup.groups.orders import prime_powers
from slidegroup.groups.permutation import Images, compose, inverse, is_even, restrict
from slidegroup.model.findings import Finding
from slidegroup.model.generators import Generators
from slidegroup.model.position import Position
from slidegroup.model.puzzle import Puzzle
from slidegroup.model.setting import MOST_SHOWN, Setting, Steps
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


# Characters, each with the multiple of it that is taken.
Terms = tuple[tuple[int, Character], ...]


@dataclass(frozen=True)
class OutOfReach(Finding):
    """A piece lies where no moves take it, or in a way that none do."""

    clause: str

    def brief(self) -> str:
        return self.clause


@dataclass(frozen=True)
class BrokenLaw(Finding):
    """A sum of multiples of characters is 0, to a modulus, for each move but not here."""

    # The generators' names, in the order of each character's values.
    moves: Sequence[str]
    terms: Terms
    modulus: int

    def brief(self) -> str:
        characters = [character for _, character in self.terms]
        (pieces, is_twist, faces, values), modulus = characters[0], self.modulus
        if len(characters) == 1 and not is_twist:
            return f"{pieces} are in an odd permutation, and every move permutes them evenly"
        if len(characters) == 1 and faces == 2:
            return f"an odd number of {pieces} are flipped, and every move flips an even number"
        if len(characters) == 1:
            steps = "only whole turns" if modulus == faces else f"a multiple of {modulus}/{faces}"
            return (
                f"the twists of {pieces} add up to {values[-1]}/{faces} of a turn, whole turns "
                f"aside, and every move adds {steps}"
            )
        if len(characters) == 2 and not any(character.is_twist for character in characters):
            even, odd = sorted(characters, key=lambda character: character.values[-1])
            return (
                f"{odd.pieces} are in an odd permutation and {even.pieces} in an even one, "
                "but their parities are tied: every move changes both or neither"
            )
        tied = listed([f"the {character.noun} of {character.pieces}" for character in characters])
        total = self._total(-1)
        weights = [str(times) for times, _ in self.terms]
        taken = f", taken {listed(weights)} times," if set(weights) != {"1"} else ""
        return (
            f"{tied} are tied: after any moves they add up{taken} to a multiple of {modulus}, "
            f"and here they leave {total} over"
        )

    def in_full(self) -> Steps:
        if not all(character.is_twist for _, character in self.terms):
            yield "A parity is 0 if an even number of swaps bring some pieces home, and 1 if not."
        if any(character.is_twist for _, character in self.terms):
            yield (
                "A piece's twist, or flip, is how many steps it is turned from the way that the "
                "goal has it. Add these up over some pieces, and leave out whole turns."
            )
        yield "A move adds the same to such a count in any position. Here is what each adds:"
        columns = [*range(min(len(self.moves), MOST_SHOWN)), -1]
        rows: list[list[object]] = [["", *self.moves[:MOST_SHOWN], "this position"]]
        for times, character in self.terms:
            name = f"{f'{times} times the ' * (times > 1)}{character.noun} of {character.pieces}"
            rows.append([name, *compose(columns, character.values)])
        yield [*rows, [f"in all, modulo {self.modulus}", *map(self._total, columns)]]
        yield (
            f"No move changes the last row. It is 0 in the goal, but {self._total(-1)} in this "
            "position."
        )

    def _total(self, column: int) -> int:
        return sum(times * each.values[column] for times, each in self.terms) % self.modulus


def obstacle_to_moves(setting: Setting, rule: Generators) -> Finding | None:
    """What the generators alone show to be in the way of a position, in a cuber's words.

    A law of a single character is preferred, and otherwise the shortest that is found.
    """
    if clause := _stray(setting.relative, rule):
        return OutOfReach(setting, clause)
    characters = list(_characters(setting.relative, rule))
    for character in characters:
        modulus = math.gcd(character.modulus, *character.values[:-1])
        if character.values[-1] % modulus:
            return BrokenLaw(setting, rule.chosen, ((1, character),), modulus)
    primes = {prime for character in characters for prime in prime_powers(character.modulus)}
    laws = (
        BrokenLaw(setting, rule.chosen, terms, prime)
        for prime in sorted(primes)
        for terms in _broken_ties(characters, prime)
    )
    return min(laws, key=lambda law: len(law.terms), default=None)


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
    """The characters that have a value. Alike pieces hide a parity, and alike faces a twist."""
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


def _broken_ties(characters: Sequence[Character], prime: int) -> Iterator[Terms]:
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
            yield tuple(term for term in terms if term[0])
