"""Designs as text: by name, one block a line, nested lists, or a record of GAP's DESIGN package."""

import re
from collections import Counter
from contextlib import suppress
from itertools import count as count_from
from itertools import dropwhile

from slidegroup.families.design import design
from slidegroup.families.named_designs import DESIGN_NAMES, named_design
from slidegroup.formats import words as lexer
from slidegroup.formats.graphs.rows import rows_of
from slidegroup.formats.hints import require_one, shown, unknown_name
from slidegroup.formats.skipped import skip
from slidegroup.formats.values import json_entry
from slidegroup.groups.permutation import read_cycles
from slidegroup.model.puzzle import Puzzle
from slidegroup.runtime import limits
from slidegroup.runtime.errors import InputError
from slidegroup.runtime.regex import regex
from slidegroup.runtime.text import quote
from slidegroup.runtime.traversal import search_tree

Blocks = list[list[str]]

_MOST_BLOCKS = limits.SHIFTS // 24
_RANGE = regex(r"\[\s*+(\d{1,9})\s*+(?:,\s*+(\d{1,9})\s*+)?\.\.\s*+(\d{1,9})\s*+\]")
_RECORD = regex(r"\bblocks\s*+:=\s*+|\bBlockDesign\(\s*+(\d{1,9})\s*+,\s*+")
_GROUP = regex(r"\s*+,\s*+Group\(\s*+\[?((?:\s*+,?\s*+\([\d\s,]*+\))++)\s*+\]?\s*+\)\s*+\)")


def parse_design(text: str) -> Puzzle:
    """Conway's puzzle on a design, from its name or its blocks; this never opens a file."""
    if puzzle := named_design(text[:100].strip().lower()):
        return puzzle
    if re.fullmatch(r"\s*+[^\W\d][\w(),+-]*+\s*+", text) and text.count(",") < 2:
        advice = "give a name that `slidegroup puzzles` lists, or a file of blocks"
        raise unknown_name(f"there is no design {shown(text)}", text.strip(), DESIGN_NAMES, advice)
    blocks, point_count = _blocks(text)
    puzzle = design("", blocks)
    if point_count not in (None, len(puzzle.cells)):
        raise InputError(
            f"the design should have {point_count:,} points, "
            f"but its blocks cover {len(puzzle.cells):,}"
        )
    listing = "/".join(",".join(map(quote, block)) for block in blocks)
    return puzzle.amended(name=f"design:{listing}")


def _blocks(text: str) -> tuple[Blocks, int | None]:
    """The blocks, and the count of points if the text states it."""
    lines = list(lexer.lines_of(text))
    whole = " ".join(line.text for line in lines)
    if answers := [answer for line in lines for answer in lexer.json_objects(line.text)]:
        require_one(len(answers), "design")
        for key in answers[0].keys() - {"blocks", "v"}:
            skip(f"the key {shown(key, 30)}", 0, str(answers[0][key]))
        count = answers[0].get("v")
        return _lists(json_entry(answers[0], "blocks")), count if isinstance(count, int) else None
    if field := _RECORD.search(whole):
        require_one(len(_RECORD.findall(whole)), "design")
        listing = _first_list(whole[field.end() :])
        if field[1]:
            rest = whole[field.end() + len(listing) :]
            return _developed(_lists(listing), int(field[1]), rest), int(field[1])
        stated = re.search(r"\bv\s*+:=\s*+(\d{1,9})", whole)
        return _lists(listing), int(stated[1]) if stated else None
    rows, _ = rows_of(_RANGE.sub(_spelt_out, text), "design")
    blocks, count = _without_heading([row.words for row in rows])
    top = len(rows) - len(blocks)
    for row in rows[:top]:
        skip("a title", row.line, " ".join(row.words))
    # Two designs on the same points would pass together for a third.
    starts = [index for index, row in enumerate(rows[top:]) if row.is_apart and index > 1]
    if starts and _is_design(blocks[: starts[0]]):
        require_one(1 + len(starts), "design")
    return blocks, count


def _is_design(blocks: Blocks) -> bool:
    with suppress(InputError):
        return len(design("", blocks).cells) > 4
    return False


def _developed(blocks: Blocks, points: int, rest: str) -> Blocks:
    """The blocks of `BlockDesign(v, blocks, G)` are all the images of those given."""
    if rest.lstrip().startswith(")"):
        return blocks
    if not (group := _GROUP.match(rest)):
        raise InputError(
            f"the group after the blocks ({shown(rest.lstrip(' ,'), 40)}) gives more blocks, and "
            "code is never run; write it as Group((1,2,3),(1,2)), or list every block"
        )
    # A block joins six pairs of points, and every pair must be joined.
    limits.require(points * (points - 1) // 12, _MOST_BLOCKS, "blocks")
    index = {str(point + 1): point for point in range(points)}
    if stray := [point for block in blocks for point in block if point not in index]:
        raise InputError(f"the points are 1 to {points:,}, but a block has {shown(stray[0])}")
    generators = [read_cycles(g, index, points) for g in re.split(r"(?<=\))\s*+,", group[1])]
    found: dict[frozenset[int], object] = {}
    tally = count_from(1)

    def images(block: frozenset[int]) -> list[frozenset[int]]:
        limits.require(next(tally), _MOST_BLOCKS, "blocks")
        return [frozenset(image[point] for point in block) for image in generators]

    for block in blocks:
        if len(set(block)) != 4 or len(block) != 4:
            return blocks
        if (base := frozenset(map(index.__getitem__, block))) not in found:
            found |= search_tree(base, images)
    return [[str(point + 1) for point in block] for block in sorted(map(sorted, found))]


def _first_list(text: str) -> str:
    depth = 0
    for match in re.finditer(r"[\[\]]", text):
        depth += 1 if match[0] == "[" else -1
        if depth <= 0:
            return text[: match.end()]
    raise InputError("the record has no list of blocks")


def _lists(text: str) -> Blocks:
    return [row.words for row in rows_of(_RANGE.sub(_spelt_out, text), "design")[0]]


def _spelt_out(match: re.Match[str]) -> str:
    """GAP prints `[ 1 .. 4 ]` and `[ 1, 3 .. 7 ]`."""
    first, last = int(match[1]), int(match[3])
    points = range(first, last + 1, (int(match[2]) - first if match[2] else 1) or 1)
    if len(points) > 4:
        raise InputError(f"every block must have 4 points, but {match[0]} has {len(points):,}")
    return str(list(points))


def _without_heading(blocks: Blocks) -> tuple[Blocks, int | None]:
    """Pass over titles, and a line of counts such as `13 13`; spread out blocks like `1247`."""
    uses = Counter(point for block in blocks for point in block)

    def is_title(words: list[str]) -> bool:
        # Each point of a design with more than one block is in several.
        return not words[0].isdecimal() and uses[words[0]] == 1 and words is not blocks[-1]

    if all(len(block) == 1 and len(block[0]) == 4 for block in blocks):
        return [list(block[0]) for block in blocks], None
    rest = list(dropwhile(is_title, blocks)) if max(uses.values()) > 1 else blocks
    if len(rest[0]) < 3 <= len(rest[-1]) and all(map(lexer.whole_number, rest[0])):
        return rest[1:], lexer.whole_number(rest[0][0])
    return rest, None
