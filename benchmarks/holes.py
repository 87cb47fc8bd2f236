"""Verdicts for several holes and for colours, and constructed solutions on trees."""

import argparse
from functools import partial
from random import Random

import networkx as nx
from harness import chosen, in_turn, report, seconds

import slidegroup as sg
from slidegroup.families.rectangle import on_lattice
from slidegroup.model.lattice import Lattice
from slidegroup.model.position import position_of
from slidegroup.runtime.cache import forget_all
from slidegroup.solvers.construct.solver import construct

SIDE = 300


def with_holes(board, count):
    return board.with_holes(range(board.degree - count, board.degree))


def check_afresh(make, position):
    """With a new puzzle and an empty cache, so that the group is found again."""
    forget_all()
    assert sg.check(position_of(make(), position.tiles))


def checking(make):
    return partial(check_afresh, make, sg.scramble(make(), seed=1))


def squares():
    plain, marks = (
        partial(sg.read_puzzle, f"{SIDE}x{SIDE}"),
        (*("abc" * SIDE**2)[: SIDE**2 - 1], "_"),
    )
    base, holes, colours = in_turn(
        checking(plain),
        checking(lambda: with_holes(plain(), 5)),
        checking(lambda: plain().amended(marks=marks)),
    )
    for what, taken in (("5 holes", holes), ("3 colours", colours)):
        report(
            f"check, {SIDE}x{SIDE} with {what} / plain",
            taken / base,
            at_most=3,
            detail=f"{taken:.2f} s",
        )


def walled(side, is_wall):
    walls = tuple(square for square in range(side**2) if is_wall(*divmod(square, side)))
    return on_lattice("walled", Lattice(side, side, walls))


SHAPES = {
    "path": lambda side: sg.read_puzzle(f"1x{side**2}"),
    "comb": lambda side: walled(side, lambda row, column: row and column % 2),
    "pillars": lambda side: walled(side, lambda row, column: row % 3 == column % 3 == 1),
}


def growth():
    """Four times the cells should take about four times as long, however many the holes."""
    for name, shape in SHAPES.items():
        for count in (5, 1000):
            small, large = (
                seconds(checking(lambda s=side, f=shape, k=count: with_holes(f(s), k)), 1)
                for side in (SIDE // 2, SIDE)
            )
            what = f"check, {name} with {count:,} holes: 4 times the cells"
            report(what, large / small, detail=f"{large:.2f} s")


def mazes():
    for side in (20, 45):
        grid, random = nx.grid_2d_graph(side, side), Random(1)
        nx.set_edge_attributes(grid, {edge: random.random() for edge in grid.edges}, "weight")
        tree = nx.convert_node_labels_to_integers(nx.minimum_spanning_tree(grid))
        position, moves = sg.scramble(with_holes(sg.read_puzzle(tree), 20), seed=1), []
        taken = seconds(lambda p=position, m=moves: m.extend(construct(p, sg.Budget())), 1)
        what = f"construction, a maze of {side**2:,} cells with 20 holes"
        report(what, len(moves), unit="", detail=f"moves, in {taken:.1f} s")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (squares, growth, mazes)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help="squares, growth or mazes (minutes); else all")
    for name in chosen(parser, parser.parse_args().parts, parts):
        parts[name]()
