"""Moves as text: the places that the hole visits, letters on a rectangle, or the moves' names."""

import re
from collections.abc import Iterator, Sequence

from slidegroup.formats.generators.notation import parse_moves
from slidegroup.formats.hints import shown
from slidegroup.formats.letters import has_letters, read_letters
from slidegroup.formats.slides import read_slides
from slidegroup.formats.values import json_entry
from slidegroup.formats.words import QUOTED, json_objects, lines_of, name_of, whole_number
from slidegroup.model.moves import Move
from slidegroup.model.path import Letters, Path
from slidegroup.model.puzzle import Puzzle
from slidegroup.runtime import limits
from slidegroup.runtime.budget import checked
from slidegroup.runtime.errors import InputError, argument
from slidegroup.runtime.regex import regex
from slidegroup.runtime.text import listed, quote, quote_move

_LABEL = regex(r"\s*+(?:moves|path|solution)\s*+[:=]", re.I)
_TOKEN = regex(
    rf"{QUOTED}|\^\s*+\d*+|[()\[\]{{}}]|(?:[^\s()\[\]{{}},;^>\u2192-]|-(?=[^\W\d]{{2}}))++"
)


def parse_path(text: str, puzzle: Puzzle, start: int, letters: Letters = "tile") -> Path:
    """The moves in a text, played from the hole at the place `start`."""
    text = _moves_text(text, puzzle, start)
    if puzzle.generators:
        moves, grip = parse_moves(text, puzzle.generators)
        return Path(puzzle, start, moves, grip=grip)
    if puzzle.hole.is_several:
        return Path(puzzle, start, tuple(read_slides(text, puzzle, start)))
    if puzzle.lattice and has_letters(text):
        return Path(puzzle, start, tuple(read_letters(text, puzzle, start, letters)))
    return Path(puzzle, start, tuple(_Walk(puzzle, start).follow(_TOKEN.findall(text))))


def _moves_text(text: str, puzzle: Puzzle, start: int) -> str:
    """The moves alone: without comments or a label, and out of the JSON that `solve` prints."""
    lines = [line.text for line in lines_of(text)]
    answers = [answer for line in lines for answer in json_objects(line)]
    if not answers:
        text = " ".join(lines)
        return text[label.end() :] if (label := _LABEL.match(text)) else text
    if len(answers) > 1 or len(lines) > 1:
        raise InputError("expected the JSON of one solution, but there are several answers")
    if answers[0].get("solvable") is False:
        raise InputError("that answer is for an unsolvable position, and has no moves")
    if puzzle.hole.is_several:
        return json_entry(answers[0], "slides", "moves")
    path = answers[0].get("path")
    if isinstance(path, list) and path and str(path[0]) != puzzle.places[start]:
        raise InputError(
            f"that path starts with the hole on {shown(str(path[0]))}, but it is on "
            f"{quote(puzzle.places[start])}",
            advice=f"give the position with {argument('start')}",
        )
    # On a torus, two pushes lead to each cell.
    is_by_name = puzzle.notation == "names" or (
        puzzle.metric == "multi" and not puzzle.rule.rectangle
    )
    keys = ("moves", "path") if is_by_name else ("path", "moves")
    tips = answers[0].get("tips")
    return json_entry(answers[0], *keys) + (f" {tips}" if isinstance(tips, str) else "")


class _Walk:
    """Follows names of places or of moves. A bracket may begin with the place where the hole is,
    and `^3` plays the last name or bracket three times."""

    def __init__(self, puzzle: Puzzle, start: int) -> None:
        self.puzzle, self.place = puzzle, start
        self.moves: list[Move] = []
        self._known: dict[tuple[int, str], Move] = {}
        self._places = {name: place for place, name in enumerate(puzzle.places)}
        moves = puzzle.moves() if puzzle.notation == "names" else ()
        self._names = dict.fromkeys(move.name for move in moves)

    def follow(self, tokens: Sequence[str]) -> list[Move]:
        opened: list[int] = []
        # Where the moves that a power would repeat begin.
        last, at_start = 0, True
        for token in checked(tokens):
            if token in "([{":
                opened.append(len(self.moves))
                at_start = True
            elif token in ")]}":
                last = opened.pop() if opened else 0
            elif token[0] == "^":
                self._repeat(last, token[1:].strip())
            else:
                for word in self._split(token):
                    last = len(self.moves)
                    if not (at_start and self._is_here(word)):
                        self._play(word)
                    at_start = False
        return self.moves

    def _split(self, token: str) -> Iterator[str]:
        """`a-b` is two names and `RUR` three, unless the puzzle has such a name."""
        name = name_of(token)
        if name in self._places or name in self._names or name != token:
            yield name
        elif "-" in name:
            yield from filter(None, name.split("-"))
        elif self._names and all(part in self._names for part in re.findall(r".'?", name)):
            yield from re.findall(r".'?", name)
        else:
            yield name

    def _is_here(self, name: str) -> bool:
        return not self._is_move(name) and self._place(name) == self.place

    def _is_move(self, name: str) -> bool:
        if self._names or name in self._places:
            return name in self._names
        moves = () if self.puzzle.rule.rectangle else self.puzzle.moves_from(self.place)
        return any(move.name == name != "" for move in moves)

    def _place(self, name: str) -> int | None:
        spellings = (name, name.upper(), name.lower(), str(whole_number(name)))
        return next((self._places[word] for word in spellings if word in self._places), None)

    def _play(self, name: str) -> None:
        move = self._known.get((self.place, name))
        if move is None:
            move = self._known[self.place, name] = self._find(name)
        self.moves.append(move)
        self.place = move.target
        limits.require(len(self.moves), limits.PATH_MOVES, "moves")

    def _repeat(self, first: int, exponent: str) -> None:
        times, moves = whole_number(exponent), self.moves[first:]
        if not times or not moves:
            raise InputError("^ must come after some moves, and before a count of 1 or more")
        limits.require(first + len(moves) * times, limits.PATH_MOVES, "moves")
        if times == 1 or moves[0].source == self.place:
            self.moves += moves * (times - 1)
        elif self.puzzle.notation == "names":
            for move in moves * (times - 1):
                self._play(move.name)
        else:
            raise InputError(
                f"the moves up to move {len(self.moves):,} cannot be repeated, "
                "as they do not bring the hole back to where they began"
            )

    def _find(self, name: str) -> Move:
        puzzle, count = self.puzzle, f"move {len(self.moves) + 1:,}"
        target = self._place(name)
        if (
            puzzle.rule.rectangle
            and target is not None
            and (move := puzzle.move(self.place, target))
        ):
            return move
        options, here = puzzle.moves_from(self.place), quote(puzzle.places[self.place])
        if self._is_move(name):
            if named := [move for move in options if move.name == name]:
                return named[0]
            raise InputError(
                f"{count} is illegal: {quote_move(name)} cannot be played with the hole on {here}"
            )
        if target is None:
            raise InputError(f"{count}: {self._unknown(name)}")
        joining = [move for move in options if move.target == target]
        if len(joining) > 1:
            names = listed([quote_move(move.name) for move in joining], last="or")
            raise InputError(f"{count} could be {names}; write it by its name")
        if not joining:
            reach = list(dict.fromkeys(quote(puzzle.places[move.target]) for move in options))
            other = f", only to {listed(reach, 12, 'or')}" if reach else ""
            raise InputError(
                f"{count} is illegal: the hole cannot go from {here} to {quote(name)}{other}"
            )
        return joining[0]

    def _unknown(self, name: str) -> str:
        puzzle = shown(self.puzzle.name)
        if self.puzzle.notation == "names":
            known = f"its moves are {listed([quote_move(name) for name in self._names])}"
            return f"{puzzle} has no move {shown(name)}; {known}"
        if self.puzzle.lattice:
            return f"{shown(name)} is neither a cell of {puzzle} nor a direction (U, D, L or R)"
        if has_letters(name):
            return f"letters are for rectangles; on {puzzle}, list the cells that the hole visits"
        kind = "cell" if self.puzzle.own_places is None else "place"
        places = listed([quote(place) for place in self.puzzle.places], 13)
        return f"{puzzle} has no {kind} {shown(name)}; it has {places}"
