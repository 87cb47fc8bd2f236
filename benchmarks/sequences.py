"""The sequences of up to 8 turns that move 3 pieces of Rubik's cube, beside twsearch's `-A`."""

import argparse
import re
import subprocess
import time
from threading import Timer

from harness import SLIDEGROUP, process, report

LENGTH = 8


def twsearch_seconds(command, definition, patience):
    """When it printed the last such sequence, before it went on to longer ones or was stopped.

    `-A1` is the one of its three searches that misses nothing, and it runs on one thread.
    """
    start, reached = time.perf_counter(), 0
    with subprocess.Popen([command, "-A1", definition], stdout=subprocess.PIPE, text=True) as peer:
        (alarm := Timer(patience, peer.kill)).start()
        for line in peer.stdout:
            if found := re.match(r"((?:\S+/\d[op] )+)(\d+) \(", line):
                if int(found[2]) > LENGTH:
                    break
                if sum(map(int, re.findall(r"/(\d)", found[1]))) <= 3:
                    reached = time.perf_counter() - start
        alarm.cancel()
        peer.kill()
    return reached


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--twsearch", nargs=2, metavar=("COMMAND", "3x3x3.tws"))
    parser.add_argument("--patience", type=float, default=45, help="seconds allowed to twsearch")
    parser.add_argument("--puzzle", default="3x3x3")
    options = parser.parse_args()
    words = ["sequences", options.puzzle, "--moved", 3, "--max-length", LENGTH, "--json"]
    ours = process([SLIDEGROUP, *words], repeats=3)
    print(f"{len(ours.output.splitlines())} sequences in {ours.seconds:.2f} s, the whole process.")
    if options.twsearch:
        theirs = twsearch_seconds(*options.twsearch, options.patience)
        report("twsearch -A / ours", theirs / ours.seconds, at_least=2, detail=f"{theirs:.1f} s")


if __name__ == "__main__":
    main()
