"""Twisty puzzles as stickers in space, turned as the WCA's regulations say.

Nothing here comes from slidegroup. A sticker is a point on a face, and a turn spins every point
that lies beyond a plane.
"""

import re
from functools import cache
from itertools import combinations

import numpy as np


def unit(vector):
    return np.array(vector, float) / np.linalg.norm(vector)


def spin(axis, angle):
    """Clockwise for one who looks down the axis."""
    x, y, z = unit(axis)
    across = np.array([[0, -z, y], [z, 0, -x], [-y, x, 0]])
    return np.eye(3) - np.sin(angle) * across + (1 - np.cos(angle)) * across @ across


class Toy:
    """`faces` has the points of each face, in the order of the manual."""

    def __init__(self, faces):
        self.solved = [face for face, points in faces.items() for _ in points]
        self.points = np.array([point for points in faces.values() for point in points])
        self.sources = cache(self.sources)

    def sources(self, name):
        """For each sticker, the one that a turn brings to it."""
        axis, order, low, high = self.turn(name)
        depth = self.points @ unit(axis)
        moved = self.points @ spin(axis, 2 * np.pi / order).T
        moved = np.where(((low < depth) & (depth < high))[:, None], moved, self.points)
        distances = np.linalg.norm(self.points[:, None] - moved[None], axis=2)
        assert distances.min(axis=1).max() < 1e-6
        return distances.argmin(axis=1), order

    def after(self, colours, moves):
        colours = np.array(colours)
        for move in moves.split():
            name, count, prime = re.fullmatch(r"(\d*[A-Za-z]+|..\+|..-)(\d?)('?)", move).groups()
            sources, order = self.sources(name)
            for _ in range(int(count or 1) * (-1 if prime else 1) % round(abs(order) * 2)):
                colours = colours[sources]
        return colours.tolist()

    def is_solved(self, colours):
        return len(set(zip(self.solved, colours, strict=True))) == len(set(self.solved))


X, Y, Z = np.eye(3)
# Each face's outward direction, and the directions of its rows and columns.
CUBE = {"U": (Y, X, Z), "R": (X, -Z, -Y), "F": (Z, X, -Y)}
CUBE |= {"D": (-Y, X, -Z), "L": (-X, Z, -Y), "B": (-Z, -X, -Y)}
WHOLE = {"x": X, "y": Y, "z": Z}


class Cube(Toy):
    holds = "x", "y", "z"

    def __init__(self, size):
        self.size, steps = size, range(1 - size, size, 2)
        super().__init__({
            face: [size * out + column * right + row * down for row in steps for column in steps]
            for face, (out, right, down) in CUBE.items()
        })  # fmt: skip

    def turn(self, name):
        if name in WHOLE:
            return WHOLE[name], 4, -99, 99
        if name in "MES":
            return CUBE["LDF"["MES".index(name)]][0], 4, -1, 1
        count, face, wide = re.fullmatch(r"(\d*)(.)(w?)", name).groups()
        wide = wide or face.islower()
        cut = self.size - 2 * int(count or (2 if wide else 1))
        return CUBE[face.upper()][0], 4, cut, 99 if wide or not count else cut + 2

    def moves(self):
        depths = range(3, self.size // 2 + 1)
        blocks = ["{}", *["{}w"] * (self.size > 3), *(f"{depth}{{}}w" for depth in depths)]
        return [b.format(face) + end for b in blocks for face in CUBE for end in ("", "2", "'")]


class Skewb(Toy):
    holds = "x", "y", "z"

    def __init__(self):
        spots = [(-1, -1), (1, -1), (0, 0), (-1, 1), (1, 1)]
        super().__init__({
            face: [1.5 * out + column * right + row * down for column, row in spots]
            for face, (out, right, down) in CUBE.items()
        })  # fmt: skip

    def turn(self, name):
        corners = {"R": X - Y - Z, "U": Y - X - Z, "L": Z - X - Y, "B": -X - Y - Z, "F": X + Y + Z}
        return (WHOLE[name], 4, -9, 9) if name in WHOLE else (corners[name], 3, 0, 9)

    def moves(self):
        return [corner + end for corner in "RULB" for end in ("", "'")]


class Pyraminx(Toy):
    holds = "Uv", "Lv"

    def __init__(self):
        base = unit([0, -1, -np.sqrt(8)])
        around = [spin(Y, step * 2 * np.pi / 3) @ base for step in range(3)]
        self.corners = dict(zip("UBRL", [Y, *around], strict=True))
        # The weights of a face's three corners, from its apex down, and from its top edge down.
        up = [(7, 1, 1), (4, 4, 1), (5, 2, 2), (4, 1, 4)]
        up += [(1, 7, 1), (2, 5, 2), (1, 4, 4), (2, 2, 5), (1, 1, 7)]
        down = [*up[4:], *up[1:4], up[0]]
        faces = {"F": ("ULR", up), "L": ("LBU", down), "R": ("RUB", down), "D": ("BLR", down)}
        super().__init__({
            face: [np.array(w) @ [self.corners[c] for c in corners] / 9 for w in weights]
            for face, (corners, weights) in faces.items()
        })  # fmt: skip

    def turn(self, name):
        cut = -9 if name[1:] else 1 / 9 if name.isupper() else 5 / 9
        return self.corners[name[0].upper()], 3, cut, 9

    def moves(self):
        return [corner + end for corner in "ULRBulrb" for end in ("", "'")]


class Megaminx(Toy):
    holds = "Uv", "Fv"

    def __init__(self):
        front = unit([0, 1, 2])
        upper = [spin(Y, step * 2 * np.pi / 5) @ front for step in range(5)]
        axes = dict(zip(("F", "L", "BL", "BR", "R"), upper, strict=True)) | {"U": Y}
        opposite = {"U": "D", "F": "B", "R": "DL", "BR": "FL", "BL": "FR", "L": "DR"}
        self.axes = axes | {other: -axes[face] for face, other in opposite.items()}
        faces = {}
        for face in (*opposite, *opposite.values()):
            out = self.axes[face]
            first = next(self.axes[n] for n in "UDFB" if 0.4 < self.axes[n] @ out < 0.5)
            edge = first - (first @ out) * out
            faces[face] = [out, *(out + 0.6 * spin(out, k * np.pi / 5) @ edge for k in range(10))]
        super().__init__(faces)
        assert all(abs(a @ b) > 0.4 for a, b in combinations(self.axes.values(), 2))

    def turn(self, name):
        if name[1:] in ("++", "--"):
            axis = -self.axes["L" if name[0] == "R" else "U"]
            return axis, 2.5 if name[1] == "+" else -2.5, -0.75, 9
        return self.axes[name.removesuffix("v")], 5, -9 if name[-1] == "v" else 0.75, 9

    def moves(self):
        return ["R++", "R--", "D++", "D--", "U", "U'"]
