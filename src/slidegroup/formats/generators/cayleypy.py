"""Generators as lists, as CayleyPy has them: the new slot i takes from the old slot p[i]."""

from slidegroup.families.generated import Cell, generated, letter_names, require_room
from slidegroup.formats.generators.documents import Node
from slidegroup.groups.permutation import Images, inverse
from slidegroup.model.puzzle import Puzzle
from slidegroup.runtime.text import quote, quote_move

_KEYS = ("generators", "generator_names", "central_state", "name")


def parse_cayleypy(root: Node) -> Puzzle:
    """An object with `generators`, or just their list. Only the listed moves can be played."""
    is_bare = isinstance(root.value, list)
    if not is_bare:
        root.allow(_KEYS)
    listing = root if is_bare else root["generators"]
    named = _named(listing, None if is_bare else root.get("generator_names"))
    if not named:
        raise listing.fault("there are no generators")
    size = len(named[0][1].of(list))
    with listing.blamed():
        require_room(size, len(named))
    moves = {quote_move(name): _images(node, size) for name, node in named}
    state = None if is_bare else root.get("central_state")
    cells = [Cell(str(slot)) for slot in range(size)]
    marks = _marks(state, size) if state else ()
    return generated("", cells, moves, marks=marks, inverses=False)


def _named(listing: Node, names: Node | None) -> list[tuple[str, Node]]:
    if isinstance(listing.value, dict) and names:
        raise names.fault("`generators` already names the moves; remove this key")
    if isinstance(listing.value, dict):
        return listing.items()
    nodes = listing.entries()
    if names is None:
        return list(zip(letter_names(len(nodes)), nodes, strict=False))
    given = [name.of(str) for name in names.entries()]
    if not len(given) == len(set(given)) == len(nodes):
        raise names.fault(f"the {len(nodes):,} generators need one name each, all different")
    return list(zip(given, nodes, strict=True))


def _images(node: Node, size: int) -> Images:
    if list in map(type, node.of(list)):
        raise node.fault("matrix generators are not supported; give each as a permutation")
    if len(sources := node.numbers()) != size:
        raise node.fault(f"this has {len(sources):,} numbers, and the first generator {size:,}")
    if missing := set(range(size)).difference(sources):
        raise node.fault(f"this is no permutation of 0 to {size - 1:,}: {min(missing)} is missing")
    return inverse(sources)


def _marks(state: Node, size: int) -> list[str]:
    """CayleyPy also takes a string, of one digit for each slot."""
    if isinstance(state.value, str):
        marks = list(state.value)
    else:
        kind = str if all(isinstance(value, str) for value in state.of(list)) else int
        marks = [str(entry.of(kind)) for entry in state.entries()]
    if len(marks) != size:
        raise state.fault(f"this has {len(marks):,} entries, and each generator {size:,}")
    return list(map(quote, marks))
