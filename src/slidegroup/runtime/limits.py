"""The limits on input. Past one, slidegroup refuses at once; docs/limits.md lists them."""

from slidegroup.runtime.errors import InputError

CELLS = 2_000_000
# Moves that are listed together, counting each once for every tile that it shifts.
SHIFTS = 20_000_000
FILE_BYTES = 100_000_000
NESTING = 20
PATH_MOVES = 50_000_000
# The moves that `slack` may add to a solution, and that `max_length` may allow a sequence.
SEARCHED_MOVES = 1_000_000
# The results that `first` or `count` may ask for. They are made one at a time.
RESULTS = 10**18


class PastLimit(InputError):
    """Input that is refused only for its size."""


def require(amount: int, limit: int, what: str) -> None:
    """Refuse an amount that is past its limit; `what` is a plural noun."""
    if amount > limit:
        size = f"{amount:,}" if amount < 10**18 else "far too many"
        raise PastLimit(f"that is {size} {what}, and the limit is {limit:,}")
