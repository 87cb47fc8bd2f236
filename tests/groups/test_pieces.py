from random import Random

import pytest
from sticker_puzzles import cube, globe, shuffled

from slidegroup.groups.pieces import find_pieces


def pieces_of(moves, **options):
    return find_pieces(len(moves[0]), map(enumerate, moves), **options)


def shapes(pieces):
    """For each set of orbits in step: how many pieces, and their faces in each orbit."""
    return sorted((len(s[0].pieces), *(orbit.faces for orbit in s)) for s in pieces.in_step)


@pytest.mark.parametrize(
    ("moves", "expected"),
    [
        (cube(2), [(8, 3)]),
        (cube(3, middles=False), [(8, 3), (12, 2)]),
        (cube(4), [(8, 3), (24, 1), (24, 1, 1)]),
        (cube(5), [(3, 2), (8, 3), (12, 2), (24, 1), (24, 1), (24, 1, 1)]),
        (globe(3, 4), [(1, 8), (16, 1)]),
    ],
)
def test_moves_carry_whole_pieces_and_keep_their_twist_order(moves, expected):
    moves = shuffled(moves, Random(1))
    pieces = pieces_of(moves)
    assert shapes(pieces) == expected
    for move in moves:
        for orbits in pieces.in_step:
            for parts in zip(*(orbit.pieces for orbit in orbits), strict=True):
                targets = set()
                for orbit, part in zip(orbits, parts, strict=True):
                    front = move[part[0]]
                    target, turns = pieces.points[front], pieces.faces[front]
                    assert tuple(move[p] for p in part) == target[turns:] + target[:turns]
                    targets.add(orbit.pieces.index(target))
                assert len(targets) == 1


def test_one_sticker_stands_for_each_physical_piece():
    assert len(set(pieces_of(cube(4)).anchors)) == 8 + 24 + 24


def test_pieces_in_step_whose_twists_are_not_are_followed_apart():
    swap, flip = (2, 3, 0, 1, 4, 5), (1, 0, 2, 3, 4, 5)
    cycle, still = (2, 3, 4, 5, 0, 1), tuple(range(6))
    pairs = [(swap, swap), (cycle, cycle), (flip, still), (still, flip)]
    pieces = pieces_of([(*a, *(6 + p for p in b)) for a, b in pairs])
    assert shapes(pieces) == [(3, 2, 2)]
    assert len(set(pieces.anchors)) == 6


def test_a_long_ring_is_split_to_fit_a_limit_on_faces():
    assert shapes(pieces_of([(*range(1, 12), 0)], most_faces=5)) == [(3, 4)]
