"""Short closed paths that move few pieces, as solvers by hand want them."""
