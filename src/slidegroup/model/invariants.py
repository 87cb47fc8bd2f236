"""What the generators of a puzzle with no hole show to be impossible, without any group.

A piece may be out of reach of its home, stickers that travel together may be apart, or a law of
parities and twists may be broken.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from slidegroup.groups.orbits import orbits_of
from slidegroup.groups.permutation import compose
from slidegroup.model.findings import Finding
from slidegroup.model.generators import Generators
from slidegroup.model.laws import Law, laws_of, upright
from slidegroup.model.piece_sets import piece_sets
from slidegroup.model.position import Position
from slidegroup.model.setting import MOST_SHOWN, Setting, Steps
from slidegroup.runtime.budget import checked
from slidegroup.runtime.text import ANY, listed, quote


@dataclass(frozen=True)
class OutOfReach(Finding):
    """A piece lies where no moves take it, or in a way that none do."""

    clause: str

    def brief(self) -> str:
        return self.clause


@dataclass(frozen=True)
class BrokenLaw(Finding):
    """A sum of multiples of characters is 0, to a modulus, for each move but not here."""

    # The generators' names, in the order of each character's values.
    moves: Sequence[str]
    law: Law
    # The value here of each of the law's characters.
    values: Sequence[int]

    def brief(self) -> str:
        law, characters = self.law, [character for _, character in self.law.terms]
        first, pieces = characters[0], characters[0].pieces.name
        if len(characters) == 1 and not first.is_twist:
            return f"{pieces} are in an odd permutation, and every move permutes them evenly"
        if len(characters) == 1 and first.modulus == 2:
            return f"an odd number of {pieces} are flipped, and every move flips an even number"
        if len(characters) == 1:
            faces = first.modulus
            is_whole = law.modulus == faces
            steps = "only whole turns" if is_whole else f"a multiple of {law.modulus}/{faces}"
            return (
                f"the {first.name} add up to {self.values[0]}/{faces} of a turn, whole turns "
                f"aside, and every move adds {steps}"
            )
        if len(characters) == 2 and not any(character.is_twist for character in characters):
            even, odd = characters if self.values[1] else characters[::-1]
            return (
                f"{odd.pieces.name} are in an odd permutation and {even.pieces.name} in an even "
                "one, but their parities are tied: every move changes both or neither"
            )
        return (
            f"{law.summands} are tied: after any moves they add up{law.weights} to a multiple of "
            f"{law.modulus}, and here they leave {law.total(self.values)} over"
        )

    def in_full(self) -> Steps:
        law, terms = self.law, self.law.terms
        if not all(character.is_twist for _, character in terms):
            yield "A parity is 0 if an even number of swaps bring some pieces home, and 1 if not."
        if any(character.is_twist for _, character in terms):
            yield (
                "A piece's twist, or flip, is how many steps it is turned from the way that the "
                "goal has it. Add these up over some pieces, and leave out whole turns."
            )
        yield "A move adds the same to such a count in any position. Here is what each adds:"
        rows: list[list[object]] = [["", *self.moves[:MOST_SHOWN], "this position"]]
        for (times, character), value in zip(terms, self.values, strict=True):
            name = f"{f'{times} times the ' * (times > 1)}{character.name}"
            rows.append([name, *character.moves[:MOST_SHOWN], value])
        by_move = zip(*(character.moves[:MOST_SHOWN] for _, character in terms), strict=True)
        total = law.total(self.values)
        yield [*rows, [f"in all, modulo {law.modulus}", *map(law.total, by_move), total]]
        yield f"No move changes the last row. It is 0 in the goal, but {total} in this position."


def obstacle_to_moves(setting: Setting, rule: Generators) -> Finding | None:
    """What is in the way of a position, in a cuber's words. The shortest broken law is chosen."""
    if clause := _stray(setting.relative, rule) or next(_strange_pieces(setting), None):
        return OutOfReach(setting, clause)
    have, want = setting.colours, setting.puzzle.goal.colours
    for law in checked(sorted(laws_of(setting.puzzle), key=lambda law: len(law.terms)), 1):
        values = [character.value(have, want) for _, character in law.terms]
        known = [value for value in values if value is not None]
        if known == values and law.total(known):
            return BrokenLaw(setting, rule.chosen, law, known)
    return None


def _strange_pieces(setting: Setting) -> Iterator[str]:
    """Stickers that travel together, but that do not show any piece which the goal has left."""
    puzzle = setting.puzzle
    if puzzle.faces > 1:
        return
    for pieces in checked(piece_sets(puzzle.plain), 1):
        if pieces.size == 1 or len(pieces.stickers(0)) == 1:
            continue
        now, home = (
            [upright(look)[0] for look in pieces.looks(colours)]
            for colours in (setting.colours, puzzle.goal.colours)
        )
        if surplus := Counter(now) - Counter(home):
            look = min(surplus, key=home.count)
            stickers, count = pieces.stickers(now.index(look)), home.count(look)
            lack = f"no {pieces.kind} that can come there has those in that order"
            if count:
                lack = f"there are {now.count(look):,} like that, and the goal has {count:,}"
            yield (
                f"the stickers on {setting.cells(stickers)} always travel together as one "
                f"{pieces.kind}, and they show {setting.tiles(compose(stickers, setting.colours))}"
                f", but {lack}"
            )


def _stray(position: Position, rule: Generators) -> str | None:
    """A piece that lies where no moves take it, or in a way that none do."""
    puzzle = position.puzzle
    have, want, names = position.colours, puzzle.goal.colours, puzzle.tile_names
    wrong = [
        (point, orbit)
        for orbit in orbits_of(puzzle.fronts, rule.in_play)
        for surplus in [Counter(compose(orbit, have)) - Counter(compose(orbit, want))]
        for point in orbit
        if have[point] in surplus and have[point] != want[point] and not puzzle.face_of(point)
    ]
    if not wrong:
        return None
    point, orbit = min(wrong, key=lambda pair: names[have[pair[0]]] == ANY)
    cell, tile = puzzle.cell_of(point), position.tiles[point]
    cells = list(dict.fromkeys(map(puzzle.cell_of, orbit)))
    name, kind = names[tile - puzzle.face_of(tile)], rule.kinds[cell]
    piece = f"a {kind} that the goal does not name" if name == ANY else f"the {kind} {name}"
    where = quote(puzzle.cells[cell])
    if puzzle.cell_of(tile) in cells and puzzle.goal.is_unique:
        turned = "flipped" if len(puzzle.points_of(cell)) == 2 else "twisted"
        return f"{piece} lies {turned} on {where}, and no moves bring it there that way round"
    if len(cells) == 1:
        return f"{piece} is on {where}, where the goal has {names[point]}, and no move shifts it"
    others = listed([quote(puzzle.cells[cell]) for cell in cells], last="or")
    lack = (
        "it does not belong"
        if puzzle.goal.is_unique
        else "the goal has no room for it that way round"
    )
    return f"{piece} is on {where}, and the moves keep it on {others}, where {lack}"
