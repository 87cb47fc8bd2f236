"""The index of positions, the breadth-first sweep over it, and the cache on disk."""
