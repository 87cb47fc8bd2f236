"""A twisty puzzle's position from its stickers, in any colours and held any way round."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from itertools import combinations, groupby, permutations

from slidegroup.formats.hints import shown, two_readings
from slidegroup.formats.positions.labels import role_of
from slidegroup.formats.words import comment_start, name_of, raw_lines, words_of
from slidegroup.groups.orbits import orbits_of
from slidegroup.model.holding import Holding
from slidegroup.model.position import Position
from slidegroup.model.puzzle import Puzzle
from slidegroup.runtime.errors import InputError
from slidegroup.runtime.regex import regex
from slidegroup.runtime.text import listed

_COLOURS = {name[0]: name for name in ("white", "yellow", "green", "blue", "red", "orange")}
_FACE_LABEL = regex(r"\s*+([A-Za-z]{1,2})\s*+[:=]")
# A label of the whole position, such as `Goal:`, or its number.
_LABEL = regex(r"\s*+(?:([A-Za-z][\w ]{2,30}+:)|\d++[.)]\s)")
# One of the seven lines on which a Megaminx's scramble is printed.
_SCRAMBLE_LINE = r"[ \t]*+(?:[RD](?:\+\+|--) ++){10}U'?[ \t\r]*+"

Scheme = Mapping[Hashable, str]


class WrongStickers(InputError):
    """Colours that no puzzle has. `points` are those of the stickers at fault."""

    def __init__(self, message: str, points: Sequence[int] = ()) -> None:
        super().__init__(message)
        self.points = tuple(points)


def gathered(text: str, puzzle: Puzzle, holding: Holding) -> str:
    """The text with each position on one line, and with `stickers:` before a line of stickers."""
    seven = rf"(?m)^(?:{_SCRAMBLE_LINE}\n){{6}}{_SCRAMBLE_LINE}$"
    text = re.sub(seven, lambda match: " ".join(match[0].split()) + "\n" * 6, text)
    if re.search(rf"(?m)^{_SCRAMBLE_LINE}\n{_SCRAMBLE_LINE}$", text):
        advice = "put a scramble on one line or on seven, with a blank line after it"
        raise two_readings("these lines", "one scramble", "several", advice)
    lines, totals = raw_lines(text), _totals(holding)
    rows = [(n, _colours_on(line, puzzle, holding)) for n, line in enumerate(lines) if line.strip()]
    # Stickers come on one line, or on lines of equal length: a face or a row each.
    for width, alike in groupby(rows, key=lambda row: len(row[1])):
        run = list(alike)
        fitting = (t for t in totals if width > 1 and t % width == 0 == len(run) * width % t)
        height = next(fitting, 0) // max(width, 1)
        # So many bare letters are stickers with some missed or doubled, and no scramble.
        is_packed = width > 11 and width > 4 * len(lines[run[0][0]].split())
        is_like = is_packed and len(set(run[0][1])) <= len(holding.faces)
        if not height and (is_like or totals[0] - 3 <= width <= totals[0] + 3):
            height = 1
        for start in range(0, len(run), height) if height else ():
            part = run[start : start + height]
            labels = [label[1].upper() for n, _ in part if (label := _FACE_LABEL.match(lines[n]))]
            by_face = dict(zip(labels, part, strict=False))
            if labels and (by_face.keys() != holding.faces.keys() or len(labels) != height):
                faces = listed(list(holding.faces), 12)
                raise InputError(f"line {part[0][0] + 1}: label one line for each of {faces}")
            ordered = [by_face[face] for face in holding.faces] if labels else part
            label = _LABEL.match(lines[part[0][0]])
            heading = f"{label[1]}\n" if label and label[1] and role_of(label[1]) else ""
            for number, _ in part:
                lines[number] = ""
            lines[part[0][0]] = f"{heading}stickers: " + " ".join(
                c for _, row in ordered for c in row
            )
    return "\n".join(lines)


def _totals(holding: Holding) -> list[int]:
    """How many stickers there are: with those of any tips, and without."""
    return [sum(map(len, holding.faces.values())), len(holding.sides)]


def _colours_on(line: str, puzzle: Puzzle, holding: Holding) -> list[str]:
    """The colours of a line that could be stickers: bare letters, digits or words."""
    label = _LABEL.match(line)
    line = line[label.end() if label else 0 : comment_start(line)]
    if label and label[0].strip().lower() in ("moves:", "scramble:", "cycles:"):
        return []
    words = [name_of(word) for word in words_of(_FACE_LABEL.sub("", line, count=1))]
    has_powers = any(re.search(r"[^\W\d]\d|\d[^\W\d]|[UDFBRL]w", word) for word in words)
    is_listing = len(words) == len(puzzle.cells) and len(set(words)) > len(holding.faces)
    if is_listing or has_powers or "{" in line or not all(map(str.isalnum, words)):
        return []
    if line.lstrip().startswith("(") and "," not in line:
        return []
    return _split(words, holding)


def _split(words: Sequence[str], holding: Holding) -> list[str]:
    """Words are runs of letters if they are equally long, and are no names of colours or faces."""
    are_names = any(word.lower() in _COLOURS.values() or word in holding.faces for word in words)
    is_packed = len(set(map(len, words))) == 1 or min(map(len, words), default=0) > 6
    is_full = len(words) in _totals(holding)
    return list("".join(words) if is_packed and not (are_names or is_full) else words)


def parse_stickers(text: str, puzzle: Puzzle) -> Position:
    """Each face in turn, in the sequence that `Holding.faces` gives."""
    holding = _holding(puzzle)
    colours = _split([name_of(word) for word in words_of(text)], holding)
    if len(colours) not in _totals(holding):
        raise InputError(
            f"{puzzle.name} has {_totals(holding)[0]:,} stickers, and there are {len(colours):,} "
            "facelets here; give them face by face, or put `moves:` in front of moves"
        )
    if len(set(colours)) > len(holding.faces):
        colours = [colour.lower() for colour in colours]
    if set(colours) <= {*"wygbroWYGBRO"} and {*"ygYG"}.intersection(colours):
        colours = [_COLOURS[colour.lower()] for colour in colours]
    points = [point for face in holding.faces.values() for point in face]
    points = [p for p in points if p < puzzle.degree or len(colours) > puzzle.degree]
    colour_on = dict(zip(points, colours, strict=True))
    position, _ = from_colours(puzzle, [colour_on[point] for point in range(puzzle.degree)])
    tips = []
    for name, corner in holding.tips.items() if len(colours) > puzzle.degree else ():
        tip, under = ([colour_on[first + p] for p in corner] for first in (puzzle.degree, 0))
        ways = [under[-turns:] + under[:-turns] for turns in range(len(under))]
        if tip not in ways:
            raise WrongStickers(f"the tip {name} does not have the colours of its corner", corner)
        tips.append(ways.index(tip))
    return Position(puzzle, position.tiles, puzzle.home, tips=tuple(tips) if any(tips) else ())


def from_colours(puzzle: Puzzle, colours: Sequence[Hashable]) -> tuple[Position, Scheme]:
    """The position with a colour on each point, and the side that each colour belongs on."""
    holding = _holding(puzzle)
    if len(counts := Counter(colours)) != len(holding.faces):
        rarest = min(counts, key=counts.__getitem__)
        raise WrongStickers(
            f"{puzzle.name} has {len(holding.faces)} colours, and these stickers have "
            f"{len(counts):,}: {listed([shown(str(colour), 10) for colour in counts], 13)}",
            [p for p, c in enumerate(colours) if c == rarest and len(counts) > len(holding.faces)],
        )
    # The tiles that show some sides in turn, last first.
    showing: dict[tuple[str, ...], list[int]] = defaultdict(list)
    for point in range(puzzle.degree)[::-1]:
        showing[tuple(holding.sides[face] for face in _faces(puzzle, point))].append(point)
    scheme = _scheme(puzzle, holding, colours, showing)
    orbits = orbits_of(range(puzzle.degree), list(holding.generators.values()))
    orbit_of = {point: orbit[0] for orbit in orbits for point in orbit}
    cells = [puzzle.points_of(cell) for cell in range(len(puzzle.cells))]
    looks = [tuple(scheme[colours[point]] for point in points) for points in cells]
    for points, look in zip(cells, looks, strict=True):
        if look not in showing:
            pairs = (
                p
                for p in combinations(points, 2)
                if not _meet(showing, *(scheme[colours[q]] for q in p))
            )
            a, b = (shown(str(colours[point])) for point in next(pairs, points[:2]))
            fault = f"{a} twice" if a == b else f"both {a} and {b}, which no piece has together"
            is_mirrored = look[::-1] in showing
            raise _fault(puzzle, points, "its colours in mirror order" if is_mirrored else fault)
    tiles: list[int] = []
    taken: dict[int, int] = {}
    for cell, (points, look) in enumerate(zip(cells, looks, strict=True)):
        free = [tile for tile in showing[look] if puzzle.cell_of(tile) not in taken]
        if not free:
            other = puzzle.cells[taken[puzzle.cell_of(showing[look][0])]]
            seen = listed([shown(str(colours[point])) for point in points])
            raise _fault(puzzle, points, f"{seen}, as {other} has, and that is one too many")
        # Of alike pieces, take one that the moves can bring here, if there is one.
        tile = next((t for t in free[::-1] if orbit_of[t] == orbit_of[points.start]), free[-1])
        taken[puzzle.cell_of(tile)] = cell
        tiles += _faces(puzzle, tile)
    return Position(puzzle, tuple(tiles), puzzle.home), scheme


def _holding(puzzle: Puzzle) -> Holding:
    if not puzzle.holding:
        raise InputError("stickers need a named twisty puzzle, and a goal that keeps its tiles")
    return puzzle.holding


def _faces(puzzle: Puzzle, point: int) -> list[int]:
    return [puzzle.turned(point, n) for n in range(len(puzzle.points_of(puzzle.cell_of(point))))]


def _meet(showing: Mapping[tuple[str, ...], object], a: str, b: str) -> bool:
    return a != b and any(a in look and b in look for look in showing)


def _fault(puzzle: Puzzle, points: range, what: str) -> WrongStickers:
    cell = puzzle.cell_of(points.start)
    kind = puzzle.generators.kinds[cell] if puzzle.generators else "piece"
    return WrongStickers(f"the {kind} at {puzzle.cells[cell]} has {what}", points)


def _scheme(
    puzzle: Puzzle,
    holding: Holding,
    colours: Sequence[Hashable],
    showing: Mapping[tuple[str, ...], list[int]],
) -> Scheme:
    """The naming of the colours under which the most corners are real ones, and then the most held
    pieces are at home. A colour scheme of any kind, held in any way, has just one that is perfect.
    """
    cells = map(puzzle.points_of, range(len(puzzle.cells)))
    corners = [points for points in cells if len(points) == 3]
    homes = {p: {holding.sides[q] for q in home} for p, home in holding.held.items()}

    def score(scheme: Scheme) -> tuple[int, int]:
        looks = {tuple(scheme[colours[point]] for point in points) for points in corners}
        return len(looks & showing.keys()), sum(scheme[colours[p]] in homes[p] for p in homes)

    def schemes(known: Scheme) -> Iterator[Scheme]:
        others = [colour for colour in dict.fromkeys(colours) if colour not in known]
        for sides in permutations([side for side in holding.faces if side not in known.values()]):
            yield {**known, **dict(zip(others, sides, strict=True))}

    # The stickers that never move name their colours at once.
    fixed = [point for point in homes if len(holding.held[point]) == 1]
    known = {colours[point]: holding.sides[point] for point in fixed}
    if len(fixed) == len(holding.faces):
        twin = next((p for p in fixed if known[colours[p]] != holding.sides[p]), None)
        if twin is not None:
            other = f"{shown(str(colours[twin]))}, as {known[colours[twin]]} has"
            raise _fault(puzzle, range(twin, twin + 1), other)
        return known
    best = max(schemes(known), key=score)
    # If that fails, the held corner itself may be the wrong one.
    return best if not known or score(best)[0] == len(corners) else max(schemes({}), key=score)
