"""Ekenta, Jang and Siehler's "Slide-and-swap permutation groups"."""

import math
from collections.abc import Callable, Iterable
from functools import cached_property
from itertools import combinations, pairwise

import igraph

from slidegroup.analysis import swapping
from slidegroup.analysis.related_paths import reversed_path
from slidegroup.api.groups import loop_group
from slidegroup.api.positions import apply
from slidegroup.api.puzzle_reading import read_puzzle
from slidegroup.api.reading import read_path
from slidegroup.families.graph import connected_graph
from slidegroup.families.swap import slide_and_swap
from slidegroup.groups.permutation import identity, inverse, write_cycles
from slidegroup.model.moves import net_shifts
from slidegroup.model.path import Path
from slidegroup.model.position import Position, solved
from slidegroup.model.puzzle import Puzzle
from slidegroup.model.routes import way_out
from slidegroup.papers.claims import Checker
from slidegroup.papers.cubic_graphs import canonical, cubic_graphs, embeddings
from slidegroup.papers.products import element_orders

_SIZES = (4, 6, 8, 10)


class Checks(Checker):
    @cached_property
    def games(self) -> list[Puzzle]:
        """Slide-and-swap on every connected cubic graph up to 10 vertices."""
        known = [read_puzzle(f"swap:{name}") for name in ("tetrahedron", "cube")]
        names = {canonical(_edges(game)): game.name[len("swap:") :] for game in known}
        return [
            _game(names.get(edges, f"{size}.{number}"), [(str(a), str(b)) for a, b in edges])
            for size in _SIZES
            for number, edges in enumerate(cubic_graphs(size), 1)
        ]

    def cube(self, figure: str = "17") -> Puzzle:
        return read_puzzle(f"swap:cube-figure{figure}")

    def graphs_where(self, test: Callable[[Puzzle], bool]) -> list[str]:
        return [game.name.removeprefix("swap:") for game in self.games if test(game)]

    def graph_counts(self) -> list[int]:
        return [sum(game.degree == size for game in self.games) for size in _SIZES]

    def first_figure(self, path: str) -> str:
        return str(apply(self.cube(figure="1"), path).permutation)

    def played_on_cube(self, path: str) -> str:
        return str(apply(self.cube(), path).permutation)

    def reverse_undoes(self, path: str) -> bool:
        out = read_path(self.cube(), path)
        return solved(out.puzzle).after(out.moves + reversed_path(out).moves).is_solved

    def every_move_undone(self) -> bool:
        moves = ((game, move) for game in self.games for move in game.moves())
        return not any(net_shifts([move, *swapping.shortest_undo(g, move)]) for g, move in moves)

    def home_is_immaterial(self) -> bool:
        for game in self.games:
            group = loop_group(game)
            for place in range(game.degree):
                there = loop_group(game.with_home(place))
                by = Path(game, game.home, tuple(way_out(game, place))).permutation
                carried = (by**-1 * element * by for element in group.generators)
                if there.order != group.order or not all(map(there.__contains__, carried)):
                    return False
        return True

    def group_order(self, name: str) -> int:
        return loop_group(name).order

    def not_alternating(self) -> list[str]:
        def is_alternating(game: Puzzle) -> bool:
            group = loop_group(game)
            even = all(element.is_even for element in group.generators)
            return even and 2 * group.order == math.factorial(game.degree - 1)

        return self.graphs_where(lambda game: not is_alternating(game))

    def intransitive(self) -> list[str]:
        return self.graphs_where(lambda game: not loop_group(game).transitivity)

    def imprimitive(self) -> list[str]:
        return self.graphs_where(lambda game: not loop_group(game).is_primitive)

    def without_three_cycle(self) -> list[str]:
        def has_one(game: Puzzle) -> bool:
            tiles = (game.labels[tile] for tile in loop_group(game).domain)
            return any(
                f"({' '.join(three)})" in loop_group(game) for three in combinations(tiles, 3)
            )

        return self.graphs_where(lambda game: not has_one(game))

    def narrow_graphs(self) -> int:
        return len(self.graphs_where(lambda game: igraph.Graph(_edges(game)).diameter() < 3))

    def two_common_neighbours(self) -> list[str]:
        def holds(game: Puzzle) -> bool:
            near = [set(game.neighbours(cell)) for cell in range(game.degree)]
            ends = (pair for others in near for pair in combinations(others, 2))
            return all(a not in near[b] and len(near[a] & near[b]) == 2 for a, b in ends)

        return self.graphs_where(holds)

    def played_on_figure(self, figure: str, visits: str) -> str:
        """What a path does wherever a figure fits; if that varies, all that it does."""
        results = set()
        for game in self.games:
            for way in embeddings(figure, _edges(game)):
                steps = pairwise(way[name] for name in visits.split())
                moves = tuple(move for step in steps if (move := game.move(*step)))
                tiles = Position(game, identity(game.degree), moves[0].source).after(moves).tiles
                names = {vertex: name for name, vertex in way.items()}
                labels = sorted(way)
                sources = [labels.index(names[tiles[way[label]]]) for label in labels]
                results.add(write_cycles(inverse(sources), labels))
        return " or ".join(sorted(results))

    def cube_group(self) -> tuple[int, str | None, bool]:
        group = loop_group(self.cube())
        return group.order, group.name, group.is_simple

    def vector_relations(self, total: str) -> str:
        cube = self.cube()
        vectors = dict(zip(cube.cells, swapping.cube_vectors(cube) or (), strict=True))
        wanted = swapping.vector_sum(vectors[cell] ^ vectors["q"] for cell in total.split(" + "))
        return next(cell for cell, vector in vectors.items() if vector ^ vectors["q"] == wanted)

    def affine_moves(self) -> int:
        cube = self.cube()
        after = (Position(cube, identity(8), move.source).after([move]) for move in cube.moves())
        return sum(swapping.affine_map(position) is not None for position in after)

    def matrix(self, path: str) -> list[list[int]] | None:
        affine = swapping.affine_map(apply(self.cube(), path))
        return affine.matrix if affine else None

    def linear_maps(self) -> int:
        cube = self.cube()
        closed = (Position(cube, g.images, cube.home) for g in loop_group(cube))
        return len({m for m in map(swapping.affine_map, closed) if m and m.shift == 0})

    def orders_generated(self, paths: str) -> list[tuple[int, int]]:
        cube = self.cube()
        elements = (apply(cube, path).permutation for path in paths.split(" and "))
        return element_orders(loop_group(cube).subgroup(*elements))

    def distances_differ(self) -> bool:
        cube = self.cube()
        return len(swapping.shortest_undo(cube, cube.moves_from(cube.home)[0])) > 1


def _game(name: str, edges: Iterable[Iterable[str]]) -> Puzzle:
    pairs = [(a, b) for a, b in edges]
    return slide_and_swap(connected_graph(name, (end for pair in pairs for end in pair), pairs))


def _edges(game: Puzzle) -> list[tuple[int, int]]:
    return [(a, b) for a, b, _, _ in game.moves() if a < b]
