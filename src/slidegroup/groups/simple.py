"""The name of a group that is already known to be simple and not abelian.

By the classification of the finite simple groups, the order of such a group determines it, with
two exceptions. A8 and PSL(3,4) have the same order, and so have PSp(2m,q) and POmega(2m+1,q) when
q is odd and m is at least 3.
"""

import math
from collections.abc import Iterator

from slidegroup.groups.orders import prime_powers

# The sporadic and exceptional groups that act on few enough points to have a stabiliser chain.
_BY_ORDER = {
    7_920: "M11",
    29_120: "Sz(8)",
    95_040: "M12",
    175_560: "J1",
    443_520: "M22",
    604_800: "J2",
    4_245_696: "G2(3)",
    10_200_960: "M23",
    17_971_200: "2F4(2)'",
    32_537_600: "Sz(32)",
    44_352_000: "HS",
    50_232_960: "J3",
    211_341_312: "3D4(2)",
    244_823_040: "M24",
    251_596_800: "G2(4)",
    898_128_000: "McL",
    4_030_387_200: "He",
    5_859_000_000: "G2(5)",
    145_926_144_000: "Ru",
    448_345_497_600: "Suz",
    495_766_656_000: "Co3",
    42_305_421_312_000: "Co2",
    64_561_751_654_400: "Fi22",
}


def simple_name(order: int) -> str | None:
    """The name of the simple group of an order, if there is one. For 20,160 it is A8.

    >>> simple_name(168), simple_name(504), simple_name(2520), simple_name(120)
    ('PSL(3,2)', 'PSL(2,8)', 'A7', None)
    """
    degree, alternating = 5, 60
    while alternating < order:
        degree += 1
        alternating *= degree
    if order <= 60 or alternating == order:
        return f"A{degree}" if alternating == order else None
    candidates = (
        group
        for prime, power in prime_powers(order).items()
        for size in range(1, power + 1)
        if power % size == 0
        for group in _classical(prime**size, power // size)
    )
    return _BY_ORDER.get(order) or next((name for name, n in candidates if n == order), None)


def linear_order(dimension: int, field: int) -> int:
    """The order of GL(dimension, field)."""
    return math.prod(field**dimension - field**i for i in range(dimension))


def _classical(q: int, roots: int) -> Iterator[tuple[str, int]]:
    """The classical groups over q elements whose order holds q just `roots` times, with orders."""
    n = (1 + math.isqrt(1 + 8 * roots)) // 2
    if n * (n - 1) == 2 * roots:
        yield f"PSL({n},{q})", linear_order(n, q) // (q - 1) // math.gcd(n, q - 1)
        if (n, q) != (3, 2):
            unitary = q**roots * math.prod(q**i - (-1) ** i for i in range(2, n + 1))
            yield f"PSU({n},{q})", unitary // math.gcd(n, q + 1)
    m = math.isqrt(roots)
    even_powers = q**roots * math.prod(q ** (2 * i) - 1 for i in range(1, m + 1))
    if m * m == roots and (m, q) != (2, 2):
        twin = f" or POmega({2 * m + 1},{q})" if q % 2 and m > 2 else ""
        yield f"{'P' * (q % 2)}Sp({2 * m},{q}){twin}", even_powers // math.gcd(2, q - 1)
    if m * (m + 1) == roots and m > 2:
        for sign, last in ("+", q ** (m + 1) - 1), ("-", q ** (m + 1) + 1):
            yield f"POmega{sign}({2 * m + 2},{q})", even_powers * last // math.gcd(4, last)
