"""From the words of one board to its position: which tile each word names, and what is wrong."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cached_property
from itertools import filterfalse
from typing import cast

from slidegroup.formats.hints import shown
from slidegroup.formats.positions.vocabulary import SYMBOLS, is_hole_mark, letter_value
from slidegroup.formats.words import is_quoted, name_of, plain_name, whole_number
from slidegroup.groups.permutation import inverse, read_cycles
from slidegroup.model.position import Position, position_of
from slidegroup.model.puzzle import Puzzle
from slidegroup.runtime.budget import checked
from slidegroup.runtime.errors import InputError, argument
from slidegroup.runtime.text import ANY, HOLE, WALL, counted, listed, quote


class WrongTiles(InputError):
    """A board that has other tiles than its puzzle. `word` is the first that is no tile at all."""

    def __init__(self, message: str, word: str = "", advice: str = "") -> None:
        super().__init__(message, advice=advice)
        self.word = word


class Tiles:
    """The ways of writing the tiles of one puzzle."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle, self.name = puzzle, shown(puzzle.name, 30)
        self._holes = set(puzzle.goal.holes)
        self.hole_count = len({puzzle.cell_of(point) for point in self._holes})

    @cached_property
    def own(self) -> list[str]:
        """What the solved board shows on each point."""
        return [HOLE if p in self._holes else name for p, name in enumerate(self.puzzle.tile_names)]

    @cached_property
    def _spellings(self) -> dict[str, str]:
        """Each name as it is and in lower case. The hole may go by the name of its home."""
        names = dict(zip(self.own, self.own, strict=True))
        if is_usual(self.puzzle):
            names |= {self.puzzle.labels[point]: HOLE for point in self._holes}
        lower = {name.casefold(): names[name] for name in filterfalse(str.isdecimal, names)}
        return lower | names if lower else names

    @cached_property
    def _points(self) -> dict[str, int]:
        return {name: point for point, name in enumerate(self.own)}

    def names(self, words: Sequence[str], is_free: bool = False) -> list[str]:
        """Each word as the puzzle writes it. With `is_free`, the words name tiles of their own."""
        if not is_free and None not in (spelt := list(map(self._spellings.get, words))):
            return cast("list[str]", spelt)
        numbers = {word: whole_number(name_of(word).strip()) for word in checked(set(words))}
        among_digits = any(numbers.values())
        known = {w: self._name(w, numbers[w], among_digits, is_free) for w in checked(numbers)}
        worded = [word for word in known if numbers[word] is None]
        spare = [w for w in worded if is_free or known[w] not in self._spellings]
        marks = [word for word in spare if is_hole_mark(name_of(word)) and known[word] != HOLE]
        if len(worded) == 1 and len(words) > 3 and worded[0] not in self._spellings:
            # The one letter among numbers, such as B for blank.
            marks = marks or [w for w in worded if len(name_of(w)) == 1 and name_of(w).isalpha()]
        # Such a mark is the hole only if nothing else could be, and it comes as often as the hole.
        is_needed = HOLE not in known.values() and ANY not in known
        if is_needed and len(marks) == 1 and words.count(marks[0]) == self.hole_count:
            known[marks.pop()] = HOLE
        if symbols := [name for name in map(name_of, marks) if not name.isalpha()]:
            raise InputError(f"{shown(symbols[0]) or 'an empty cell'} is no tile here; {SYMBOLS}")
        return [known[word] for word in words]

    def _name(self, word: str, number: int | None, among_digits: bool, is_free: bool) -> str:
        if word in (HOLE, ANY):
            return word
        bare = word if is_quoted(word) else word.rstrip("'")
        name, primes = name_of(bare), word[len(bare) :]
        written = quote(plain_name(name.strip()) if number is None else str(number)) + primes
        if not is_free:
            letter = "" if self.puzzle.marks else str(letter_value(name, among_digits))
            for spelling in (word, quote(name) + primes, written, written.casefold(), letter):
                if spelling in self._spellings and spelling:
                    return self._spellings[spelling]
        is_tile = self._spellings.get("0", HOLE) != HOLE and not is_free
        return HOLE if number == 0 and self.hole_count and not is_tile else written

    def position(self, words: Sequence[str], source: str = "") -> Position:
        """The position with these words on its cells. A `source` is what has named the tiles."""
        puzzle, size = self.puzzle, len(self.puzzle.cells)
        is_numbered = all(words) and "".join(words).isdecimal() and max(map(len, words)) < 10
        if is_numbered and puzzle.classic_grid and not puzzle.marks:
            # The largest boards need no closer look than this.
            tiles = [number - 1 if number else puzzle.home for number in map(int, words)]
            if len(set(tiles)) == len(tiles) == size > max(tiles):
                return position_of(puzzle, tiles)
        return self.laid(self.names(without_walls(puzzle, words, "the position")), source)

    def laid(self, names: Sequence[str], source: str = "") -> Position:
        """Alike tiles are taken from first to last. One that does not matter may have any name."""
        puzzle = self.puzzle
        points = list(map(self._points.get, names)) if puzzle.faces == 1 else []
        if len(points) == len(set(points) - {None}) == puzzle.degree:
            # No two tiles are alike, and each is there once.
            return position_of(puzzle, cast("list[int]", points))
        wanted = Counter(self.own[point].rstrip("'") for point in puzzle.fronts)
        if ANY in wanted:
            names = [name if name.rstrip("'") in wanted else ANY for name in names]
        if (found := Counter(name.rstrip("'") for name in names)) != wanted:
            raise self._fault(found, wanted, source or self.name)
        homes: dict[tuple[str, int], list[int]] = defaultdict(list)
        for cell in checked(range(len(puzzle.cells))[::-1]):
            for point in (faces := puzzle.points_of(cell))[::-1]:
                homes[self.own[point], len(faces)].append(point)
        tiles: list[int] = []
        taken: set[int] = set()
        for cell, name in enumerate(checked(names)):
            left = homes[name, faces_count := len(puzzle.points_of(cell))]
            while left and puzzle.cell_of(left[-1]) in taken:
                left.pop()
            if not left:
                raise InputError(
                    f"tile {shown(name)} does not fit cell {quote(puzzle.cells[cell])}"
                )
            taken.add(puzzle.cell_of(left[-1]))
            tiles += self._faces(left[-1], cell) if faces_count > 1 else left[-1:]
        return position_of(puzzle, tiles)

    def from_cycles(self, text: str) -> Position:
        """The position in which tiles have gone where some cycles send them."""
        puzzle = self.puzzle
        given = read_cycles(text, {name: p for p, name in enumerate(puzzle.labels)}, puzzle.degree)
        images = list(given)
        # A tile's other faces go with it, whether or not the cycles say so.
        for point, image in enumerate(given if puzzle.faces > 1 else ()):
            faces = (self._faces(front, puzzle.cell_of(image)) for front in (point, image))
            for other, wanted in zip(*faces, strict=True) if image != point else ():
                if images[other] not in (other, wanted):
                    tile = quote(puzzle.cells[puzzle.cell_of(point)])
                    raise InputError(f"the cycles send the faces of tile {tile} different ways")
                images[other] = wanted
        return position_of(puzzle, inverse(images))

    def _faces(self, point: int, cell: int) -> list[int]:
        """The faces of a tile, from this one round, as they would lie on a cell."""
        puzzle = self.puzzle
        own, room = (len(puzzle.points_of(c)) for c in (puzzle.cell_of(point), cell))
        if own != room:
            raise InputError(
                f"tile {puzzle.labels[point]} has {counted(own, 'face')}, and does not fit "
                f"cell {quote(puzzle.cells[cell])}, which has {room}"
            )
        return [puzzle.turned(point, turn) for turn in range(own)]

    def _fault(self, found: Counter[str], wanted: Counter[str], source: str) -> WrongTiles:
        """Every unknown, repeated and missing tile, and how to write what may have been meant."""
        unknown = [name for name in found if name not in wanted and name != HOLE]
        repeated = [name for name in found - wanted if name in wanted and name not in (HOLE, ANY)]
        missing = [name for name in wanted - found if name not in (HOLE, ANY)]
        faults, advice = [], ""
        if unknown:
            faults.append(f"there is no tile {shown(listed(unknown, last='or'), 200)} in {source}")
        for names, state, amount in ((repeated, "repeated", "many"), (missing, "missing", "few")):
            counts = [f"{shown(name)} ({found[name]:,}, not {wanted[name]:,})" for name in names]
            if names and not self.puzzle.goal.is_unique:
                faults.append(f"there are too {amount} of {listed(counts)}")
            elif names:
                subject = f"tiles {listed(names)} are" if names[1:] else f"tile {names[0]} is"
                faults.append(f"{subject} {state}")
        if found[HOLE] != wanted[HOLE]:
            has, needs = holes_text(found[HOLE]), holes_text(wanted[HOLE])
            faults.append(f"the position has {has}, and {source} has {needs}")
        if found[HOLE] < wanted[HOLE] or {"x", "X"}.intersection(unknown + missing):
            faults.append(SYMBOLS)
        elif repeated and is_usual(self.puzzle):
            advice = f"if tiles are alike, give the solved board with {argument('goal')}"
        elif len(missing) == 1 and found[HOLE] == 2 and is_usual(self.puzzle):
            advice = f"if {missing[0]} is the hole's home, use {argument('hole', missing[0])}"
        if excess := abs(found.total() - wanted.total()):
            cells = counted(wanted.total(), "cell")
            sizes = f"{self.name} has {cells}, but the position has {found.total():,}"
            faults, advice = ([sizes, *faults], advice) if excess <= 2 else ([sizes], "")
        return WrongTiles("; ".join(faults), "".join(unknown[:1]), advice)


def is_usual(puzzle: Puzzle) -> bool:
    """Whether its tiles are written as in any puzzle with one hole: as their own cells."""
    return not (puzzle.marks or puzzle.hole.is_several or (puzzle.lattice and puzzle.lattice.walls))


def without_walls(puzzle: Puzzle, words: Sequence[str], what: str) -> Sequence[str]:
    """A word for each cell. The walls must be where the puzzle has them, or all be left out."""
    lattice = puzzle.lattice
    if not lattice or (WALL not in words and len(words) != lattice.rows * lattice.columns):
        return words
    given = {square for square, word in enumerate(words) if word == WALL}
    if odd := given.symmetric_difference(lattice.walls):
        has = "has a wall" if min(odd) in given else "has no wall"
        raise InputError(f"walls never move, but {what} {has} on cell {min(odd) + 1}")
    return [word for word in words if word != WALL]


def holes_text(count: int) -> str:
    return {0: "no hole", 1: "one hole"}.get(count, f"{count:,} holes")
