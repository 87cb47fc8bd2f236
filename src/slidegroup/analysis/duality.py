"""Outer automorphisms from duality: closed paths permute a second set of things besides the tiles.

Either permutation decides the other, so renaming those things as tiles maps the group onto itself.
"""

from slidegroup.families.m13 import dual_m13, m13
from slidegroup.families.plane import siehler_points
from slidegroup.groups.automorphisms import Automorphism, automorphism
from slidegroup.groups.permutation import Permutation, compose, restrict
from slidegroup.model.loops import loop_group
from slidegroup.model.puzzle import Puzzle
from slidegroup.runtime.traversal import search_tree


def dual_game_automorphism() -> Automorphism:
    """Of M12, from the game of Conway, Elkies and Martin that has counters on the lines too."""
    plane, dual = m13(), dual_m13()
    points = range(plane.degree)
    flags = [dual.holes(place) for place in range(len(dual.places))]
    # In the dual plane, the lines through a point form a line.
    pencils = [frozenset(line for on, line in flags if on == point) for point in points]
    lines = siehler_points(pencils, dual.goal.holes[1])
    assert lines is not None
    on_points, on_lines = (
        [Permutation(restrict(g.images, cells), plane.labels) for g in loop_group(dual).generators]
        for cells in (points, lines)
    )
    return automorphism(loop_group(plane), on_points, on_lines)


def cube_cuts(cube: Puzzle) -> dict[int, frozenset[int]]:
    """A cut of the cube into halves for each tile, given by the half that holds the hole's home.

    A tile beside the home has the diagonal rectangle through their edge. Any other is cut off
    with its three neighbours. These halves are the planes of the affine space of `cube_vectors`.
    """
    cells, home = frozenset(range(cube.degree)), cube.home
    opposite = {cell: [*search_tree(cell, cube.neighbours)][-1] for cell in cells}
    return {
        tile: frozenset([home, tile, opposite[home], opposite[tile]])
        if tile in cube.neighbours(home)
        else cells - {tile, *cube.neighbours(tile)}
        for tile in cells - {home}
    }


def cube_automorphism(cube: Puzzle) -> Automorphism:
    """Of PSL(3,2), from what slide-and-swap on the cube does to its cuts."""
    group, cuts = loop_group(cube), cube_cuts(cube)
    tile_of = {half: tile for tile, half in cuts.items()}

    def on_cuts(element: Permutation) -> Permutation:
        moved = {tile: frozenset(compose(tuple(h), element.images)) for tile, h in cuts.items()}
        images = (tile_of[moved[cell]] if cell in cuts else cell for cell in range(cube.degree))
        return Permutation(tuple(images), cube.labels)

    return automorphism(group, group.generators, [on_cuts(g) for g in group.generators])
