"""Elements that look random, from generators alone. They serve to find proofs, never to guess."""

from collections.abc import Iterator, Sequence
from random import Random

from slidegroup.groups.permutation import Images, compose
from slidegroup.runtime.budget import checkpoint

_POOL = 6


def mixed_elements(generators: Sequence[Images]) -> Iterator[Images]:
    """An endless stream of elements by product replacement. It is the same on every run."""
    random = Random(len(generators[0]))
    pool = [generators[index % len(generators)] for index in range(_POOL)]
    for index, generator in enumerate(generators[_POOL:]):
        pool[index % _POOL] = compose(pool[index % _POOL], generator)
    element = pool[0]
    while True:
        for slot in range(_POOL):
            checkpoint()
            pool[slot] = compose(pool[slot], pool[slot - 1 - int((_POOL - 1) * random.random())])
            # The generators come back in, as the pool may have lost some.
            element = compose(compose(element, pool[slot]), random.choice(generators))
            yield element
