"""A position given by the moves that lead to it, as cubers give one."""

import re
from collections import Counter
from collections.abc import Callable
from contextlib import suppress

from slidegroup.formats.generators.notation import Alphabet, product
from slidegroup.formats.hints import shown, two_readings
from slidegroup.formats.words import words_of
from slidegroup.groups.permutation import inverse
from slidegroup.model.position import Position
from slidegroup.model.puzzle import Puzzle
from slidegroup.runtime.errors import InputError, argument


def is_scramble(text: str, puzzle: Puzzle, is_tile: Callable[[str], bool]) -> bool:
    """Whether a line is moves, rather than a title, a listing of the tiles or cycles of them."""
    words = words_of(text)
    if not puzzle.generators or not words or (words[0].isdecimal() and not text[:9].count(".")):
        return False
    alphabet, are_moves = Alphabet(puzzle.generators.defined), False
    with suppress(InputError):
        are_moves = bool(alphabet.word(text))
    cells = words if words[1:] else list(words[0])
    is_listing = len(cells) == len(puzzle.cells) and all(map(is_tile, cells))
    # A goal may name its tiles after moves, but only by single letters, which cannot be turned.
    is_plain = puzzle.faces == 1 and max(map(len, cells)) == 1
    if is_listing and (not are_moves or is_plain or {*cells} <= {*puzzle.tile_names}):
        return False
    if text.lstrip().startswith("(") and {*words} <= {*puzzle.labels}:
        if are_moves:
            advice = "put `cycles:` or `moves:` in front"
            raise two_readings(shown(text), "cycles of pieces", "a scramble", advice)
        return False
    if are_moves and _are_stickers("".join(words), puzzle, is_packed=max(map(len, words)) > 3):
        advice = f"put `moves:` before moves, or give the solved facelets with {argument('goal')}"
        raise two_readings(shown(text, 30), "facelets", "moves", advice)
    # A scramble with a mistyped move is still one, and must not be passed over as a title.
    found = [(alphabet.name_at(word.lstrip("-"), 0), word) for word in words[:40]]
    like_moves = sum(
        bool(name and not re.search(r"[^\W\d]{2}", word[name[1] :])) for name, word in found
    )
    return are_moves or (2 * like_moves >= len(found) and not {*words} <= {*puzzle.tile_names})


def _are_stickers(letters: str, puzzle: Puzzle, is_packed: bool) -> bool:
    """Stickers are a letter for each point, and the letter of each face comes equally often."""
    counts = Counter(letters).values()
    is_even = len(counts) > 3 and min(counts) == max(counts) > 3
    is_full = is_packed and len(letters) in (len(puzzle.cells), puzzle.degree) and len(letters) > 11
    return letters.isalpha() and (is_even or is_full)


def scrambled(text: str, puzzle: Puzzle) -> Position:
    """Any generator that is defined may be used, even if it is not in play."""
    defined = puzzle.generators.defined if puzzle.generators else {}
    images = product(Alphabet(defined).word(text), defined, puzzle.degree)
    return Position(puzzle, inverse(images), puzzle.home)
