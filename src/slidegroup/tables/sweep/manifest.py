"""The state of a sweep on disk. Each value is consistent, so any one may be saved and resumed."""

from bisect import bisect_left
from itertools import chain
from typing import Any, NamedTuple

from slidegroup.tables.sweep.shard import HIGHEST, Outbox, Shard
from slidegroup.tables.sweep.shard_files import Section


class Manifest(NamedTuple):
    """The shards of each side, sorted. A bipartite puzzle has two `sides`, which take turns.

    `seconds` has the time of each layer, the one in hand too. Once the count is complete, the
    shards give way to the `deepest` words: each is a row, a word's number in it, and its bits.
    """

    sides: tuple[tuple[Shard, ...], ...]
    seconds: tuple[float, ...] = (0.0,)
    deepest: tuple[tuple[list[int], int, int], ...] = ()

    @classmethod
    def from_json(cls, fields: list[Any]) -> "Manifest":
        sides = tuple(tuple(map(_shard_from, side)) for side in fields[0])
        return cls(sides, *map(tuple, fields[1:]))

    @property
    def depth(self) -> int:
        """The depth of the layer in hand, which is the number of layers that have been ended."""
        return len(self.seconds) - 1

    def side(self, layers_on: int = 0) -> tuple[Shard, ...]:
        """The shards that take the layer in hand, or one so many later."""
        return self.sides[(self.depth + layers_on) % len(self.sides)]

    @property
    def shards(self) -> list[Shard]:
        return [*chain(*self.sides)]

    @property
    def file_bytes(self) -> int:
        return sum(shard.file_bytes for shard in self.shards)

    @property
    def next_bounds(self) -> tuple[str, ...]:
        return *(shard.low for shard in self.side(1)), HIGHEST

    @property
    def files(self) -> set[str]:
        own = {shard.layouts.file for shard in self.shards if shard.layouts}
        return own | {outbox.steps.file for shard in self.shards for outbox in shard.inbox}

    def with_advanced(self, parts: list[Shard], seconds: float) -> "Manifest":
        """With a task's result in place of its shard."""
        side = self.side()
        number = bisect_left(side, parts[0].low, key=lambda shard: shard.low)
        return self._with_side((*side[:number], *parts, *side[number + 1 :]))._replace(
            seconds=(*self.seconds[:-1], self.seconds[-1] + seconds)
        )

    def with_layer_ended(self) -> "Manifest":
        """With the layer ended and its outboxes delivered, to shards that may have been cut."""
        side = self.side()
        emptied = (shard._replace(outboxes=(), gain=0, closed_gain=0) for shard in side)
        ended = self._with_side(tuple(emptied))._replace(seconds=(*self.seconds, 0.0))
        lows = [shard.low for shard in ended.side()]
        inboxes = [list[Outbox]() for _ in lows]
        for outbox in chain.from_iterable(shard.outboxes for shard in side):
            for inbox in inboxes[bisect_left(lows, outbox.low) : bisect_left(lows, outbox.high)]:
                inbox.append(outbox)
        delivered = zip(ended.side(), inboxes, strict=True)
        return ended._with_side(tuple(shard._replace(inbox=tuple(i)) for shard, i in delivered))

    def _with_side(self, side: tuple[Shard, ...]) -> "Manifest":
        number = self.depth % len(self.sides)
        return self._replace(sides=(*self.sides[:number], side, *self.sides[number + 1 :]))


def _shard_from(fields: list[Any]) -> Shard:
    shard = Shard(*fields)
    return shard._replace(
        layouts=shard.layouts and Section(*shard.layouts),
        inbox=_outboxes_from(shard.inbox),
        outboxes=_outboxes_from(shard.outboxes),
        examples=shard.examples and Section(*shard.examples),
    )


def _outboxes_from(lists: Any) -> tuple[Outbox, ...]:
    return tuple(Outbox(low, high, Section(*steps)) for low, high, steps in lists)
