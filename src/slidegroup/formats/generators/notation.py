"""The cubers' notation for moves: `R U2 F'`, `a*b^-1`, `l.-r`, `(R U)3`, `[R, U]` and `[R: U]`.

A text is read as a *word*, which is a list of *letters*: a generator's name and an exponent.
"""

import json
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import cache

from slidegroup.formats.hints import shown
from slidegroup.groups.permutation import Images, compose, identity, order_of, power
from slidegroup.model.generators import Generators
from slidegroup.model.holding import Grip, Word
from slidegroup.model.moves import Move
from slidegroup.runtime import limits
from slidegroup.runtime.budget import checked, checkpoint
from slidegroup.runtime.errors import InputError, argument
from slidegroup.runtime.regex import regex
from slidegroup.runtime.text import listed, unescaped

MOST_LETTERS = 5_000_000
# Letters times points, in a word that is multiplied out.
MOST_WORK = 50_000_000

_GAP = regex(r"[\s*.\u00b7]*+")
_EXPONENT = regex(r"(\d++)|['\u2019\u2032]|\s*+\^\s*+(?:(-?\d++)|[({](-?\d++)[)}])")
_BARE = regex(r"[^\s*.^()\[\]{},:;]++")


class Alphabet:
    """The names of some generators. Of those that could begin a text, the longest is meant.

    >>> Alphabet(["R", "U"]).word("[R: U2']")
    [('R', 1), ('U', -2), ('R', -1)]
    """

    def __init__(self, names: Iterable[str]) -> None:
        self.names = list(names)
        # A name that is written in quotes may do without, if nothing in it is punctuation.
        bare = {unescaped(name[1:-1]): name for name in self.names if name[0] == '"'}
        self._spellings = {text: name for text, name in bare.items() if _BARE.fullmatch(text)}
        self._spellings |= {name: name for name in self.names}
        self._lengths = sorted({*map(len, self._spellings)}, reverse=True)

    def word(self, text: str) -> Word:
        word, end = self._sequence(text, 0, 0, ",;")
        if end < len(text):
            raise InputError(f"the {text[end]} at character {end + 1:,} has no opening bracket")
        return word

    def name_at(self, text: str, start: int) -> tuple[str, int] | None:
        """The name that stands there, and where it ends. `r12` is never `r1` and a 2."""
        for length in self._lengths:
            name, end = self._spellings.get(text[start : start + length]), start + length
            if name and end <= len(text) and not text[end - 1 : end + 1].rjust(2).isdecimal():
                return name, end
        return None

    def _sequence(self, text: str, at: int, depth: int, separators: str) -> tuple[Word, int]:
        limits.require(depth, limits.NESTING, "levels of brackets")
        word: Word = []
        while (at := _after_gap(text, at)) < len(text):
            checkpoint()
            if text[at] in separators:
                at += 1
                continue
            if text[at] in ")],:":
                break
            part, at = self._atom(text, at, depth)
            while match := _EXPONENT.match(text, at):
                count = match[1] or match[2] or match[3] or "-1"
                part, at = _power(part, int(count[:30])), match.end()
            word += part
            limits.require(len(word), MOST_LETTERS, "moves")
        return word, at

    def _atom(self, text: str, start: int, depth: int) -> tuple[Word, int]:
        if text[start] not in "([":
            if found := self.name_at(text, start):
                return [(found[0], 1)], found[1]
            # In `a-b` the dash may only part two moves, so a minus must begin its word.
            is_minus = text[start] == "-" and not _BARE.match(text[start - 1 : start])
            if is_minus and (found := self.name_at(text, start + 1)):
                return [(found[0], -1)], found[1]
            raise InputError(self._unknown(text, start))
        is_round = text[start] == "("
        word, at = self._sequence(text, start + 1, depth + 1, "," * is_round)
        if not is_round and (mark := text[at : at + 1]) in (",", ":"):
            second, at = self._sequence(text, at + 1, depth + 1, "")
            word += second + _power(word, -1) + (_power(second, -1) if mark == "," else [])
        if text[at : at + 1] != "])"[is_round]:
            forms = "" if is_round else "; write [R, U] for a commutator and [R: U] for a conjugate"
            raise InputError(f"the bracket at character {start + 1:,} is not closed{forms}")
        return word, at + 1

    def _unknown(self, text: str, at: int) -> str:
        start = max(at - 60, 0)
        whole = next((m[0] for m in _BARE.finditer(text, start, at + 60) if m.end() > at), "")
        if not _BARE.match(text, at):
            return f"{shown(text[at : at + 10])} at character {at + 1:,} is not a move or a power"
        # A near spelling is no help: `l` and `L`, or `f1` and `f11`, are different moves.
        return f"there is no move {shown(whole)}; the moves are {listed(self.names, 12)}"


def names_of(rule: Generators) -> list[str]:
    """The names that moves may have: the generators', and the other turns of a twisty puzzle."""
    return [*dict.fromkeys([*(rule.holding.names if rule.holding else ()), *rule.defined])]


def word_of(text: str, rule: Generators) -> tuple[Word, Grip | None]:
    """A text in the generators, and what else it does to a twisty puzzle, if anything."""
    word = Alphabet(names_of(rule)).word(text)
    word, grip = rule.holding.translated(word) if rule.holding else (word, Grip())
    return word, grip if grip.rotation or any(grip.tips) else None


def parse_moves(text: str, rule: Generators) -> tuple[tuple[Move, ...], Grip | None]:
    """The moves of a text. `R2` is two of them, unless the metric counts it as one."""
    with suppress(ValueError, RecursionError):
        if isinstance(names := json.loads(text), list) and all(type(n) is str for n in names):
            text = " ".join(names)

    @cache
    def played(name: str, exponent: int) -> list[Move]:
        images = rule.defined[name]
        whole, step = (power(images, count) for count in (exponent, -1 if exponent < 0 else 1))
        if rule.metric == "single" and step in rule.moves:
            limits.require(abs(exponent), MOST_LETTERS, "moves")
            return [rule.moves[step]] * abs(exponent)
        if whole in rule.moves:
            return [rule.moves[whole]]
        if exponent % order_of(images) == 0:
            return []
        if images in rule.moves:
            raise InputError(
                f"{shown(name)} cannot be played backwards",
                advice=f"to allow that, use {argument('inverses')}",
            )
        raise InputError(
            f"{shown(name)} is not among the generators in play, which are "
            f"{listed(rule.chosen, 12)}",
            advice=f"choose others with {argument('generators')}",
        )

    moves: list[Move] = []
    word, grip = word_of(text, rule)
    for letter in checked(word):
        moves += played(*letter)
        limits.require(len(moves), MOST_LETTERS, "moves")
    return tuple(moves), grip


def product(word: Word, defined: Mapping[str, Images], degree: int) -> Images:
    """Where a word sends each point."""
    limits.require(len(word) * degree, MOST_WORK, "moves times points to multiply out")
    factor = cache(lambda name, exponent: power(defined[name], exponent))
    images = identity(degree)
    for letter in checked(word, 64):
        images = compose(images, factor(*letter))
    return images


def _after_gap(text: str, at: int) -> int:
    gap = _GAP.match(text, at)
    return gap.end() if gap else at


def _power(word: Word, exponent: int) -> Word:
    if len(word) == 1:
        return [(word[0][0], word[0][1] * exponent)]
    limits.require(len(word) * abs(exponent), MOST_LETTERS, "moves")
    forwards = word if exponent > 0 else [(name, -count) for name, count in reversed(word)]
    return forwards * abs(exponent) if word else []
