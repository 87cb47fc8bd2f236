"""Puzzles as bare permutations of stickers, built without the library."""

from itertools import product


def cube(n, middles=True):
    """A quarter turn of each layer. An odd cube's centres stay if its middle layers do."""
    steps = range(1 - n, n, 2)
    stickers = [
        (*across[:axis], side, *across[axis:])
        for axis in range(3)
        for side in (-n, n)
        for across in product(steps, steps)
    ]
    number = {sticker: index for index, sticker in enumerate(stickers)}

    def turned(sticker, axis, layer):
        if max(1 - n, min(n - 1, sticker[axis])) != layer:
            return number[sticker]
        image, a, b = list(sticker), (axis + 1) % 3, (axis + 2) % 3
        image[a], image[b] = -sticker[b], sticker[a]
        return number[tuple(image)]

    layers = [(axis, layer) for axis in range(3) for layer in steps if layer or middles]
    return [tuple(turned(sticker, *layer) for sticker in stickers) for layer in layers]


def globe(rows, half):
    """Each row turns, and each half of the globe flips. A middle row stays out of the flips."""
    width = 2 * half
    places = list(product(range(rows), range(width)))
    turns = [
        tuple(row * width + (column + (row == turning)) % width for row, column in places)
        for turning in range(rows)
    ]
    flips = [
        tuple(
            (rows - 1 - row) * width + (2 * first + half - 1 - column) % width
            if (column - first) % width < half and 2 * row != rows - 1
            else row * width + column
            for row, column in places
        )
        for first in range(width)
    ]
    return turns + flips


def wheels(random, pieces, faces):
    """A chain of wheels of random sizes, each sharing a piece with the next, with random twists."""
    moves, first = [], 0
    while first < pieces - 2:
        ring = list(range(first, min(pieces, first + random.randint(3, 5))))
        images = list(range(pieces * faces))
        for here, there in zip(ring, ring[1:] + ring[:1], strict=True):
            twist = random.randrange(faces)
            for face in range(faces):
                images[here * faces + face] = there * faces + (face + twist) % faces
        moves.append(tuple(images))
        first = ring[-1]
    return shuffled(moves, random)


def shuffled(moves, random):
    """The same puzzle with its points renamed at random."""
    new = random.sample(range(len(moves[0])), len(moves[0]))
    old = sorted(range(len(new)), key=new.__getitem__)
    return [tuple(new[move[point]] for point in old) for move in moves]
