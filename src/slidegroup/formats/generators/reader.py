"""Telling the forms of generators apart, by their text, so that any of them can be pasted."""

import re

from slidegroup.formats.generators.cayleypy import parse_cayleypy
from slidegroup.formats.generators.documents import load
from slidegroup.formats.generators.gap import parse_gap
from slidegroup.formats.generators.kpuzzle import parse_kpuzzle
from slidegroup.formats.generators.twsearch import KEYWORDS, parse_twsearch
from slidegroup.formats.words import plain_text
from slidegroup.model.puzzle import Puzzle
from slidegroup.runtime import limits
from slidegroup.runtime.errors import InputError
from slidegroup.runtime.regex import regex

MOST_CHARACTERS = 20_000_000

_JSON = regex(r"\s*+(?:\{|\[\s*+\[)")
_TWSEARCH = regex(rf"^[ \t]*+(?:{'|'.join(KEYWORDS)})(?:[ \t]++[^\s:=]|[ \t]*+$)", re.M)


def parse_generators(text: str) -> Puzzle:
    """The puzzle of any form, named so that the name reads back."""
    limits.require(len(text), MOST_CHARACTERS, "characters of generators")
    # What a web page, a terminal or an editor does to a file that is otherwise good.
    plain = re.sub(r"(?m)^[ \t]*+(?:```|//).*", "", plain_text(text).replace("\u00a0", " "))
    return _parse(plain).amended(name=f"gens:{text.strip()}")


def _parse(text: str) -> Puzzle:
    if not text.strip():
        raise InputError("there are no generators to read: the input is empty")
    if not _JSON.match(text):
        return parse_twsearch(text) if _TWSEARCH.search(text) else parse_gap(text)
    root = load(text)
    if isinstance(root.value, list) or "generators" in root.value:
        return parse_cayleypy(root)
    if "orbits" in root.value:
        return parse_kpuzzle(root)
    raise InputError(
        "this JSON is no puzzle: it has neither the `orbits` of a KPuzzle nor CayleyPy's "
        "`generators`; a file of positions comes after the puzzle's name"
    )
