"""What follows from counts by depth, for a count and for a table alike."""

# A count gives up to this many of its deepest positions.
MOST_ANTIPODES = 1000


class DepthCounts:
    counts: tuple[int, ...]

    @property
    def radius(self) -> int:
        """The greatest depth counted."""
        return len(self.counts) - 1

    @property
    def mean(self) -> float:
        """The average depth of the positions that were counted."""
        return sum(depth * count for depth, count in enumerate(self.counts)) / sum(self.counts)
