"""Loop groups against GAP, SymPy and a release; large cubes and globes; and `check` at size."""

import argparse
import json
import runpy
import shlex
import tempfile
from dataclasses import replace
from functools import partial
from pathlib import Path

from harness import SLIDEGROUP, against_release, chosen, process, report, rounds, seconds
from sympy.combinatorics import Permutation, PermutationGroup

import slidegroup as sg
from slidegroup.groups.permutation import cycles_of, restrict
from slidegroup.model.loops import loop_generators
from slidegroup.runtime.cache import forget_all

SCRIPT = Path(__file__).with_name("loop_groups.g")
STICKERS = runpy.run_path(Path(__file__).parents[1] / "tests" / "sticker_puzzles.py")
RULES = {"m13": "M13(), 13", "4x4": "Board(4), 16", "32x32": "Board(32), 1024"}


def in_process(gap, folder):
    """Each of our routes at 1,024 cells. The peers start from generators that are ready made."""
    board = sg.read_puzzle("32x32")
    routes = {
        "32x32": board,
        "32x32 as a plain graph": replace(board, grid=None),
        "swap:prism512": sg.read_puzzle("swap:prism512"),
    }
    for what, puzzle in routes.items():
        ours, generators = seconds(partial(order_afresh, puzzle)), set(loop_generators(puzzle))
        tiles = sg.loop_group(puzzle).domain
        on_tiles = [restrict(images, tiles) for images in generators]
        theirs = {"GAP": gap_seconds(gap, on_tiles, folder), "SymPy": sympy_seconds(on_tiles)}
        for peer, time in theirs.items():
            detail = f"{ours * 1000:.1f} ms, {peer} {time * 1000:.0f} ms"
            report(f"{what}: {peer}'s time over ours", time / ours, at_least=1, detail=detail)


def order_afresh(puzzle):
    forget_all()
    # The copy has no moves listed, and is not checked as a user's own rule would be.
    return sg.loop_group(replace(puzzle, _trusted=True)).order


def gap_seconds(gap, generators, folder):
    path = Path(folder, "generators.g")
    path.write_text(f"lists := {[[point + 1 for point in images] for images in generators]};;")
    timed = (
        f"Read({json.dumps(str(path))}); group := Group(List(lists, PermList));;"
        "start := NanosecondsSinceEpoch();; order := OrderOf(group);;"
        "Display(NanosecondsSinceEpoch() - start); QUIT;"
    )
    return min(int(process([*gap, timed]).output) for _ in rounds(3)) / 1e9


def sympy_seconds(generators):
    permutations = [Permutation(images) for images in generators]
    return seconds(lambda: PermutationGroup(permutations).is_alt_sym())


def whole_processes(gap):
    for puzzle, rule in RULES.items():
        ours = process([SLIDEGROUP, "group", puzzle, "--json"], repeats=5)
        theirs = process([*gap, f"Display(OrderOf(LoopGroup({rule}))); QUIT;"], repeats=5)
        order = theirs.output.replace("\\\n", "").strip()
        assert f'"order": "{order}"' in ours.output, f"GAP disagrees on {puzzle}"
        detail = f"{ours.seconds:.2f} s, GAP {theirs.seconds:.2f} s"
        ratio = theirs.seconds / ours.seconds
        report(
            f"group {puzzle}, whole process: GAP's time over ours", ratio, at_least=2, detail=detail
        )


def large_checks(folder):
    runs = []
    for board in ("316x316", "1000x1000"):
        path = Path(folder, board)
        path.write_text(process([SLIDEGROUP, "scramble", board, "--seed", 1]).output)
        runs.append(process([SLIDEGROUP, "check", board, path, "--json"], 3, statuses=[0]))
    small, large = runs
    detail = f"{large.seconds:.2f} s and {small.seconds:.2f} s"
    report(
        "check: 1000x1000 over 316x316", large.seconds / small.seconds, at_most=15, detail=detail
    )
    report("check 1000x1000: memory", large.megabytes, at_most=1000, unit=" MB")


def gap_file(folder, name, generators):
    """A file that GAP and slidegroup both read."""
    written = (
        "".join(str(tuple(point + 1 for point in cycle)) for cycle in cycles_of(images))
        for images in generators
    )
    path = Path(folder, f"{name}.g")
    path.write_text("G := Group(" + ",\n".join(written) + ");;\n")
    return path


def against_size(gap, folder):
    """Every layer of the cube turns. The globe has four rows of 66 tiles."""
    puzzles = {"7x7x7": STICKERS["cube"](7), "globe3-33": STICKERS["globe"](4, 33)}
    for name, generators in puzzles.items():
        path = gap_file(folder, name, generators)
        ours = process([SLIDEGROUP, "group", path, "--json"], repeats=5)
        theirs = process([*gap, f"Read({json.dumps(str(path))}); Display(Size(G)); QUIT;"])
        order = theirs.output.replace("\\\n", "").strip()
        assert json.loads(ours.output)["order"] == order, f"GAP disagrees on the {name}"
        detail = f"{ours.seconds:.2f} s, GAP {theirs.seconds:.2f} s"
        ratio = theirs.seconds / ours.seconds
        report(f"group {name}: GAP's Size over ours", ratio, at_least=10, detail=detail)


def large_cubes(folder):
    """Each position is a uniform scramble, so its verdict needs the whole group."""
    runs = {}
    for n in 9, 20, 33:
        path, board = gap_file(folder, f"cube{n}", STICKERS["cube"](n)), Path(folder, "board.txt")
        board.write_text(process([SLIDEGROUP, "scramble", path, "--seed", 1]).output)
        runs["group", n] = process([SLIDEGROUP, "group", path], 3, statuses=[0])
        runs["check", n] = process([SLIDEGROUP, "check", path, board], 3, statuses=[0])
    for command in "group", "check":
        for n, target in (20, 5), (33, 25):
            large, small = runs[command, n], runs[command, 9]
            detail = f"{large.seconds:.2f} s and {small.seconds:.2f} s"
            what, ratio = f"{command} {n}x{n}x{n} over 9x9x9", large.seconds / small.seconds
            report(what, ratio, at_most=target, detail=detail)
        megabytes = runs[command, 33].megabytes
        report(f"{command} 33x33x33: memory", megabytes, at_most=1000, unit=" MB")


def small_work(release, geng, folder):
    graphs = Path(folder, "cubic.g6")
    graphs.write_text(process([*shlex.split(geng), "-q", "-c", "-d3", "-D3", 16]).output)
    for puzzle in "m13", "32x32":
        against_release(f"group {puzzle}", release, ["group", puzzle], 15)
    against_release("the census", release, ["census", "swap", graphs, "--threads", 1], 3)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help="any of: boards, size, cubes, release")
    parser.add_argument("--gap", default="gap", help="the command that starts GAP")
    parser.add_argument("--geng", default="nauty-geng", help="the command that starts nauty's geng")
    parser.add_argument("--release", metavar="PYTHON", help="one that has a release installed")
    options = parser.parse_args()
    parts = chosen(parser, options.parts, ["boards", "size", "cubes", "release"])
    gap = [*shlex.split(options.gap), "-q", "-A", "-r", "--quitonbreak", SCRIPT, "-c"]
    with tempfile.TemporaryDirectory() as folder:
        if "boards" in parts:
            large_checks(folder)
            whole_processes(gap)
            in_process(gap, folder)
        if "size" in parts:
            against_size(gap, folder)
        if "cubes" in parts:
            large_cubes(folder)
        if "release" in parts and options.release:
            small_work(options.release, options.geng, folder)


if __name__ == "__main__":
    main()
