"""Permutations and their groups. Knows no puzzle."""
