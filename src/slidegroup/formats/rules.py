"""A user's own rule, as TOML. docs/formats.md describes the keys, and examples/ has some rules."""

import re
import tomllib
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from slidegroup.families.custom import Turn, custom_puzzle
from slidegroup.formats.hints import located, shown, suggestion
from slidegroup.formats.words import bracket_depth, name_of, plain_text, tokens_of
from slidegroup.groups.permutation import read_cycles
from slidegroup.model.puzzle import Puzzle
from slidegroup.runtime import limits
from slidegroup.runtime.errors import InputError
from slidegroup.runtime.regex import regex
from slidegroup.runtime.text import listed, quote

VERSION = 1
_KEYS = ("version", "name", "cells", "hole", "moves", "centres")
_MOVE_KEYS = ("name", "from", "to", "cycles", "inverse")
_DOTTED_KEY = regex(
    rf"""(?:\.[ \t]*+(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')[ \t]*+){{{limits.NESTING}}}"""
)


def parse_rule(text: str) -> Puzzle:
    """The puzzle that a rule file describes."""
    rule = _load(text)
    if "version" not in rule:
        raise InputError(f"a rule must begin with `version = {VERSION}`")
    if (version := _text(rule["version"], "version")) != str(VERSION):
        raise InputError(
            f"the rule is of version {shown(version)}, and this slidegroup reads version {VERSION}"
        )
    _check_keys(rule, _KEYS, required=("cells", "moves"))
    cells = _cells(rule["cells"])
    number = {cell: index for index, cell in enumerate(cells)}
    hole = _cell(rule, "hole", number)
    moves = rule["moves"]
    if not isinstance(moves, list) or not all(isinstance(move, dict) for move in moves):
        raise InputError("write each move as a table, below its own line [[moves]]")
    turns: list[Turn] = []
    for count, move in enumerate(moves, 1):
        with located(f"move {count}"):
            turns += _turns(move, cells, number, has_hole=hole is not None)
    name = _text(rule.get("name", "own rule"), "name")
    return custom_puzzle(name, cells, turns, hole, _centres(rule.get("centres"), cells))


def _load(text: str) -> dict[str, Any]:
    # What a web page or an old editor does to a file that is otherwise good.
    text = re.sub(r"(?m)^```.*", "", plain_text(text))
    text = re.sub(
        r"(?m)^[\w \t\u00a0]*+=?+[ \t\u00a0]*+", lambda m: m[0].replace("\u00a0", " "), text
    )
    bracket_depth(re.sub(r"(?m)^[ \t]*+#.*", "", text))
    if _DOTTED_KEY.search(text):
        raise InputError(f"a key is past the limit of {limits.NESTING} levels")
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"this is not valid TOML: {shown(str(error), 120)}") from None


def _check_keys(table: Mapping[str, Any], keys: Sequence[str], required: Sequence[str]) -> None:
    for key in table:
        if key not in keys:
            advice = f"the keys here are {listed(keys)}"
            if key in _KEYS:
                raise InputError(f"`{key}` belongs above the first [[moves]]")
            raise InputError(f"there is no key `{shown(key)}`{suggestion(key, keys, advice)}")
    for key in required:
        if key not in table:
            raise InputError(f"the key `{key}` is missing")


def _text(value: object, what: str) -> str:
    if isinstance(value, int) and not isinstance(value, bool) and abs(value) < 10**18:
        return str(value)
    if not isinstance(value, str) or not value:
        raise InputError(f"`{what}` must be a whole number, or some text in quotes")
    return value


def _cells(value: object) -> list[str]:
    """A list of names, or a count."""
    if isinstance(value, int) and not isinstance(value, bool) and value > 0:
        limits.require(value, limits.CELLS, "cells")
        return list(map(str, range(1, value + 1)))
    if not isinstance(value, list) or not value:
        raise InputError("`cells` must be a list of names, or the number of cells")
    limits.require(len(value), limits.CELLS, "cells")
    cells = [_text(cell, "each cell") for cell in value]
    if repeated := [cell for cell, count in Counter(cells).items() if count > 1]:
        raise InputError(f"cell {shown(quote(repeated[0]))} is listed twice")
    return cells


def _cell(table: Mapping[str, Any], key: str, number: Mapping[str, int]) -> int | None:
    if key not in table:
        return None
    if (name := _text(table[key], key)) not in number:
        raise InputError(f"`{key}` is {shown(quote(name))}, which is not one of the cells")
    return number[name]


def _turns(
    move: Mapping[str, Any], cells: Sequence[str], number: Mapping[str, int], has_hole: bool
) -> Iterator[Turn]:
    """A move, and then its inverse if the rule asks for it."""
    _check_keys(move, _MOVE_KEYS, required=() if "to" in move else ("cycles",))
    source, target = _cell(move, "from", number), _cell(move, "to", number)
    if not has_hole and (source, target) != (None, None):
        raise InputError("`from` and `to` are the hole's cells, and the rule has no `hole`")
    if source is None and target is not None:
        raise InputError("it has `to`, and so needs `from`")
    if source is not None and target is not None and "cycles" not in move:
        images = {source: target, target: source} if source != target else {}
    else:
        images = _images(_text(move["cycles"], "cycles"), number)
    if not images:
        raise InputError("it moves nothing")
    arrival = None if source is None else images.get(source, source)
    if source is not None and arrival is not None and target not in (None, arrival):
        raise InputError(
            f"its cycles must carry the hole from {quote(cells[source])} to "
            f"{quote(_text(move['to'], 'to'))}, but they leave it on {quote(cells[arrival])}"
        )
    name = _text(move["name"], "name") if "name" in move else ""
    yield Turn(images, name, source)
    if (inverse := move.get("inverse", False)) is not False:
        back = (name and f"{name}'") if inverse is True else _text(inverse, "inverse")
        yield Turn({image: cell for cell, image in images.items()}, back, arrival)


def _images(cycles: str, number: Mapping[str, int]) -> dict[int, int]:
    """Read against only the cells that they name, so that a small move costs little."""
    names = [name for name in dict.fromkeys(map(name_of, tokens_of(cycles))) if name in number]
    images = read_cycles(cycles, {quote(name): i for i, name in enumerate(names)}, len(names))
    return {number[names[a]]: number[names[b]] for a, b in enumerate(images) if a != b}


def _centres(value: object, cells: Sequence[str]) -> list[tuple[float, float]]:
    if value is None:
        return []
    if not isinstance(value, list) or len(value) != len(cells) or not all(map(_is_point, value)):
        raise InputError(
            f"`centres` must list one pair [x, y] for each of the {len(cells):,} cells"
        )
    return [(float(x), float(y)) for x, y in value]


def _is_point(value: object) -> bool:
    return (
        isinstance(value, list)
        and len(value) == 2
        and all(isinstance(part, int | float) and abs(part) < 1e12 for part in value)
    )
