"""Counting every position by depth: in process, kernels compiled, index building included."""

import argparse
import json
import tempfile

from harness import SLIDEGROUP, chosen, in_turn, peer, process, report, seconds

import slidegroup as sg
from slidegroup.runtime.cache import forget_all

# The published counts by depth.
PANCAKE_12 = [1, 11, 110, 1099, 9883, 77937, 533397, 3064788, 14141929, 49337252, 118420043]
PANCAKE_12 += [169332213, 111050066, 13032704, 167]


def count(name, threads):
    return lambda: sg.depths(name, budget=sg.Budget(threads=threads))


def boards(options):
    one, two, m13 = in_turn(count("3x4", 1), count("3x4", 2), count("m13", 1), repeats=15)
    report("3x4, one thread", one, unit=" s")
    report("M13, one thread", m13 * 1000, unit=" ms")
    report("3x4, one thread / two", one / two, at_least=1.7, detail=f"{two:.3f} s")
    whole = whole_count("3x4")
    report("3x4, memory of the whole process", whole.megabytes, at_most=400, unit=" MB")
    for command in options.peer_3x4:
        against("3x4", one, 30, command)
    for command in options.peer_m13:
        against("M13", m13, 40, command)


def against(name, ours, target, command, *arguments):
    theirs = peer(command, *arguments)["seconds"]
    detail = f"{theirs:.3f} s by {command}"
    report(f"{name}, peer / ours", theirs / ours, at_least=target, detail=detail)


def goals(_options):
    holes = sg.read_puzzle("3x4").with_holes([10, 11])
    colours = sg.read_puzzle("4x4").amended(marks=tuple("aabbaabbccddccd_"))
    plain, *others = in_turn(count("3x4", 1), count(holes, 1), count(colours, 1))
    cases = [
        ("3x4 with two holes", "board:1 2 3 4/5 6 7 8/9 10 _ _", 5),
        ("4x4 in four colours", "board:a a b b/a a b b/c c d d/c c d _", 50),
    ]
    for (what, name, target), taken in zip(cases, others, strict=True):
        report(f"{what} / plain 3x4", taken / plain, at_most=target, detail=f"{taken:.2f} s")
        report(f"{what}, memory", whole_count(name).megabytes, at_most=1000, unit=" MB")
    for goal in ("row", "fringe"):
        table, boards = (
            sg.depth_table("15", goal=goal),
            [sg.scramble(15, seed=n) for n in range(100)],
        )
        taken = seconds(lambda table=table, boards=boards: list(map(table.path, boards)))
        report(f"4x4, a path to the {goal} from its table", taken * 10, unit=" ms")


def generators(options):
    """Each count starts from the definition: the group and the index are timed too."""
    for name in "pyraminx", "skewb", "2x2x2", "pancake10":
        ours = seconds(lambda name=name: (forget_all(), count(name, 1)()), repeats=7)
        report(f"{name}, one thread", ours * 1000, unit=" ms")
        if options.twsearch:
            against(name, ours, 2, options.twsearch, name)
        run = whole_count(name)
        detail = f"{run.seconds:.2f} s"
        report(f"{name}, whole process", run.megabytes, at_most=300, unit=" MB", detail=detail)
    run = whole_count("pancake12")
    assert json.loads(run.output)["counts"] == PANCAKE_12
    detail = f"{run.seconds:.1f} s"
    report("pancake12, whole process", run.megabytes, at_most=1000, unit=" MB", detail=detail)


def longest(_options):
    small, run = seconds(count("3x4", 1), repeats=5), whole_count("2x7")
    counts = json.loads(run.output)["counts"]
    rate = sum(counts) / run.seconds / (239_500_800 / small)
    print(f"2x7: {counts}")
    report("2x7, rate / 3x4's rate", rate, at_least=0.5, detail=f"{run.seconds:.0f} s")
    report("2x7, memory", run.megabytes / 1000, at_most=16, unit=" GB")


def whole_count(name):
    with tempfile.TemporaryDirectory() as cache:
        command = [SLIDEGROUP, "depth", name, "--threads", 1, "--json"]
        return process(command, statuses=(0,), SLIDEGROUP_CACHE=cache)


def main():
    parts = {"boards": boards, "goals": goals, "generators": generators, "2x7": longest}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"{' '.join(parts)} (minutes and 6 GB); else all")
    several = {"metavar": "COMMAND", "action": "append", "default": []}
    parser.add_argument("--peer-3x4", help="searches all of 3x4; may be repeated", **several)
    parser.add_argument("--peer-m13", help="searches all of M13; may be repeated", **several)
    parser.add_argument("--twsearch", metavar="COMMAND", help="searches all of the puzzle named")
    options = parser.parse_args()
    names = chosen(parser, options.parts, parts)
    sg.depths("2x3")
    for name in names:
        parts[name](options)


if __name__ == "__main__":
    main()
