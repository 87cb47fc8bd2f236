"""McKay's graph6 and sparse6 encodings, as nauty's manual defines them.

NetworkX's readers make a Python object of every bit, which takes minutes at 10,000 vertices, and
importing it costs more than reading a small graph. The tests compare with them.
"""

import math

from slidegroup.families.graph import EDGES, Edge, Graph, numbered_graph
from slidegroup.runtime import limits
from slidegroup.runtime.errors import InputError
from slidegroup.runtime.regex import regex

CODE = regex(r"(?:>>(?:graph|sparse)6<<)?+(:?+[?-~]++)")
_ZERO = ord("?")
_BITS = {_ZERO + value: f"{value:06b}" for value in range(64)}
_ONES = {
    chr(code): [index for index, bit in enumerate(bits) if bit == "1"]
    for code, bits in _BITS.items()
}
_NONZERO = regex(r"[^?]")


def decode_graph(code: str) -> Graph:
    """The graph of a string that `CODE` has matched, named by that string."""
    size, body = _vertex_count(code.removeprefix(":"))
    limits.require(size, limits.CELLS, "vertices")
    edges = _sparse_edges(size, body) if code[0] == ":" else _dense_edges(size, body)
    return numbered_graph(code, range(size), edges)


def has_right_length(code: str) -> bool:
    """Whether a word that `CODE` has matched is as long as graph6 must be. sparse6 always is."""
    if code[0] in ":>~":
        return True
    size, body = _vertex_count(code)
    return len(body) == (size * (size - 1) // 2 + 5) // 6


def _vertex_count(code: str) -> tuple[int, str]:
    start, end = (2, 8) if code.startswith("~~") else (1, 4) if code[0] == "~" else (0, 1)
    if len(code) < end:
        raise InputError("as graph6, it is cut short before the end of its count of vertices")
    return int(code[start:end].translate(_BITS), 2), code[end:]


def _dense_edges(size: int, body: str) -> list[Edge]:
    """The bits are the adjacency matrix above its diagonal, column by column."""
    pairs = size * (size - 1) // 2
    if len(body) != (wanted := (pairs + 5) // 6):
        raise InputError(
            f"as graph6, it has {size:,} vertices, and so needs {wanted:,} characters "
            f"of edges, not {len(body):,}"
        )
    limits.require(len(body) - body.count("?"), EDGES, "edges")
    edges = []
    for match in _NONZERO.finditer(body):
        for offset in _ONES[match[0]]:
            index = 6 * match.start() + offset
            column = (1 + math.isqrt(1 + 8 * index)) // 2
            edges.append((index - column * (column - 1) // 2, column))
        if len(edges) > EDGES:
            break
    if edges and edges[-1][1] >= size:
        raise InputError("as graph6, its last character has edges past its last vertex")
    return edges


def _sparse_edges(size: int, body: str) -> list[Edge]:
    """Each item is a bit that steps the current vertex on, and a vertex to jump to or to join."""
    width = max(1, (size - 1).bit_length())
    limits.require(6 * len(body) // (width + 1) - size, EDGES, "edges")
    bits = body.translate(_BITS)
    edges, current = [], 0
    for start in range(0, len(bits) - width, width + 1):
        current += bits[start] == "1"
        other = int(bits[start + 1 : start + 1 + width], 2)
        if max(current, other) >= size:
            break
        if other > current:
            current = other
        else:
            edges.append((other, current))
    return edges
