"""A position given by the moves that lead to it, as cubers give one."""

import re
from collections.abc import Collection

from slidegroup.formats.generators.notation import Alphabet, product
from slidegroup.formats.hints import located
from slidegroup.formats.words import lines_of, tokens_of, words_in
from slidegroup.groups.permutation import inverse
from slidegroup.model.position import Position
from slidegroup.model.puzzle import Puzzle
from slidegroup.runtime.regex import regex

_LABEL = regex(r"\s*+(?:(?:scramble|moves)\s*+[:=]|\d{1,9}[.):]\s)", re.I)


def is_scramble(text: str, puzzle: Puzzle, named: Collection[str] | None = ()) -> bool:
    """Whether it begins with a move, and is no listing or cycle of tiles that look like moves.

    A goal may have `named` the tiles. That is None for a goal's own text, which may use any names.
    """
    if not (rule := puzzle.generators):
        return False
    first = next((line.text.strip() for line in lines_of(text)), "")
    line = _unlabelled(first).strip()
    words, tiles = words_in(tokens_of(line)), {*puzzle.tile_names, *puzzle.labels}
    if first.lower().startswith("moves") and line != first:
        return True
    if not words or (
        not Alphabet(rule.defined).name_at(line.lstrip("([ "), 0)
        and not Alphabet(rule.defined).name_at(line.lstrip("([ -"), 0)
    ):
        return False
    if words[0] in tiles and (words[0].isdecimal() or words[0].rstrip("'") not in rule.defined):
        return False
    if line[0] == "(" and tiles.issuperset(words):
        return False
    tiles.update([word for word in words if "'" not in word] if named is None else named)
    is_listing = tiles.issuperset(words) and len(words) == len(puzzle.cells)
    return not is_listing and not re.match(r"[^\W\d]{3,}\s*+[:=]", line)


def parse_scrambles(text: str, puzzle: Puzzle) -> list[Position]:
    """One for each line. Any generator that is defined may be used, even if it is not in play."""
    defined = puzzle.generators.defined if puzzle.generators else {}
    alphabet, lines, positions = Alphabet(defined), list(lines_of(text)), []
    for line in lines:
        with located(f"line {line.number}" * (len(lines) > 1)):
            images = product(alphabet.word(_unlabelled(line.text)), defined, puzzle.degree)
        positions.append(Position(puzzle, inverse(images), puzzle.home))
    return positions


def _unlabelled(line: str) -> str:
    return line[label.end() :] if (label := _LABEL.match(line)) else line
