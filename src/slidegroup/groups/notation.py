"""How the name of a group is put together from the names of its parts.

`A x B` is a direct product, and `A^3` is `A x A x A`. `N : Q` has a normal subgroup N and a
subgroup Q that complements it. `N . Q` has a normal subgroup N with the quotient Q, and makes no
claim about a complement. `H wr Q` is a wreath product.
"""

import math
from collections import Counter
from collections.abc import Callable, Iterable

from slidegroup.groups.orders import Powers, prime_powers

TRIVIAL = "trivial"


def enclosed(name: str) -> str:
    return f"({name})" if " " in name else name


def product_name(names: Iterable[str]) -> str:
    """A direct product. Equal factors are gathered into powers, in the order given.

    >>> product_name(["A8", "C2^3 x C3", "C2", "C5 : C4"])
    'A8 x C2^4 x C3 x (C5 : C4)'
    """
    counts: Counter[str] = Counter()
    for term in (term for name in names if name != TRIVIAL for term in direct_terms(name)):
        base, _, exponent = term.rpartition("^")
        is_power = exponent.isdecimal() and (base.endswith(")") or " " not in base)
        counts[base if is_power and base else term] += int(exponent) if is_power and base else 1
    terms = [term if count == 1 else f"{term}^{count}" for term, count in counts.items()]
    if len(terms) == 1 and terms[0].startswith("(") and counts.total() == 1:
        return terms[0][1:-1]
    return " x ".join(terms) or TRIVIAL


def direct_terms(name: str) -> list[str]:
    """The factors that a name shows, each in brackets if it has parts of its own."""
    words, depth = [""], 0
    for character in name:
        depth += (character == "(") - (character == ")")
        if character == " " and not depth:
            words.append("")
        else:
            words[-1] += character
    return words[::2] if set(words[1::2]) <= {"x"} else [f"({name})"]


def joined_name(first: str, sign: str, second: str) -> str:
    """An extension or a wreath product, unless one of the two groups is trivial."""
    if TRIVIAL in (first, second):
        return second if first == TRIVIAL else first
    return f"{enclosed(first)} {sign} {enclosed(second)}"


def wreath_name(each: str, top: str, count: int) -> str:
    """`wr` is written only where the name of the top group shows how many pieces it permutes."""
    if top in (f"S{count}", f"A{count}", f"C{count}"):
        return joined_name(each, "wr", top)
    return joined_name(product_name([each] * count), ":", top)


def cyclic_factors(order_of_powers: Callable[[int], Powers]) -> Counter[int]:
    """How many cyclic factors of each prime-power order an abelian group has.

    `order_of_powers(k)` is the order of the subgroup of k-th powers. Passing from the p^i-th powers
    to the next divides the order by p once for each cyclic factor that is longer than p^i.
    """
    factors: Counter[int] = Counter()
    for prime, exponent in order_of_powers(1).items():
        size = 1
        while exponent:
            smaller = order_of_powers(size * prime).get(prime, 0)
            factors[size] -= exponent - smaller
            factors[size * prime] += exponent - smaller
            size, exponent = size * prime, smaller
    return +factors


def abelian_name(factors: Counter[int]) -> str:
    """From cyclic factors of prime-power order: `C6` for a cyclic group, or `C3 x C2^4`."""
    order = math.prod(factors)
    if factors.total() == len(prime_powers(order)):
        return f"C{order}" if order > 1 else TRIVIAL
    return product_name(f"C{size}^{factors[size]}" for size in sorted(factors, reverse=True))
