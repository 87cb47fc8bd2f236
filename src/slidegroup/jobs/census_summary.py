"""What a census adds up to: its graphs by group, and the exceptions."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable

from slidegroup.jobs.rows import Row
from slidegroup.runtime.text import counted, shorten

_EXAMPLES = 3
_EXTREMES = {"depth": "Greatest depth", "gap": "Largest gap between the two directions"}

# The number of vertices, and the name of the group.
Kind = tuple[int, str]


class CensusSummary:
    """A summary of the rows that `census` yields. Print it to see a table of their groups.

    Give it the rows at once, or `add` them one by one. It counts them, and does not keep them.
    `graphs`, `errors` and `unfinished` are numbers of rows. `groups` counts the rows by their
    number of vertices and the name of their group.

    `exceptions` has the first three rows of each such pair whose group is not the alternating or
    symmetric group on all the tiles.

    >>> from slidegroup.api.jobs import census
    >>> summary = CensusSummary(census("swap", ["petersen", "cube", "theta0"]))
    >>> summary.groups, list(summary.exceptions), summary.errors
    (Counter({(10, 'A9'): 1, (8, 'PSL(3,2)'): 1}), [(8, 'PSL(3,2)')], 1)
    """

    def __init__(self, rows: Iterable[Row] = ()):
        self.graphs = self.errors = self.unfinished = 0
        self.groups: Counter[Kind] = Counter()
        # The first few rows of each exceptional kind.
        self.exceptions: defaultdict[Kind, list[Row]] = defaultdict(list)
        self._faults: list[str] = []
        self._extremes: dict[str, Row] = {}
        for row in rows:
            self.add(row)

    def add(self, row: Row) -> None:
        """Count one more row of the census."""
        self.graphs += 1
        self.errors += "error" in row
        self.unfinished += "unfinished" in row
        if (fault := row.get("error") or row.get("unfinished")) and len(self._faults) < _EXAMPLES:
            self._faults.append(fault)
        if "order" in row:
            kind = row["vertices"], row.get("name") or f"order {row['order']}"
            self.groups[kind] += 1
            if _is_exception(row) and self.groups[kind] <= _EXAMPLES:
                self.exceptions[kind].append(row)
        for column in _EXTREMES.keys() & row.keys():
            if row[column] > self._extremes.setdefault(column, row)[column]:
                self._extremes[column] = row

    def __repr__(self) -> str:
        exceptions = sum(self.groups[kind] for kind in self.exceptions)
        counts = [counted(self.graphs, "graph"), counted(exceptions, "exception")]
        counts += [counted(self.errors, "error")] * bool(self.errors)
        counts += [f"{self.unfinished:,} unfinished"] * bool(self.unfinished)
        extremes = [
            f"{title}: {self._extremes[column][column]}, first on {_where(self._extremes[column])}"
            for column, title in _EXTREMES.items()
            if column in self._extremes
        ]
        more = self.errors + self.unfinished - len(self._faults)
        faults = self._faults + [f"and {more:,} more; see their rows"] * bool(more)
        return "\n".join([f"{', '.join(counts)}.", *self._table(), *extremes, *faults])

    def _table(self) -> list[str]:
        kinds = sorted(self.groups, key=lambda kind: (kind[0], -self.groups[kind], kind[1]))
        if not kinds:
            return []
        width = max(len("group"), *(len(shorten(name, 40)) for _, name in kinds))
        lines = [f"  vertices  {'group':{width}}  {'graphs':>11}"]
        for kind in kinds:
            line = f"  {kind[0]:8,}  {shorten(kind[1], 40):{width}}  {self.groups[kind]:11,}"
            if rows := self.exceptions.get(kind):
                line += f"  exception: {', '.join(map(_where, rows))}"
                line += " ..." * (self.groups[kind] > len(rows))
            lines.append(line)
        return lines


def _is_exception(row: Row) -> bool:
    tiles = row["vertices"] - row.get("holes", 1)
    # The smallest alternating and symmetric groups go by other names.
    if tiles <= 3:
        return 2 * int(row["order"]) < math.factorial(tiles)
    return row.get("name") not in (f"A{tiles}", f"S{tiles}")


def _where(row: Row) -> str:
    return f"line {row['line']} ({shorten(row['graph'], 24)})"
