"""Orders held as products of primes, so that a million factorial is never multiplied out twice."""

import decimal
import math
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import compress

from slidegroup.runtime.text import EXACT

# The exponent of each prime.
Powers = Mapping[int, int]

_ROUGH = decimal.Context(prec=40, Emax=decimal.MAX_EMAX)
_MOST_DIGITS_SHOWN = 30
_MOST_PRIMES_SHOWN = 12


def prime_powers(number: int) -> Counter[int]:
    """Factor a number whose primes are small, as those of a permutation group's order are."""
    powers: Counter[int] = Counter()
    divisor = 2
    while divisor * divisor <= number:
        while number % divisor == 0:
            powers[divisor] += 1
            number //= divisor
        divisor += 1
    if number > 1:
        powers[number] += 1
    return powers


def factorial_powers(number: int) -> Counter[int]:
    """The primes of number!, by Legendre's formula."""
    return Counter(_factorial_powers(number))


@lru_cache(16)
def _factorial_powers(number: int) -> Powers:
    sieve = bytearray(2) + b"\1" * (number - 1)
    for divisor in range(2, math.isqrt(number) + 1):
        sieve[divisor**2 :: divisor] = bytes(len(range(divisor**2, number + 1, divisor)))
    powers: Counter[int] = Counter()
    for prime in compress(range(number + 1), sieve):
        multiples = number
        while multiples := multiples // prime:
            powers[prime] += multiples
    return powers


def multinomial_powers(counts: Sequence[int]) -> Counter[int]:
    """The primes of the number of ways to put things in a row, with so many of each kind."""
    powers = factorial_powers(sum(counts))
    for count, kinds in Counter(counts).items():
        powers.subtract({prime: n * kinds for prime, n in factorial_powers(count).items()})
    return +powers


def product_of(powers: Powers) -> int:
    return math.prod(prime**power for prime, power in powers.items())


def all_digits(powers: Powers) -> str:
    """The product in full. Decimals multiply millions of digits far faster than integers do."""
    return f"{_product(powers, EXACT):f}"


def abridged(powers: Powers) -> str:
    """`95,040`, or for a very long product its size and leading digits."""
    value = _product(powers, _ROUGH)
    if value.adjusted() < _MOST_DIGITS_SHOWN:
        return f"{int(value):,}"
    return f"about {value:.4e} ({value.adjusted() + 1:,} digits)"


def factored(powers: Powers) -> str:
    """`2^6 * 3^3 * 5 * 11`, with the middle of a long product left out."""
    terms = [f"{prime}^{power}" if power > 1 else str(prime) for prime, power in powers.items()]
    if len(terms) > _MOST_PRIMES_SHOWN:
        terms[4:-1] = ["..."]
    return " * ".join(terms) or "1"


def _product(powers: Powers, context: decimal.Context) -> decimal.Decimal:
    terms = [context.power(prime, power) for prime, power in powers.items()]
    while len(terms) > 1:
        half = len(terms) // 2
        terms = [*map(context.multiply, terms[:half], terms[half:]), *terms[2 * half :]]
    return terms[0] if terms else decimal.Decimal(1)
