import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sympy import factorint
from sympy.combinatorics import Permutation as Theirs

from slidegroup import InputError, Permutation
from slidegroup.groups import orders
from slidegroup.groups.permutation import abridged_cycles, read_cycles, write_cycles
from slidegroup.groups.rows import are_odd
from slidegroup.runtime.text import abbreviated, digits, shorten

LABELS = tuple("abcdefghi")
POINTS = {label: point for point, label in enumerate(LABELS)}
images = st.permutations(range(9)).map(tuple)


@given(images, images, st.integers(-20, 20))
def test_arithmetic_agrees_with_sympy(a, b, power):
    ours = Permutation(a, LABELS) ** power * Permutation(b, LABELS)
    theirs = Theirs(a) ** power * Theirs(b)
    assert list(ours.images) == theirs.array_form
    assert (ours.order, ours.is_even) == (theirs.order(), theirs.is_even)


@pytest.mark.parametrize("degree", [1, 9, 250, 251, 256, 257, 700])
def test_the_parities_of_many_rows_agree_with_sympy(degree):
    random, points = np.random.default_rng(degree), np.arange(degree)
    rows = np.array([points, np.roll(points, 1), *(random.permutation(degree) for _ in range(10))])
    assert are_odd(rows).tolist() == [Theirs(row).is_odd for row in rows.tolist()]


@given(images, st.integers(5, 30))
def test_cycles_are_written_read_and_abridged(a, limit):
    text = write_cycles(a, LABELS)
    assert read_cycles(text, POINTS, 9) == a
    assert abridged_cycles(a, LABELS, limit) == shorten(text, limit)


@pytest.mark.parametrize("text", ["", "(a b", "a b)", "(a (b))", "(a z)", "(a b)(b c)", "(a a)"])
def test_bad_cycles_are_refused(text):
    with pytest.raises(InputError):
        read_cycles(text, POINTS, 9)


@pytest.mark.parametrize("number", [0, 1, 2, 3, 4, 25, 28, 29, 64, 2000])
def test_a_factorial_is_the_same_from_its_primes(number):
    powers, value = orders.factorial_powers(number), math.factorial(number)
    assert powers == factorint(value) == orders.prime_powers(value)
    assert orders.all_digits(powers) == digits(value)
    assert orders.abridged(powers) == abbreviated(value)


def test_a_long_factorisation_is_abridged():
    assert orders.factored(orders.prime_powers(95040)) == "2^6 * 3^3 * 5 * 11"
    assert orders.factored(orders.factorial_powers(100)) == "2^97 * 3^48 * 5^24 * 7^16 * ... * 97"
