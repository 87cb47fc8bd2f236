"""Questions about whole puzzles: groups, depths, symmetry, explanations, the census."""
