"""Puzzle names: finding a name's family, and reading the board that comes with it."""

import os
import re
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pkgutil import resolve_name
from typing import Any, cast

from slidegroup.families.family import Family
from slidegroup.families.named_graphs import GRAPH_NAMES
from slidegroup.families.registry import board_families, families
from slidegroup.formats.hints import located, shown, unknown_name
from slidegroup.formats.sources import file_text, is_file, read_argument
from slidegroup.model.puzzle import Puzzle
from slidegroup.runtime.errors import InputError
from slidegroup.runtime.text import listed, printable

# The parser of each format that a family can read. Most runs need none, so each is imported on use.
_PARSERS = {
    "text": "builtins:str",
    "graph": "slidegroup.formats.graphs:parse_graph",
    "design": "slidegroup.formats.designs:parse_design",
    "generators": "slidegroup.formats.generators.reader:parse_generators",
    "board": "slidegroup.formats.positions.written:parse_board",
    "rule": "slidegroup.formats.rules:parse_rule",
}


def parse_puzzle(name: str, *, files: bool = True) -> Puzzle:
    """The puzzle of a name. With `files` false, no file is opened, nor standard input read."""
    if named := _matched(name):
        return named[0].member(named[1])
    if prefixed := _prefixed(name):
        return _on_board(*prefixed, files)
    if re.search(r"(?m)^[ \t]*+version[ \t]*+=", name):
        return _parse_rule(name)
    if _by_suffix(name):
        if not files:
            raise InputError("rule files cannot be opened from here")
        return read_rule_file(name)
    if files and name == "-":
        return read_argument(name, _parse_rule)
    raise _no_puzzle(name, files)


def read_rule_file(path: str | os.PathLike[str]) -> Puzzle:
    """The puzzle of a file, named by its path. Unless its suffix says otherwise, it is TOML."""
    text, name = file_text(path), os.fspath(path)
    with located(printable(name)):
        family = _by_suffix(name)
        puzzle = family.build(_parse(family.reads, text)) if family else _parse_rule(text)
        return puzzle.amended(name=name)


def size_of_name(name: str) -> tuple[int, int]:
    """Lower bounds on a puzzle's cells and shifts, without building it."""
    if named := _matched(name):
        return named[0].measure(*named[1])
    prefixed = _prefixed(name)
    return prefixed[0].measure(prefixed[1]) if prefixed else (0, 0)


def is_puzzle_name(text: str) -> bool:
    """Whether a text has the form of a puzzle's name, without building the puzzle."""
    return family_of(text) is not None


def family_of(name: str) -> Family | None:
    """The family that would read a name."""
    key = name[:4096].strip()
    with suppress(InputError):
        found = _matched(key) or _prefixed(key)
        return found[0] if found else _by_suffix(key)
    return None


def _matched(name: str) -> tuple[Family, Sequence[Any]] | None:
    found = ((family, family.groups(name)) for family in families())
    return next(((family, groups) for family, groups in found if groups is not None), None)


def _prefixed(name: str) -> tuple[Family, str] | None:
    prefix, colon, source = name.lstrip().partition(":")
    family = board_families().get(prefix.lower())
    return (family, source) if family and colon else None


def _by_suffix(name: str) -> Family | None:
    return next((family for family in families() if name.lower().endswith(family.suffixes)), None)


def _on_board(family: Family, source: str, files: bool) -> Puzzle:
    """A puzzle whose board is in a file is named by its path."""
    if not source.strip():
        example = next(iter(family.gallery or family.listing()), f"{family.name}:FILE")
        example = f"{family.name}:cube" if family.reads == "graph" else example
        raise InputError(f"put a name or a file after {family.name}:, as in {example}")
    # A shell leaves the ~ of `graph:~/mine.txt` alone.
    path = os.path.expanduser(source) if files and source.startswith("~/") else source
    parse = partial(_parse, family.reads)
    puzzle = family.build(read_argument(path, parse) if files else parse(source))
    return puzzle.amended(name=f"{family.name}:{source}") if files and is_file(path) else puzzle


def _parse(kind: str | None, text: str) -> Any:
    if kind not in _PARSERS:
        raise InputError(f"a family reads {listed(list(_PARSERS), last='or')}, and not {kind!r}")
    return resolve_name(_PARSERS[kind])(text)


def _parse_rule(text: str) -> Puzzle:
    return cast("Puzzle", _parse("rule", text))


def _no_puzzle(name: str, files: bool) -> InputError:
    def spelt(board: str, reads: str | None = None) -> list[str]:
        return [f"{prefix}:{board}" for prefix in board_families(reads)]

    message, key = f"there is no puzzle {shown(name) or 'with no name'}", name.strip().lower()
    if files and is_file(name):
        suffixes = [suffix for family in families() for suffix in family.suffixes]
        return InputError(
            f"{message}; to use that file, write {listed(spelt(printable(name)), last='or')}, "
            f"or end a rule file's name with {listed(suffixes, last='or')}"
        )
    if key in GRAPH_NAMES:
        spellings = listed(spelt(key, "graph"), last="or")
        return InputError(f"{message}; for that graph, write {spellings}")
    if re.fullmatch(r"[\d\s_,/()\[\]]{7,}", key):
        return InputError(
            f"{message}; that looks like a position, and the puzzle's name comes first"
        )
    names = [n for family in families() for n in (*family.listing(), *family.aliases)]
    prefix, _, board = key.rpartition(":")
    # Before a colon, `m31` is a mistyped name, and a plain word is a mistyped family.
    if prefix and not re.search(r"\d", prefix):
        names = spelt(board)
    names = [n for n in names if not n[0].isdecimal()]
    return unknown_name(message, key, names, "`slidegroup puzzles` lists them")
