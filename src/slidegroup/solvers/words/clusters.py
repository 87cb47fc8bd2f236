"""Clusters: the sets of pieces that the moves mix among themselves."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from slidegroup.groups.pieces import Orbit, find_pieces
from slidegroup.model.arrays import Array
from slidegroup.runtime.cache import derived
from slidegroup.solvers.words.turns import Turns


@dataclass(frozen=True, eq=False)
class Cluster:
    """Its *slots* are the ways that a piece can lie: slot `piece * faces + twist`.

    `riders[slot]` lists all the points of a piece that lies so, and `action[turn, slot]` is the
    slot that a turn takes it to. The first rider stands for the slot.
    """

    riders: Array
    faces: int
    action: Array
    # False if some of its stickers can turn apart from the others, which slots cannot describe.
    is_rigid: bool

    @property
    def slots(self) -> int:
        return len(self.riders)

    @property
    def pieces(self) -> int:
        return self.slots // self.faces

    @cached_property
    def turned(self) -> Array:
        """For each slot, the same piece with one twist more."""
        return np.roll(np.arange(self.slots).reshape(-1, self.faces), -1, axis=1).ravel()

    def slots_after(self, permutations: Array) -> Array:
        """For rows that say where each point goes, rows that say where each slot goes."""
        return _slots_after(self.riders[:, 0], permutations)

    def are_odd(self, permutations: Array) -> Array:
        """For each row, whether it permutes these pieces oddly."""
        moved = self.slots_after(permutations)[:, :: self.faces] // self.faces
        inversions = sum((moved[:, :k] > moved[:, k, None]).sum(axis=1) for k in range(self.pieces))
        return np.asarray(inversions % 2)

    def twists(self, permutations: Array) -> Array:
        """For each row, the sum of the twists that it gives these pieces."""
        sums: Array = self.slots_after(permutations)[:, :: self.faces].sum(axis=1) % self.faces
        return sums

    def looks(self, *colourings: Array) -> Array:
        """For each colouring of the points, a number for how the piece in each slot looks."""
        rows = np.concatenate([colours[self.riders] for colours in colourings])
        numbers = np.unique(rows, axis=0, return_inverse=True)[1]
        return numbers.reshape(len(colourings), -1).astype(np.int16)

    def has_twins(self, colours: Array) -> bool:
        """Whether two of its pieces are alike."""
        least_looks = self.looks(colours).reshape(-1, self.faces).min(axis=1)
        return len(set(least_looks.tolist())) < self.pieces


@derived
def clusters_of(turns: Turns) -> list[Cluster]:
    """All of them, but for the points that never move."""
    generators = turns.images[[family[1] for family in turns.families]]
    moved = (np.flatnonzero(images != np.arange(turns.degree)) for images in generators)
    shifts = (
        zip(p.tolist(), g[p].tolist(), strict=True) for p, g in zip(moved, generators, strict=True)
    )
    return [_cluster(turns, orbits) for orbits in find_pieces(turns.degree, shifts).in_step]


def _cluster(turns: Turns, orbits: tuple[Orbit, ...]) -> Cluster:
    main, *others = sorted(orbits, key=lambda orbit: -orbit.faces)
    riders = np.array(
        [
            [point for orbit in (main, *others) for point in _from(orbit.pieces[piece], twist)]
            for piece in range(len(main.pieces))
            for twist in range(main.faces)
        ]
        if len(main.pieces) > 1
        # A ring is one piece with very many faces, and only its points are of interest.
        else [[point] for point in main.stickers]
    )
    is_rigid = all(other.faces == 1 or other.original == main.original for other in others)
    return Cluster(riders, main.faces, _slots_after(riders[:, 0], turns.images), is_rigid)


def _from(piece: tuple[int, ...], twist: int) -> tuple[int, ...]:
    return piece[twist % len(piece) :] + piece[: twist % len(piece)]


def _slots_after(points: Array, permutations: Array) -> Array:
    slot_of = np.zeros(permutations.shape[1], np.int32)
    slot_of[points] = np.arange(len(points))
    return np.ascontiguousarray(slot_of[permutations[:, points]])
