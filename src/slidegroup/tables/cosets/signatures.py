"""Telling how a colouring lies by one sum, whatever the symmetry, and for the inverse too.

A *state* is the point on which one sticker of each piece lies. The *signature* of a colouring is
the sum, over the stickers, of a random number for the sticker's colour and its point. One sticker
tells where the rest of its piece is, so that is a sum of *weights*: one for each piece and point.

Seeing a position through a symmetry only permutes the random numbers, and taking its inverse only
exchanges the roles of sticker and point. So each is just another array of weights, and a search
never has to make the image or the inverse of a position.
"""

import numpy as np

from slidegroup.groups.permutation import Images
from slidegroup.model.arrays import Array
from slidegroup.model.puzzle import Puzzle
from slidegroup.tables.cosets.goals import NONE, Colouring, telling_points
from slidegroup.tables.index.bases import pieces_of


class Signatures:
    """`solved` is the solved state: it lists the sticker that is followed on each piece."""

    def __init__(self, puzzle: Puzzle):
        pieces, degree = pieces_of(puzzle), puzzle.degree
        self._stickers = np.array(sorted(telling_points(puzzle)))
        followed, self._piece = np.unique(np.take(pieces.anchors, self._stickers), False, True)
        self.solved = followed.astype(np.uint8)
        # For each sticker, where it lies when the followed sticker of its piece lies on each point.
        self._beside = np.zeros((degree, degree), np.int64)
        for orbit in pieces.orbits:
            own, original = np.array(orbit.pieces), np.array(pieces.orbits[orbit.original].pieces)
            for face in range(orbit.faces):
                self._beside[own[:, face, None], original.ravel()] = np.roll(own, -face, 1).ravel()

    def weights(self, terms: Array, symmetry: Images, of_inverse: bool = False) -> Array:
        """By piece and point. `terms` has the random number for each sticker and point."""
        seen = terms[np.ix_(symmetry, symmetry)]
        seen, stickers = seen.T if of_inverse else seen, self._stickers
        weights = np.zeros((len(self.solved), len(terms)), np.int64)
        np.add.at(weights, self._piece, seen[stickers[:, None], self._beside[stickers]])
        return weights


def random_terms(colouring: Colouring) -> Array:
    """A number for each sticker and point, the same for stickers of one colour."""
    colours = np.array(colouring)
    numbers = np.random.default_rng(0).integers(-(2**63), 2**63, (len(colours), len(colours)))
    is_coloured = colours != NONE
    terms: Array = numbers[colours] * np.outer(is_coloured, is_coloured)
    return terms


def signatures_of(states: Array, weights: Array) -> Array:
    return np.asarray(sum(row[points] for row, points in zip(weights, states.T, strict=True)))
