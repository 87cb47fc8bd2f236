"""Random puzzles, each as the oracle's `Rule` and as what a user would make of that description.

To test another kind, write a function from a `Random` and a scratch folder to the two of them, and
add it to `KINDS`. Each kind is tried with every way of marking its tiles in `MARKINGS`.
"""

import json
from dataclasses import replace
from functools import partial
from itertools import combinations, product

import networkx as nx
from oracle import ANY, HOLE, Arrow, Rule
from sticker_puzzles import globe, shuffled, wheels
from symmetric_puzzles import symmetric_moves
from wreath_groups import random_generators

import slidegroup as sg
from slidegroup.families.rectangle import on_lattice
from slidegroup.model import position
from slidegroup.model.holes import Place
from slidegroup.model.lattice import Lattice
from slidegroup.model.moves import Move


def cycle(points):
    return dict(zip(points, [*points[1:], points[0]], strict=True))


def backwards(images):
    return {b: a for a, b in images.items()}


def stirred(random, cells):
    """A cycle of any length on some of the cells, and perhaps a second."""
    cells, images = random.sample(cells, len(cells)), {}
    while len(cells) > 1 and (not images or random.random() < 0.3):
        length = random.choice([2, 2, 3, len(cells), random.randint(2, len(cells))])
        images |= cycle(cells[:length])
        del cells[:length]
    return images


def hole_moves(random, cells, places, one_way, still, anywhere):
    """Pairs of a source and images. The hole can go round the places, and goes nowhere else."""
    moves = []
    tour = list(cycle(places).items()) if len(places) > 1 else []
    chords = [random.sample(places, 2) for _ in range(random.randint(0, 2)) if tour]
    for source, target in tour + chords:
        others = [cell for cell in range(cells) if cell not in (source, target)]
        dragged = random.sample(others, random.choice([0, 0, 0, random.randint(0, len(others))]))
        images = cycle([source, target, *dragged])
        if random.random() < 0.3:
            images |= stirred(random, [cell for cell in others if cell not in dragged])
        moves.append((source, images))
    for source in random.choices(places, k=still):
        moves.append((source, stirred(random, [cell for cell in range(cells) if cell != source])))
    for _ in range(anywhere):
        moves.append((None, stirred(random, places) | stirred(random, _rest(cells, places))))
    return moves + [
        (images.get(source, source), backwards(images))
        for source, images in moves
        if random.random() >= one_way
    ]


def _rest(cells, places):
    return [cell for cell in range(cells) if cell not in places]


def named(random, moves, twins=0):
    """Arrows in any sequence, of which some differ only in name."""
    moves = [move for move in moves if move[1]]
    moves += random.choices(moves, k=twins)
    random.shuffle(moves)
    return [Arrow(f"m{number}", *move) for number, move in enumerate(moves)]


def as_rule_file(rule, folder):
    lines = ["version = 1", f"cells = {rule.cells}", *(f"hole = {h + 1}" for h in rule.holes)]
    for arrow in rule.arrows:
        cycles = nx.simple_cycles(nx.DiGraph(list(arrow.images.items())))
        text = "".join(f"({' '.join(str(cell + 1) for cell in each)})" for each in cycles)
        lines += ["[[moves]]", f"name = {json.dumps(arrow.name)}", f"cycles = {json.dumps(text)}"]
        lines += [] if arrow.source is None else [f"from = {arrow.source + 1}"]
    (path := folder / "rule.toml").write_text("\n".join(lines))
    return rule, sg.read_puzzle(path)


def as_own_puzzle(rule, notation="names", **claims):
    """Through the constructor. Every cell is a place, or there is no hole."""
    moves = [[] for _ in range(rule.cells if rule.holes else 1)]
    for arrow in rule.arrows:
        ends = (arrow.source, rule.landing(arrow) // rule.faces) if rule.holes else (0, 0)
        moves[ends[0]].append(Move(*ends, tuple(arrow.images.items()), arrow.name))
    cells = tuple(str(cell + 1) for cell in range(rule.cells))
    home, places = (rule.holes[0], None) if rule.holes else (0, (Place("*", ()),))
    return rule, sg.Puzzle(
        "own", cells, moves.__getitem__, home, notation, rule.faces, places, **claims
    )


def own_rule(random, folder, one_way=0.0, still=0, twins=0, anywhere=0, few_places=False):
    cells = random.randint(3, 7)
    places = random.sample(range(cells), random.randint(1, cells - 1) if few_places else cells)
    moves = hole_moves(random, cells, places, one_way, still + (len(places) == 1), anywhere)
    return as_rule_file(Rule(cells, (places[0],), named(random, moves, twins)), folder)


def mixed_rule(random, folder):
    counts = [random.randint(0, 2) for _ in range(3)]
    return own_rule(random, folder, random.random(), *counts, random.random() < 0.5)


def lone_place(random, folder):
    """The hole never moves, so a move shifts nothing but tiles."""
    cells = random.randint(3, 6)
    moves = [(cells, images) for _, images in generators(random, cells)]
    return as_rule_file(Rule(cells + 1, (cells,), named(random, moves)), folder)


def generators(random, cells):
    moves = [(None, stirred(random, range(cells))) for _ in range(random.randint(1, 3))]
    return moves + [(None, backwards(images)) for _, images in moves if random.random() < 0.5]


def no_hole(random, folder):
    cells = random.randint(2, 9)
    arrows = named(random, generators(random, cells), random.randint(0, 1))
    return as_rule_file(Rule(cells, (), arrows), folder)


def with_faces(random, folder):
    """Tiles may turn as they move, or where they lie."""
    cells, faces = random.randint(2, 5), random.randint(2, 3)
    places = random.sample(range(cells), cells) if random.random() < 0.7 else []
    if places:
        moves = hole_moves(random, cells, places, random.random(), random.randint(0, 1), 0)
    else:
        moves = generators(random, cells)

    def on_points(source, images):
        turns = [random.randrange(faces) * (random.random() < 0.3) for _ in range(cells)]
        shifts = (
            (cell * faces + face, images.get(cell, cell) * faces + (face + turn) % faces)
            for cell, turn in enumerate(t * (c != source) for c, t in enumerate(turns))
            for face in range(faces)
        )
        return source, {a: b for a, b in shifts if a != b}

    arrows = named(random, [on_points(*move) for move in moves])
    return as_own_puzzle(Rule(cells, tuple(places[:1]), arrows, faces))


def by_generators(random, folder, faces=(1,)):
    """A file of twsearch's, in either metric. The pieces may turn as they move."""
    faces, metric = random.choice(faces), random.choice(["single", "multi"])
    cells = random.randint(3, 8 // faces + 1)
    lines, effects = [f"Set P {cells} {faces}", "Solved", "End"], {}
    for name in "ABC"[: random.randint(1, 3)]:
        onward = {cell: cell for cell in range(cells)} | stirred(random, range(cells))
        turns = [random.randrange(faces) * (random.random() < 0.3) for _ in range(cells)]
        taken = " ".join(str(backwards(onward)[cell] + 1) for cell in range(cells))
        lines += [f"Move {name}", "P", taken, " ".join(map(str, turns)), "End"]
        points = list(product(range(cells), range(faces)))
        powers = [tuple(onward[c] * faces + (f - turns[c]) % faces for c, f in points)]
        while powers[-1] != tuple(range(len(points))):
            powers.append(tuple(powers[0][point] for point in powers[-1]))
        effects |= dict.fromkeys(powers[:-1] if metric == "multi" else (powers[0], powers[-2]))
    (path := folder / "puzzle.tws").write_text("\n".join(lines))
    puzzle = sg.read_puzzle(path, metric=metric)
    arrows = [Arrow("", None, {a: b for a, b in enumerate(each) if a != b}) for each in effects]
    return Rule(cells, (), arrows, faces, puzzle.cells), puzzle


def random_graph(random, size):
    """A tree, and a few more edges."""
    edges = [(random.randrange(vertex), vertex) for vertex in range(1, size)]
    more = random.choices(list(combinations(range(size), 2)), k=random.randint(0, size))
    return nx.Graph(edges + more)


def slides(graph):
    return [Arrow("", a, cycle([a, b])) for a in graph for b in graph[a]]


def on_graph(random, graph, arrows, family):
    hole, labelled = random.randrange(len(graph)), nx.relabel_nodes(graph, lambda v: v + 1)
    return Rule(len(graph), (hole,), arrows), sg.read_puzzle(labelled, rule=family, hole=hole + 1)


def graph_puzzle(random, folder):
    graph = random_graph(random, random.randint(2, 10))
    return on_graph(random, graph, slides(graph), "graph")


def slide_and_swap(random, folder):
    size = random.choice([4, 6, 6, 8, 8])
    while not nx.is_connected(graph := nx.random_regular_graph(3, size, random)):
        pass
    arrows = [
        Arrow("", a, cycle([a, b]) | cycle([c for c in graph[b] if c != a]))
        for a in graph
        for b in graph[a]
    ]
    return on_graph(random, graph, arrows, "swap")


def twin_slides(random, folder):
    graph = random_graph(random, random.randint(3, 8))
    arrows = named(random, [arrow[1:] for arrow in slides(graph)], random.randint(1, 3))
    return as_rule_file(Rule(len(graph), (random.randrange(len(graph)),), arrows), folder)


def pushes(rows, columns, longest):
    """The hole goes straight, and each tile that it passes steps back."""
    for row, column in ((r, c) for r in range(rows) for c in range(columns)):
        for down, right in (-1, 0), (0, -1), (0, 1), (1, 0):
            line = [row * columns + column]
            for length in range(1, longest + 1):
                if 0 <= row + length * down < rows and 0 <= column + length * right < columns:
                    line.append(line[-1] + down * columns + right)
                    yield Arrow("", line[0], backwards(cycle(line)))


def random_shape(random):
    return random.sample(random.choice([(1, 2), (1, 5), (2, 2), (2, 3), (2, 3), (2, 4)]), 2)


def rectangle(random, folder, metric):
    rows, columns = random_shape(random)
    arrows = list(pushes(rows, columns, 1 if metric == "single" else max(rows, columns)))
    puzzle = sg.read_puzzle(f"{rows}x{columns}", metric=metric)
    return Rule(rows * columns, (rows * columns - 1,), arrows), puzzle


def lattice(random, folder, wraps, metric=None):
    """A rectangle with walls, or a torus with or without."""
    rows, columns = random.sample(random.choice([(2, 3), (2, 4), (3, 3), (3, 3), (1, 4)]), 2)
    metric = metric or random.choice(["single", "multi"])
    walls = sorted(random.sample(range(rows * columns), random.randint(not wraps, 2)))
    squares = [divmod(square, columns) for square in range(rows * columns) if square not in walls]
    arrows = {}
    for (row, column), (down, right) in product(squares, [(-1, 0), (0, -1), (0, 1), (1, 0)]):
        line = [squares.index((row, column))]
        for length in range(1, 2 if metric == "single" else max(rows, columns)):
            r, c = row + length * down, column + length * right
            square = (r % rows, c % columns) if wraps else (r, c)
            if square not in squares or squares.index(square) in line:
                break
            line.append(squares.index(square))
            arrows[tuple(line)] = Arrow("", line[0], backwards(cycle(line)))
    graph = nx.Graph(line[:2] for line in arrows)
    if len(graph) < len(squares) or not nx.is_connected(graph):
        return lattice(random, folder, wraps, metric)
    puzzle = on_lattice("lattice", Lattice(rows, columns, tuple(walls), wraps)).in_metric(metric)
    names = tuple(str(row * columns + column + 1) for row, column in squares)
    return Rule(len(squares), (len(squares) - 1,), list(arrows.values()), marks=names), puzzle


def with_holes(kind, random, folder):
    while (made := kind(random, folder))[0].cells < 3:
        pass
    rule, puzzle = made
    holes = sorted(random.sample(range(rule.cells), random.randint(2, min(4, rule.cells - 1))))
    return replace(rule, holes=tuple(holes)), puzzle.with_holes(holes)


def claimed_grid(random, folder):
    """A user's puzzle with `grid=`, whose rule may or may not be the rectangle's."""
    rows, columns = random_shape(random)
    graph = nx.Graph(
        (arrow.source, arrow.images[arrow.source]) for arrow in pushes(rows, columns, 1)
    )
    graph.add_edges_from(random.sample(range(len(graph)), 2) for _ in range(random.randint(0, 2)))
    graph.remove_edge(*(cut := random.choice(list(graph.edges))))
    if not nx.is_connected(graph) or random.random() < 0.6:
        graph.add_edge(*cut)
    grid = sg.read_puzzle(f"{rows}x{columns}", metric=random.choice(["single", "multi"])).grid
    return as_own_puzzle(Rule(len(graph), (len(graph) - 1,), slides(graph)), "walk", grid=grid)


KINDS = {
    "reversible": own_rule,
    "one-way": partial(own_rule, one_way=0.8),
    "still-hole": partial(own_rule, one_way=0.5, still=2, few_places=True),
    "lone-place": lone_place,
    "twins": partial(own_rule, twins=3),
    "twin-slides": twin_slides,
    "anywhere": partial(own_rule, one_way=0.3, anywhere=1),
    "few-places": partial(own_rule, few_places=True),
    "mixed": mixed_rule,
    "no-hole": no_hole,
    "faces": with_faces,
    "generators": by_generators,
    "twisty": partial(by_generators, faces=(2, 3)),
    "graph": graph_puzzle,
    "swap": slide_and_swap,
    "rectangle": partial(rectangle, metric="single"),
    "pushes": partial(rectangle, metric="multi"),
    "claimed-grid": claimed_grid,
    "walls": partial(lattice, wraps=False),
    "torus": partial(lattice, wraps=True),
}
KINDS |= {
    f"{name}-holes": partial(with_holes, KINDS[name])
    for name in ("graph", "twin-slides", "rectangle", "pushes", "walls")
}
KINDS["torus-holes"] = partial(with_holes, partial(lattice, wraps=True, metric="single"))


def on_stickers(moves, has_inverses=True):
    """A rule with no hole, whose moves are some permutations."""
    points = len(moves[0])
    moves = [{a: b for a, b in enumerate(images) if a != b} for images in moves]
    moves += [backwards(images) for images in moves if has_inverses]
    distinct = {frozenset(images.items()): images for images in moves if images}.values()
    arrows = [Arrow(f"m{number}", None, images) for number, images in enumerate(distinct)]
    return as_own_puzzle(Rule(points, (), arrows))


def symmetric(random, folder):
    """The moves are images of one another, on several orbits, as coset tables and classes need."""
    return on_stickers(symmetric_moves(random, most_pieces=4))


def wreath_product(random):
    """Orbits of twisted pieces, with laws between them, so that the group is decomposed."""
    while len(set(moves := random_generators(random.random(), 6))) < 2 or len(moves[0]) > 40:
        pass
    return on_stickers(moves)


def chain_of_wheels(random):
    """Short 3-cycles exist, for insertions. Where the pieces twist, phases solve them."""
    moves = wheels(random, *random.choice([(15, 1), (20, 1), (10, 2), (9, 3)]))
    return on_stickers(moves, random.random() < 0.8)


def small_globe(random):
    """Pairs of rows take insertions, and a middle row takes a phase."""
    rows, half = random.choice([(2, 4), (3, 3), (3, 4), (4, 2), (4, 3), (5, 2)])
    return on_stickers(shuffled(globe(rows, half), random), random.random() < 0.8)


# These are slower to make, or too large to list, so only the tests of random puzzles take them.
SYMMETRIC_KINDS = {"symmetric": symmetric}
LARGE_KINDS = {"wreaths": wreath_product, "wheels": chain_of_wheels, "globe": small_globe}


def marked(palettes, random, rule, puzzle):
    """Each tile gets a mark from a palette, in which a dot stands for a name of its own."""
    palette = random.choice(palettes)
    choices = [
        [HOLE, *{ANY} & {*palette}] if c in rule.holes else palette for c in range(rule.cells)
    ]
    marks = tuple(random.choice(each).replace(".", f"t{c}") for c, each in enumerate(choices))
    return replace(rule, marks=marks), puzzle.amended(marks=rule.laid(marks))


MARKINGS = {
    "plain": lambda random, *both: both,
    "colours": partial(marked, ["ab", "abc", "a.", "aab."]),
    "wildcards": partial(marked, ["?.", "?...", "??.", "?ab"]),
}


def wandered(random, rule, moves):
    board = rule.solved
    for _ in range(moves):
        board = random.choice([after for _, after in rule.successors(board)])
    return board


def random_board(random, rule):
    """Any tiles anywhere and any way up, with the holes where the rule can take them."""
    board = wandered(random, rule, random.randrange(20))
    pieces = [board[point : point + rule.faces] for point in range(0, len(board), rule.faces)]
    tiles = [piece for piece in pieces if HOLE not in piece]
    random.shuffle(tiles)
    pieces = [piece if HOLE in piece else tiles.pop() for piece in pieces]
    turns = [random.randrange(rule.faces) for _ in pieces]
    return sum((piece[t:] + piece[:t] for piece, t in zip(pieces, turns, strict=True)), ())


def position_of(rule, puzzle, board):
    """As it is read, if no tiles are alike; else each tile is given the next home of its kind."""
    if not rule.marks and len(rule.holes) < 2:
        return sg.read_position(puzzle, " ".join(rule.shown(board)))
    homes, tiles = list(enumerate(rule.shown(rule.solved))), []
    for label in rule.shown(board):
        homes.remove(home := next(home for home in homes if home[1] == label.rstrip("'")))
        turns = range(label.count("'"), label.count("'") + rule.faces)
        tiles += [home[0] * rule.faces + turn % rule.faces for turn in turns]
    return position.position_of(puzzle, tiles)


def random_goal(random, rule, puzzle):
    """The boards that will do, and what a user would pass as `goal=`."""
    if ANY in rule.marks or random.random() < 0.5:
        return rule.goals, None
    board = random_board(random, rule)
    return [board], position_of(rule, puzzle, board)
