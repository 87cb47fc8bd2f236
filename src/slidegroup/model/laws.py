"""Laws of a puzzle with no hole: sums of parities and twists that no move changes.

The parity of a set of pieces and the sum of its twists are *characters*. That of a product of moves
is the sum of the moves' own. So a sum of characters that is 0 for each move is 0 in every position
that can be solved.
"""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from slidegroup.groups.linear import Span
from slidegroup.groups.orders import abridged, factorial_powers, prime_powers
from slidegroup.groups.permutation import Colouring, Images, compose, is_even
from slidegroup.model.loops import loop_group
from slidegroup.model.piece_sets import Look, PieceSet, piece_sets
from slidegroup.model.puzzle import Puzzle
from slidegroup.runtime.budget import checked
from slidegroup.runtime.cache import derived
from slidegroup.runtime.text import listed


class Character(NamedTuple):
    """The parity of a set of pieces, or the sum of their twists."""

    pieces: PieceSet
    is_twist: bool
    # What each generator in play adds.
    moves: Images

    @property
    def modulus(self) -> int:
        return self.pieces.faces if self.is_twist else 2

    @property
    def name(self) -> str:
        """Such as `flips of the edges`."""
        noun = "flip" if self.modulus == 2 else "twist"
        noun = noun + "s" * (self.pieces.size > 1) if self.is_twist else "parity"
        return f"{noun} of {self.pieces.name}"

    def value(self, have: Colouring, want: Colouring) -> int | None:
        """Its value in a position. There is none if the pieces are not those of the goal."""
        now, home = (list(map(upright, self.pieces.looks(each))) for each in (have, want))
        if Counter(look for look, _ in now) != Counter(look for look, _ in home):
            return None
        if self.is_twist:
            return (sum(turns for _, turns in home) - sum(turns for _, turns in now)) % self.modulus
        place = {look: number for number, (look, _) in enumerate(home)}
        return int(not is_even([place[look] for look, _ in now]))


class Law(NamedTuple):
    """These multiples of some characters add up to a multiple of the modulus for every move."""

    terms: tuple[tuple[int, Character], ...]
    modulus: int
    # It allows 1 in this many of the positions that keep the earlier laws.
    outcomes: int

    def total(self, values: Sequence[int]) -> int:
        """The sum, given the value of each of its characters."""
        pairs = zip(self.terms, values, strict=True)
        return sum(times * value for (times, _), value in pairs) % self.modulus

    def __str__(self) -> str:
        characters = [character for _, character in self.terms]
        first, names = characters[0], [character.pieces.name for character in characters]
        if not any(character.is_twist for character in characters):
            if len(names) == 2:
                return f"{listed(names)} have the same parity"
            if len(names) == 1:
                return f"{names[0]} are always in an even permutation"
        elif len(names) == 1 and first.modulus == 2:
            return f"an even number of {names[0]} are flipped"
        elif len(names) == 1 and first.modulus == self.modulus:
            return f"the {first.name} add up to whole turns"
        return f"{self.summands} add up{self.weights} to a multiple of {self.modulus}"

    @property
    def summands(self) -> str:
        return listed([f"the {character.name}" for _, character in self.terms])

    @property
    def weights(self) -> str:
        """Words to follow `add up`, which are needed only if some term is taken several times."""
        times = [str(times) for times, _ in self.terms]
        return f", taken {listed(times)} times," if set(times) != {"1"} else ""


def upright(look: Look) -> tuple[Look, int]:
    """The same piece turned to one agreed way, and by how many faces it had to turn."""
    least = min(look)
    return min((look[turns:] + look[:turns], turns) for turns, f in enumerate(look) if f == least)


@derived
def laws_of(puzzle: Puzzle) -> list[Law]:
    """Laws from which all others follow, among the characters that the goal lets one see.

    Each ties one character to earlier ones that are free of each other.

    >>> import slidegroup as sg
    >>> print(*laws_of(sg.read_puzzle("pyraminx")), sep="; ")
    the edges are always in an even permutation; an even number of the edges are flipped
    """
    # Parities of few pieces come first, so that laws tie the others to the corners and the edges.
    characters = sorted(_characters(puzzle), key=lambda each: each.pieces.size)[::-1]
    if not characters:
        return []
    # A vector has a character's values as fractions of `whole`, and then a column that counts it.
    whole, moves = math.lcm(*(each.modulus for each in characters)), len(characters[0].moves)
    vectors = (
        {**dict(enumerate(whole // each.modulus * v for v in each.moves)), moves + number: 1}
        for number, each in enumerate(characters)
    )
    span = Span([whole] * moves + [each.modulus for each in characters], vectors)
    return [
        _law([(row[column], characters[column - moves]) for column in sorted(row, reverse=True)])
        for row in reversed(span.basis())
        if min(row) >= moves
    ]


def laws_in_words(puzzle: Puzzle) -> list[str]:
    """The laws of a puzzle with no alike pieces.

    The order of the group shows whether they are the whole story. If not, a last clause says so.
    """
    sets, laws = piece_sets(puzzle), laws_of(puzzle)
    lawful = Counter[int]()
    for pieces in sets:
        lawful += factorial_powers(pieces.size) + prime_powers(pieces.faces**pieces.size)
    lawful -= prime_powers(math.prod(law.outcomes for law in laws))
    others = lawful - Counter(loop_group(puzzle).order_powers)
    if not laws and [(pieces.size, pieces.faces) for pieces in sets] == [(puzzle.degree, 1)]:
        # The share of all arrangements that can be solved says as much.
        return []
    rest = f"only 1 in {abridged(others)} of the positions {'that keep these laws ' * bool(laws)}"
    return [*map(str, laws)] + [f"{rest}can be solved"] * bool(others)


def _law(terms: Sequence[tuple[int, Character]]) -> Law:
    """From fractions that add up to a whole number, to whole numbers with the least modulus."""
    modulus = math.lcm(*(each.modulus // math.gcd(times, each.modulus) for times, each in terms))
    scaled = tuple((times * modulus // each.modulus, each) for times, each in terms)
    return Law(scaled, modulus, outcomes=terms[-1][1].modulus // terms[-1][0])


def _characters(puzzle: Puzzle) -> Iterator[Character]:
    """Alike pieces hide a parity, and a piece that looks the same when turned hides the twists."""
    moves = puzzle.generators.in_play if puzzle.generators else []
    for pieces in checked(piece_sets(puzzle.plain), 1):
        places = {
            p: (n, f) for n, piece in enumerate(pieces.orbits[0]) for f, p in enumerate(piece)
        }
        fronts = tuple(piece[0] for piece in pieces.orbits[0])
        arrivals = [compose(fronts, images) for images in moves]
        parity, twist = {}, {}
        for arrival in set(arrivals):
            numbers, faces = zip(*(places[point] for point in arrival), strict=True)
            # The primes in a listing count the turns that bring a piece's front to its cell's.
            parity[arrival], twist[arrival] = int(not is_even(numbers)), -sum(faces) % pieces.faces
        looks = {upright(look)[0] for look in pieces.looks(puzzle.goal.colours)}
        if len(looks) == pieces.size > 1:
            yield Character(pieces, False, tuple(parity[arrival] for arrival in arrivals))
        if pieces.faces > 1 and not any(map(_is_symmetric, looks)):
            yield Character(pieces, True, tuple(twist[arrival] for arrival in arrivals))


def _is_symmetric(look: Look) -> bool:
    steps = (step for step in range(1, len(look)) if len(look) % step == 0)
    return any(look[step:] + look[:step] == look for step in steps)
