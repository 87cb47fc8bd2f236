"""Counting on disk: by one thread, by Dask workers, and against a count in memory."""

import argparse
import json
import shutil
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Event

from harness import SLIDEGROUP, in_turn, process, report, rounds

import slidegroup as sg
from slidegroup.tables.sweep import search

# From the results of lightln2's SlidingTilesSolver. Those of 3x5 are to depth 40.
PUBLISHED = {
    ("2x7", "single"): """
    1 2 3 6 11 20 37 67 117 198 329 557 942 1575 2597 4241 6724 10535 16396 25515 39362 60532
    92089 138969 207274 307725 453000 664240 964874 1392975 1992353 2832063 3988528 5586275
    7756511 10698721 14621717 19840724 26676629 35605683 47083756 61775128 80280617 103437923
    131954019 166799476 208715971 258659945 317168280 384949885 462104381 548743615 644208445
    747728714 857838218 972826409 1090524780 1208492639 1324294771 1435166611 1538445477
    1631318167 1711407623 1776313778 1824122769 1853119548 1862320864 1851238359 1820042135
    1769350453 1700564453 1615557458 1516675570 1406502343 1288154452 1164716069 1039257451
    914718314 793783415 678934877 571912137 474232181 386713150 309907682 243779436 188010782
    142009132 104838064 75576381 52999438 36159280 23830790 15194456 9260117 5426429 3003444
    1590744 784126 369889 159376 65645 23761 8357 2499 779 198 43 8 1""",
    ("2x7", "multi"): """
    1 7 12 42 72 252 431 1470 2430 7070 11728 34125 55550 153188 247010 659302 1055500 2672600
    4206121 10228379 15906111 36437156 55403239 120204434 179066514 359826698 517700142
    959474761 1326617273 2188963840 2838849980 4073681871 4839319544 5595355934 5770677872
    5097613108 4303729841 2594387397 1630747036 679911239 291963094 70669305 18159824 4223982
    845437 64169 7677 2394 348 70 12 7 1""",
    ("3x5", "single"): """
    1 2 4 9 21 42 89 164 349 644 1349 2473 5109 9110 18489 32321 64962 112445 223153 378761
    740095 1231589 2364342 3847629 7246578 11506172 21233764 32854049 59293970 89146163
    157015152 228894783 392648931 553489877 922382155 1253605100 2023948293 2642914623
    4120279612 5148314561 7724532034""",
}
IN_MEMORY = """
import time, timeit, slidegroup as sg
count = lambda: sg.depths("3x4", budget=sg.Budget(threads=1))
print(min(timeit.repeat(count, timer=time.process_time, number=1, repeat=6)))
"""


def count(options, name, *arguments, metric="single"):
    """A whole process that counts on disk, checked; and the most gigabytes seen in its folder."""
    with tempfile.TemporaryDirectory(dir=options.folder) as work, ThreadPoolExecutor(1) as thread:
        most = thread.submit(most_bytes, Path(work), over := Event())
        command = [SLIDEGROUP, "depth", name, "--metric", metric, "--json", "--work", work]
        try:
            run = process([*command, "--memory", "1GB", *arguments], statuses=(0,))
        finally:
            over.set()
        gigabytes = most.result() / 1e9
    counts = json.loads(run.output)["counts"]
    if (name, metric) in PUBLISHED:
        expected = [*map(int, PUBLISHED[name, metric].split())]
    else:
        expected = [*sg.depths(sg.read_puzzle(name, metric=metric)).counts]
    assert counts == expected[: len(counts) if "--max-depth" in arguments else None], counts
    return run, gigabytes


def most_bytes(folder, over):
    most = 0
    while not over.wait(0.5):
        with suppress(FileNotFoundError):
            most = max(most, sum(path.stat().st_size for path in folder.iterdir()))
    return most


@contextmanager
def cluster(workers):
    """A scheduler in this process, and workers that are processes of one thread, on loopback."""
    from distributed import LocalCluster

    http = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(
        n_workers=workers, threads_per_worker=1, host="127.0.0.1", scheduler_kwargs=http
    ) as made:
        yield made.scheduler_address


def alone(options):
    run, disk = count(options, options.puzzle, "--threads", 1)
    what = f"{options.puzzle} on disk, one thread"
    report(what, run.seconds, unit=" s", detail=f"{disk:.1f} GB of disk; the counts agree")
    report(f"{what}, memory", run.megabytes / 1000, at_most=1.1, unit=" GB")
    command = [options.release, "-m", "slidegroup", "depth", options.puzzle, "--threads", 1]
    # No checkpoint can be written to this cache, so the count is in memory alone.
    held = process(command, statuses=(0,), PYTHONPATH="", SLIDEGROUP_CACHE="/dev/null/none")
    detail = f"{held.seconds:.1f} s"
    report(f"{what} / the release in memory", run.seconds / held.seconds, at_most=4, detail=detail)


def workers(options):
    taken, part = [], ["--max-depth", options.depth] if options.depth else []
    for size in (1, 2):
        with cluster(size) as address:
            taken.append(count(options, options.puzzle, "--cluster", address, *part)[0].seconds)
    one, two = taken
    detail = f"{one:.1f} s and {two:.1f} s"
    report(f"{options.puzzle}, one Dask worker / two", one / two, at_least=1.5, detail=detail)


def memory(options):
    def best(python, **environment):
        return float(process([python, "-c", IN_MEMORY], statuses=(0,), **environment).output)

    pairs = [(best(sys.executable), best(options.release, PYTHONPATH="")) for _ in rounds(3)]
    ours, theirs = map(min, zip(*pairs, strict=True))
    report(
        "3x4 in memory / the release, CPU time", ours / theirs, at_most=1, detail=f"{ours:.3f} s"
    )


def threads(_):
    """What two threads give, beside the most that the code allows and that the machine does."""

    def counting(threads):
        return lambda: sg.depths("3x4", budget=sg.Budget(threads=threads))

    def side_by_side():
        for future in [pool.submit(counting(1)) for _ in range(2)]:
            future.result()

    with ThreadPoolExecutor(2) as pool:
        one, two, both = in_turn(counting(1), counting(2), side_by_side, repeats=15)
    pull_layouts, pulls = search.pull_layouts, []

    def timed(*arguments):
        start = time.thread_time()
        found = pull_layouts(*arguments)
        pulls.append(time.thread_time() - start)
        return found

    search.pull_layouts, start = timed, time.thread_time()
    counting(1)()
    serial = 1 - sum(pulls) / (time.thread_time() - start)
    search.pull_layouts = pull_layouts
    report("3x4 in memory, one thread / two", one / two)
    report("  the most that the code allows", 2 / (1 + serial), detail=f"{serial:.0%} is serial")
    report("  the machine: two counts in turn / side by side", 2 * one / both)


def multi(options):
    run, disk = count(options, options.puzzle, metric="multi")
    detail = f"{disk:.1f} GB of disk; the counts agree"
    report(f"{options.puzzle} on disk, multi metric", run.seconds, unit=" s", detail=detail)


def layers(options):
    depth = min(options.depth or 40, 40)
    run, disk = count(options, "3x5", "--max-depth", depth)
    detail = f"{disk:.1f} GB of disk, {run.megabytes:,.0f} MB of memory; the counts agree"
    report(f"3x5 to depth {depth}", run.seconds, unit=" s", detail=detail)


def main():
    parts = {part.__name__: part for part in (memory, threads, alone, workers, multi, layers)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="+", choices=parts)
    parser.add_argument("--release", default=sys.executable, help="a Python that has the release")
    parser.add_argument("--folder", default=tempfile.gettempdir(), help="where to work")
    parser.add_argument("--puzzle", default="2x7", help="2x6 makes a quick trial")
    parser.add_argument("--depth", type=int, metavar="N", help="where `workers` and `layers` stop")
    options = parser.parse_args()
    print(f"{options.folder} has {shutil.disk_usage(options.folder).free / 1e9:.0f} GB free")
    count(options, "2x3")  # This compiles the kernels.
    for part in options.parts:
        parts[part](options)


if __name__ == "__main__":
    main()
