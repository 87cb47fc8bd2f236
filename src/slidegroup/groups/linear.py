"""Linear algebra for parities and twists: vectors whose columns each have their own modulus."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from heapq import heappop, heappush

from slidegroup.groups.orders import prime_powers
from slidegroup.runtime.budget import checkpoint

# The entries that are not 0, by column. Most moves of a large puzzle change very few parities.
Vector = Mapping[int, int]


class Span:
    """All the sums of some vectors, held in echelon form.

    The moduli need not be prime, so a row's first entry may be any divisor of its modulus. The
    multiple of the row that clears this entry is always a sum of later rows (Howell's form). That
    makes it possible to test membership by reducing a vector one column at a time.

    >>> span = Span([4, 2], [{0: 2, 1: 1}])
    >>> span.order_powers, {0: 2} in span
    (Counter({2: 1}), False)
    """

    def __init__(self, moduli: Sequence[int], vectors: Iterable[Vector] = ()):
        self.moduli = moduli
        self.rows: dict[int, Vector] = {}
        for vector in vectors:
            self._add(vector)

    def __contains__(self, vector: Vector) -> bool:
        return not self.reduced(vector)

    @property
    def order_powers(self) -> Counter[int]:
        return self.powers_before(len(self.moduli))

    def powers_before(self, width: int) -> Counter[int]:
        """How many vectors of the span differ in the first columns, as the power of each prime."""
        powers: Counter[int] = Counter()
        for column, row in self.rows.items():
            if column < width:
                powers.update(prime_powers(self.moduli[column] // row[column]))
        return powers

    def reduced(self, vector: Vector) -> Vector:
        """The one least vector that differs from this one by a member of the span."""
        rest = self.combined((1, vector))
        columns = sorted(rest)
        while columns:
            row = self.rows.get(column := heappop(columns))
            if row and (times := rest.get(column, 0) // row[column]):
                for later in row:
                    if later not in rest:
                        heappush(columns, later)
                self._increase(rest, -times, row)
        return rest

    def combined(self, *terms: tuple[int, Vector]) -> dict[int, int]:
        """The sum of so many times each vector."""
        total: dict[int, int] = {}
        for times, vector in terms:
            self._increase(total, times, vector)
        return total

    def basis(self) -> list[Vector]:
        """The rows, each reduced by the later ones, so that they share few columns."""
        return [
            {column: row[column], **self.reduced({c: n for c, n in row.items() if c != column})}
            for column, row in sorted(self.rows.items())
        ]

    def _increase(self, total: dict[int, int], times: int, vector: Vector) -> None:
        for column, value in vector.items():
            if entry := (total.get(column, 0) + times * value) % self.moduli[column]:
                total[column] = entry
            else:
                total.pop(column, None)

    def _add(self, vector: Vector) -> None:
        pending = [vector]
        while pending:
            checkpoint()
            if not (new := self.reduced(pending.pop())):
                continue
            # Euclid's algorithm makes one row from this vector and the column's old row. What is
            # left of each starts in a later column. A column with no row has its modulus instead.
            column = min(new)
            old = self.rows.get(column, {})
            lead = old.get(column, self.moduli[column])
            divisor = math.gcd(lead, new[column])
            times = pow(new[column] // divisor, -1, lead // divisor)
            row = self.combined((times, new), ((divisor - times * new[column]) // lead, old))
            self.rows[column] = row
            pending.append(self.combined((1, old), (-lead // divisor, row)))
            pending.append(self.combined((1, new), (-new[column] // divisor, row)))


class Combinations:
    """Sums of some vectors, where a member of the span `ignored` counts as nothing.

    Each vector gets an extra column in which its uses are counted. The counts are taken modulo
    `period`, which must be a multiple of every modulus.
    """

    def __init__(self, ignored: Span, vectors: Sequence[Vector], period: int):
        self._width = width = len(ignored.moduli)
        counted = [{**vector, width + number: 1} for number, vector in enumerate(vectors)]
        moduli = [*ignored.moduli, *[period] * len(vectors)]
        self._span = Span(moduli, [*counted, *ignored.rows.values()])

    @property
    def reach_powers(self) -> Counter[int]:
        """How many different vectors the sums reach, the ignored ones included."""
        return self._span.powers_before(self._width)

    def cancelling(self, vector: Vector) -> Vector | None:
        """How many times to add each of the vectors to cancel this one, if that can be done."""
        rest = self._span.reduced(vector)
        return None if rest and min(rest) < self._width else self._counts(rest)

    def relations(self) -> Iterator[Vector]:
        """Counts that generate all the ways in which the vectors cancel each other."""
        return (self._counts(row) for at, row in self._span.rows.items() if at >= self._width)

    def _counts(self, row: Vector) -> Vector:
        return {column - self._width: count for column, count in row.items()}
