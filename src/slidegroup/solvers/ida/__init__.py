"""IDA* with pattern databases, for any rule with at most 256 points."""
