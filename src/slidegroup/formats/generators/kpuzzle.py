"""The KPuzzle definitions of cubing.js."""

from collections.abc import Mapping

from slidegroup.formats.generators.documents import Node
from slidegroup.formats.generators.orbits import (
    Definition,
    Orbit,
    Slot,
    Slots,
    check_permutation,
    check_row,
)
from slidegroup.formats.hints import shown, suggestion
from slidegroup.formats.skipped import skip
from slidegroup.model.puzzle import Puzzle
from slidegroup.runtime import limits

_KEYS = ("orbits", "defaultPattern", "moves", "derivedMoves")
# These say nothing of the rule.
_REMARKS = ("name", "$schema", "experimentalPuzzleDescription")


def parse_kpuzzle(root: Node) -> Puzzle:
    root.allow((*_KEYS, *_REMARKS))
    definition = Definition(0)
    for node in root["orbits"].entries():
        node.allow(keys := ("orbitName", "numPieces", "numOrientations"))
        orbit = Orbit(node[keys[0]].of(str), node[keys[1]].of(int), node[keys[2]].of(int))
        with node.blamed():
            definition.add_orbit(orbit)
    slots = read_pattern(root["defaultPattern"], definition.orbits)
    with root["defaultPattern"].blamed():
        definition.set_solved(slots)
    for name, node in root["moves"].items():
        slots = _slots(node, definition.orbits, "permutation", "orientationDelta")
        with node.blamed():
            definition.add_move(name, slots)
    for name, node in derived.items() if (derived := root.get("derivedMoves")) else ():
        word = node.of(str)
        if name in root["moves"].value:
            skip("a derived move that is also given in full", 0, name)
            continue
        with node.blamed():
            definition.add_derived(name, word, node.fault)
    return definition.puzzle()


def read_pattern(node: Node, orbits: Mapping[str, Orbit]) -> Slots:
    return _slots(node, orbits, "pieces", "orientation", "orientationMod")


def _slots(node: Node, orbits: Mapping[str, Orbit], *keys: str) -> Slots:
    """A pattern or a move. The first key has the pieces; the others may be left out."""
    slots, missing = {}, [name for name in orbits if name not in node.of(dict)]
    for name, rows in node.items():
        if name not in orbits and missing:
            hint = suggestion(name, missing, f"expected {shown(missing[0])}")
            raise rows.fault(f"the puzzle has no such orbit{hint}")
        if name not in orbits:
            skip("an orbit that the puzzle does not have", 0, name)
            continue
        rows.allow(keys)
        orbit, columns = orbits[name], []
        ranges = range(limits.CELLS), range(orbit.faces), range(orbit.faces + 1)
        for key, allowed in zip(keys, ranges, strict=False):
            row = rows[key] if key == keys[0] else rows.get(key)
            columns.append(row.numbers() if row else [0] * orbit.size)
            if key == "orientationDelta":
                columns[-1] = [turns % orbit.faces for turns in columns[-1]]
            with (row or rows).blamed():
                if key == "permutation":
                    check_permutation(columns[-1], orbit, 0)
                check_row(columns[-1], orbit, "numbers", allowed)
        slots[name] = [Slot(*entry) for entry in zip(*columns, strict=True)]
    return slots
