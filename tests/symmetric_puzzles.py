"""Random puzzles that have symmetries."""

from random import Random

from boards import holeless
from sticker_puzzles import shuffled

from slidegroup.groups.permutation import compose, inverse
from slidegroup.model.labelling import position_count
from slidegroup.tables.cosets.goals import coarse_goals


def random_twist(orbits, random):
    """A permutation of stickers. Each orbit is given as its number of pieces and of faces."""
    images = []
    for count, faces in orbits:
        first = len(images)
        for cell in random.sample(range(count), count):
            turn = random.randrange(faces)
            images += [first + cell * faces + (face + turn) % faces for face in range(faces)]
    return tuple(images)


def symmetric_moves(random, has_inverses=True, most_pieces=5):
    """A random move on a few orbits of pieces, and its images under a random symmetry."""
    while True:
        sizes = range(random.randint(2, 3))
        orbits = [(random.randint(3, most_pieces), random.randint(1, 3)) for _ in sizes]
        symmetry, moves = random_twist(orbits, random), [random_twist(orbits, random)]
        while (image := compose(compose(inverse(symmetry), moves[-1]), symmetry)) not in moves:
            moves.append(image)
        moves = [*dict.fromkeys([*moves, *map(inverse, moves if has_inverses else ())])]
        if 3 <= len(moves) <= 12:
            return shuffled(moves, random)


def symmetric_puzzle(seed, has_inverses=True):
    random = Random(seed)
    while True:
        puzzle = holeless(*symmetric_moves(random, has_inverses))
        is_small = 500 < position_count(puzzle) < 300_000
        if is_small and (not has_inverses or coarse_goals(puzzle)):
            return puzzle
