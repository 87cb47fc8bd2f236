"""What twsearch and cubing.js share: pieces in *orbits*, each with a place and an orientation."""

from collections.abc import Callable, Mapping, Sequence
from graphlib import CycleError, TopologicalSorter
from itertools import accumulate
from typing import NamedTuple

from slidegroup.families.generated import Cell, generated, require_room
from slidegroup.formats.generators.notation import MOST_WORK, Alphabet, product
from slidegroup.formats.hints import shown
from slidegroup.groups.permutation import Images, inverse
from slidegroup.model.puzzle import Puzzle
from slidegroup.runtime import limits
from slidegroup.runtime.errors import InputError
from slidegroup.runtime.regex import regex
from slidegroup.runtime.text import quote, quote_move

# Each turn is written with one more prime.
MOST_FACES = 127
_KIND = regex(r"(corner|edge|center|centre|wing|tip|tile|dial|wedge)s?")


class Orbit(NamedTuple):
    name: str
    size: int
    faces: int


class Slot(NamedTuple):
    """In a move, the slot that this one takes from, and the turns that it adds. In the solved
    position, the piece and its orientation, which matters only modulo `modulus` if that is not 0.
    """

    piece: int
    turns: int = 0
    modulus: int = 0


# By the orbit's name. An orbit that is left out has each piece in its own slot, unturned.
Slots = Mapping[str, Sequence[Slot]]
# Makes an error that says where it lies.
Fault = Callable[[str], InputError]


class Definition:
    """A puzzle as it is read. Pieces count from 0 here, and from `first` in the file."""

    def __init__(self, first: int) -> None:
        self.first = first
        self.orbits: dict[str, Orbit] = {}
        self._solved: Slots = {}
        self._moves: dict[str, Images] = {}
        self._derived: dict[str, tuple[str, Fault]] = {}

    @property
    def degree(self) -> int:
        return sum(size * faces for _, size, faces in self.orbits.values())

    def add_orbit(self, orbit: Orbit) -> None:
        if orbit.name in self.orbits:
            raise InputError(f"{shown(orbit.name)} is defined twice")
        if min(orbit[1:]) < 1 or not orbit.name:
            raise InputError("an orbit needs a name, 1 piece or more, and 1 orientation or more")
        limits.require(orbit.faces, MOST_FACES, "orientations")
        limits.require(len(self.orbits) + 1, 1000, "orbits")
        self.orbits[orbit.name] = orbit
        require_room(self.degree, 1)

    def set_solved(self, slots: Slots) -> None:
        check_moduli(slots, self.orbits)
        self._solved = slots

    def add_move(self, name: str, slots: Slots) -> None:
        self._claim(name)
        sources: list[int] = []
        for orbit in self.orbits.values():
            start, faces = len(sources), range(orbit.faces)
            sources += [
                start + piece * orbit.faces + (face + turns) % orbit.faces
                for piece, turns, _ in self._row(slots, orbit)
                for face in faces
            ]
        self._moves[quote_move(name)] = inverse(sources)

    def add_derived(self, name: str, word: str, fault: Fault) -> None:
        self._claim(name)
        self._derived[quote_move(name)] = word, fault

    def puzzle(self, chosen: Sequence[str] = ()) -> Puzzle:
        """With every move in play, unless some are chosen."""
        cells, marks = list[Cell](), list[str]()
        for orbit, prefix in zip(self.orbits.values(), self._prefixes(), strict=True):
            known = _KIND.fullmatch(orbit.name.lower())
            kind = known[1] if known else f"{shown(orbit.name)} piece"
            for slot, (piece, turns, modulus) in enumerate(self._row(self._solved, orbit)):
                cells.append(Cell(f"{prefix}{slot + self.first}", orbit.faces, kind, orbit.name))
                name, ways = quote(f"{prefix}{piece + self.first}"), modulus or orbit.faces
                marks += faces_of(name, turns, ways, orbit.faces)
        chosen = list(map(quote_move, chosen))
        return generated("", cells, self._all_moves(), metric="multi", chosen=chosen, marks=marks)

    def _claim(self, name: str) -> None:
        if not name:
            raise InputError("a move needs a name")
        if quote_move(name) in self._moves or quote_move(name) in self._derived:
            raise InputError(f"the move {shown(name)} is defined twice")
        require_room(self.degree, len(self._moves) + len(self._derived) + 1)

    @staticmethod
    def _row(slots: Slots, orbit: Orbit) -> Sequence[Slot]:
        return slots.get(orbit.name) or [Slot(piece) for piece in range(orbit.size)]

    def _prefixes(self) -> list[str]:
        """What goes before a cell's number: as little of its orbit's name as no other begins so."""
        prefixes = []
        for name in self.orbits:
            others = [other for other in self.orbits if other != name]
            starts = accumulate(name[:3])
            own = next((s for s in starts if not any(o.startswith(s) for o in others)), "")
            prefixes.append(own if own.isalpha() else f"{name}_")
        return prefixes if len(prefixes) > 1 else [""]

    def _all_moves(self) -> dict[str, Images]:
        """A derived move may use any other, above it or below."""
        alphabet, words, letters = Alphabet([*self._moves, *self._derived]), {}, 0
        for name, (text, fault) in self._derived.items():
            try:
                words[name] = alphabet.word(text)
                letters += len(words[name])
                limits.require(letters * self.degree, MOST_WORK, "moves times points to derive")
            except InputError as error:
                raise fault(str(error)) from None
        moves = dict(self._moves)
        needs = {name: {used for used, _ in word} for name, word in words.items()}
        try:
            for name in filter(words.__contains__, TopologicalSorter(needs).static_order()):
                moves[name] = product(words[name], moves, self.degree)
        except CycleError as circle:
            name = circle.args[1][0]
            raise self._derived[name][1](f"{shown(name)} is defined by itself") from None
        return {name: moves[name] for name in alphabet.names}


def faces_of(piece: str, turns: int, ways: int, faces: int) -> list[str]:
    """What a turned piece shows on each face of its cell, if it can look different in some ways."""
    return [piece + "'" * ((face + turns) % ways) for face in range(faces)]


def check_moduli(slots: Slots, orbits: Mapping[str, Orbit]) -> None:
    for name, row in slots.items():
        faces, moduli = orbits[name].faces, dict[int, int]()
        for piece, _, modulus in row:
            if modulus and faces % modulus:
                raise InputError(f"orientationMod must divide {faces}, and {modulus} does not")
            if moduli.setdefault(piece, modulus or faces) != (modulus or faces):
                raise InputError(
                    f"some pieces of {shown(name)} are alike, and the orientation of only some of "
                    "them matters; make it matter for all of them, or for none"
                )


def check_row(numbers: Sequence[int], orbit: Orbit, what: str, allowed: range) -> None:
    """One number for each piece of an orbit."""
    if len(numbers) != orbit.size:
        raise InputError(
            f"{shown(orbit.name)} has {orbit.size:,} pieces, and there are {len(numbers):,} {what}"
        )
    if odd := [number for number in numbers if number not in allowed]:
        bounds = f"from {allowed.start} to {allowed.stop - 1:,}"
        raise InputError(f"the {what} of {shown(orbit.name)} run {bounds}, but one is {odd[0]}")


def check_permutation(numbers: Sequence[int], orbit: Orbit, first: int) -> None:
    check_row(numbers, orbit, "slots", range(first, first + orbit.size))
    if missing := set(range(first, first + orbit.size)).difference(numbers):
        raise InputError(
            f"this is no permutation of {shown(orbit.name)}: {min(missing)} is missing"
        )
