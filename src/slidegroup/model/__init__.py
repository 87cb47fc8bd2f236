"""Puzzles, positions and paths; the loop group, verdicts and scrambles."""
