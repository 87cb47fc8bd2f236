"""Coset tables: the distance to a coarser goal, with one entry for each symmetry class."""
