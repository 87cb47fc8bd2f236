"""Short solutions of puzzles with no hole, where a solution is a word in the generators."""
