"""Tables and formulas, written as LaTeX for a paper, HTML for a notebook, or plain text."""

import math
import re
import textwrap
from collections.abc import Sequence
from typing import NamedTuple

from slidegroup.formats.words import name_of
from slidegroup.groups.permutation import Permutation, cycles_of
from slidegroup.pictures.svg import element, text
from slidegroup.pictures.tex import escaped
from slidegroup.runtime.text import aligned, printable

# What fits a page. A longer table is cut into parts, which stand side by side if they can.
_MOST_ROWS = 40
_BESIDE_OR_BELOW = "\n\\hfil\\penalty0\\hfilneg\\quad\n"
_SHORT_FORMULA = 50
_COLUMNS = {"l": "l", "r": "r", "p": r"p{0.62\linewidth}"}
# Our own notation for numbers and groups: a pattern, its TeX and its HTML.
_NOTATION = [
    (r"\^(\d+)", r"^{\1}", r"<sup>\1</sup>"),
    (r"about ", r" \\approx ", " &asymp; "),
    (r"e\+(\d+) \(.*\)", r" \\times 10^{\1}", r" &times; 10<sup>\1</sup>"),
    (r"O\+", r"\\mathrm{O}^+", "O<sup>+</sup>"),
    (r"O-", r"\\mathrm{O}^-", "O<sup>&minus;</sup>"),
    (r"([AP])GammaL", r"\\mathrm{\1\\Gamma L}", r"\1&Gamma;L"),
    (r" wr ", r" \\wr ", " &#8768; "),
    (r"([A-Z])(\d+)", r"\1_{\2}", r"<i>\1</i><sub>\2</sub>"),
    (r"[A-Za-z]{2,}", r"\\mathrm{\g<0>}", r"\g<0>"),
    (r",(\d{3})", r"{,}\1", r",\1"),
    (r" x ", r" \\times ", " &times; "),
    (r" \* ", r" \\cdot ", " &middot; "),
    (r"\.\.\.", r"\\cdots ", "&hellip;"),
    (r"=", " = ", " = "),
    (r" ", r"\\;", " "),
]


class Markup(NamedTuple):
    tex: str
    html: str
    plain: str


Cell = str | int | Markup


class Table(NamedTuple):
    """`sides` has a letter for each column: l or r, or p for prose. The rest go to the right."""

    title: str
    rows: Sequence[Sequence[Cell]]
    sides: str = ""
    header: Sequence[Cell] = ()
    footer: Sequence[Cell] = ()

    @property
    def columns(self) -> str:
        return self.sides.ljust(len(self.header or self.rows[0]), "r")


def formula(written: str) -> Markup:
    r"""A number or a group's name, from the way that a terminal shows it.

    >>> print(*formula("2.M12 x (C2)^5")[:2], sep="\n")
    $2.M_{12} \times (C_{2})^{5}$
    2.<i>M</i><sub>12</sub> &times; (<i>C</i><sub>2</sub>)<sup>5</sup>
    """

    def rewritten(side: int) -> str:
        def part(token: re.Match[str]) -> str:
            rule = _NOTATION[int(str(token.lastgroup)[1:])]
            return re.sub(rule[0], rule[side], token[0])

        tokens = "|".join(f"(?P<n{number}>{rule[0]})" for number, rule in enumerate(_NOTATION))
        return re.sub(tokens, part, written)

    return Markup(f"${rewritten(1)}$", rewritten(2), written)


def cycles(permutation: Permutation) -> Markup:
    """A long one may be broken across lines."""
    written, labels = str(permutation), permutation.labels
    pause = r"\allowbreak " * (len(written) > _SHORT_FORMULA)
    rings = ([_point(labels[point]) for point in ring] for ring in cycles_of(permutation.images))
    tex = pause.join("(" + rf"\;{pause}".join(ring) + ")" for ring in rings) or "()"
    lines = textwrap.wrap(f"${tex}$", 96, break_long_words=False, break_on_hyphens=False)
    return Markup("\n".join(lines), text(written), written)


def _point(label: str) -> str:
    written = label.rstrip("'")
    name, primes = name_of(written), label[len(written) :]
    is_symbol = re.fullmatch("[0-9]+|[A-Za-z]", name)
    return (name if is_symbol else rf"\mbox{{{escaped(name)}}}") + primes


def as_latex(table: Table) -> str:
    """A `tabular` that needs no package, with its title in a comment."""

    def line(row: Sequence[Cell]) -> str:
        cells = [_marked(cell).tex for cell in row]
        prose = (rf"\raggedright {c}" if s == "p" else c for c, s in zip(cells, sides, strict=True))
        # After \raggedright, \\ would end a line of the cell and not the row.
        return "  " + " & ".join(prose) + (r" \tabularnewline" if "p" in sides else r" \\")

    sides, rule = table.columns, r"  \hline"
    # A row of prose may take several lines.
    most = _MOST_ROWS // (3 if "p" in sides else 1)
    each = math.ceil(len(table.rows) / math.ceil(len(table.rows) / most))
    parts = []
    for first in range(0, len(table.rows), each):
        lines = [rf"\begin{{tabular}}[t]{{{''.join(map(_COLUMNS.__getitem__, sides))}}}", rule]
        lines += [line(table.header), rule] if table.header else []
        lines += [*map(line, table.rows[first : first + each]), rule]
        if table.footer and first + each >= len(table.rows):
            lines += [line(table.footer), rule]
        parts.append("\n".join([*lines, r"\end{tabular}"]))
    title = printable(table.title).replace("\n", " ").encode("ascii", "backslashreplace").decode()
    return f"% {title}\n" + _BESIDE_OR_BELOW.join(parts)


def as_html(table: Table) -> str:
    def line(tag: str, row: Sequence[Cell]) -> str:
        cells = (
            element(tag, _marked(cell).html, style=f"text-align:{'left' if s != 'r' else 'right'}")
            for cell, s in zip(row, table.columns, strict=True)
        )
        return element("tr", *cells)

    return element(
        "table",
        element("caption", text(table.title), style="caption-side:top;text-align:left"),
        element("thead", line("th", table.header)) if table.header else "",
        element("tbody", *(line("td", row) for row in table.rows)),
        element("tfoot", line("th", table.footer)) if table.footer else "",
    )


def as_plain(table: Table) -> list[str]:
    """The lines of a table for a terminal, without its title."""
    rows = filter(None, [table.header, *table.rows, table.footer])
    sides = "".join(">" if side == "r" else "<" for side in table.columns)
    return aligned([[_marked(cell).plain or "." for cell in row] for row in rows], sides, indent=2)


def _marked(cell: Cell) -> Markup:
    if isinstance(cell, Markup):
        return cell
    written = cell if isinstance(cell, str) else f"{cell:,}"
    return Markup(escaped(written), text(written), written)
