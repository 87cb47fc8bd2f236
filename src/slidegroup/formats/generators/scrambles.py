"""A position given by the moves that lead to it, as cubers give one."""

from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from slidegroup.formats.generators.notation import Alphabet, names_of, parse_moves, product, word_of
from slidegroup.formats.hints import shown, two_readings
from slidegroup.formats.words import words_of
from slidegroup.groups.permutation import inverse
from slidegroup.model.path import Path
from slidegroup.model.position import Position
from slidegroup.model.puzzle import Puzzle
from slidegroup.runtime.budget import checked
from slidegroup.runtime.errors import InputError, argument


def is_scramble(text: str, puzzle: Puzzle, is_tile: Callable[[str], bool]) -> bool:
    """Whether a line is moves, rather than a title, a listing of the tiles or cycles of them."""
    words = words_of(text)
    if not puzzle.generators or not words or words[0].isdecimal():
        return False
    alphabet, are_moves = Alphabet(names_of(puzzle.generators)), False
    with suppress(InputError):
        are_moves = bool(alphabet.word(text))
    cells = words if words[1:] else list(words[0])
    is_full = len(cells) == len(puzzle.cells)
    # A goal may name its tiles after moves, but only by single letters, which cannot be turned.
    is_plain = puzzle.faces == 1 and max(map(len, cells)) == 1
    are_tiles = {*cells} <= {*puzzle.tile_names} or (is_plain and all(map(is_tile, cells)))
    if is_full and (are_tiles or not are_moves):
        return False
    if text.lstrip().startswith("(") and {*words} <= {*puzzle.labels}:
        if are_moves and all(word.rstrip("'") in alphabet.names for word in words):
            advice = "put `cycles:` or `moves:` in front"
            raise two_readings(shown(text), "cycles of pieces", "a scramble", advice)
        return False
    if are_moves and _are_stickers("".join(words), puzzle, is_packed=max(map(len, words)) > 3):
        advice = f"or give the solved facelets with {argument('goal')}"
        raise two_readings(
            shown(text, 30), "facelets", "moves", "put `moves:` before moves", advice
        )
    if are_moves or {*words} <= {*puzzle.tile_names}:
        return are_moves
    # A scramble with a mistyped move is still one, and must not be passed over as a title.
    found = {word: alphabet.name_at(word.lstrip("-"), 0) for word in words[:40]}
    begun = [word for word, name in found.items() if name and len(word.rstrip("'")) < name[1] + 3]
    return bool(begun) and 2 * len({*begun, *(word for word in found if not word[1:])}) > len(found)


def scrambles_in(value: object, puzzle: Puzzle) -> str:
    """The text of a Python list of moves, or a line for each of a list of scrambles; else "".

    A list is usually read as it prints, but among moves those brackets would make a commutator.
    """
    if not puzzle.generators or not isinstance(value, list | tuple):
        return ""
    rows = [entry if isinstance(entry, list | tuple) else [entry] for entry in value]
    if all(isinstance(move, str) for row in rows for move in row):
        lines, alphabet = [" ".join(row) for row in rows], Alphabet(names_of(puzzle.generators))
        if puzzle.holding and len(" ".join(lines).split()) >= puzzle.degree:
            # So many may be stickers, whose colours are named after faces, as moves are.
            return ""
        with suppress(InputError):
            is_one = {len(alphabet.word(line)) for line in checked(lines)} == {1}
            # Any letter may be a tile, as a goal may have named one so.
            if is_scramble(" ".join(lines), puzzle, is_tile=str.isalpha):
                mark = " " if is_one and isinstance(value[0], str) else "\nmoves: "
                return f"moves: {mark.join(line or '()' for line in lines)}"
    return ""


def _are_stickers(letters: str, puzzle: Puzzle, is_packed: bool) -> bool:
    """Stickers are a letter for each point, and the letter of each face comes equally often."""
    counts = Counter(letters).values()
    is_even = len(counts) > 3 and min(counts) == max(counts) > 3
    is_full = is_packed and len(letters) in (len(puzzle.cells), puzzle.degree) and len(letters) > 11
    return letters.isalpha() and (is_even or is_full)


def scrambled(text: str, puzzle: Puzzle) -> Position:
    """Any generator that is defined may be used, even if it is not in play."""
    assert puzzle.generators
    word, grip = word_of(text, puzzle.generators)
    tiles = inverse(product(word, puzzle.generators.defined, puzzle.degree))
    position = Position(puzzle, tiles, puzzle.home).after(Path(puzzle, puzzle.home, (), grip=grip))
    # Generators that are not in play make no moves, and then the scramble is of no use to a solver.
    with suppress(InputError):
        position = replace(position, scramble=parse_moves(text, puzzle.generators)[0])
    return position
