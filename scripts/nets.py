"""Draws the manual's nets, with their names: python scripts/nets.py docs/images"""

import sys
from pathlib import Path

import slidegroup as sg

# Each puzzle's pixels to one unit of its net.
SCALES = {"2x2x2": 60, "3x3x3": 76, "skewb": 76, "pyraminx": 64, "megaminx": 100}


def net(puzzle, scale):
    """Each sticker bears its place among its face's, and its piece's name where that fits."""
    stickers, shapes, corners = puzzle.drawing.stickers, [], []
    for face, points in puzzle.holding.faces.items():
        for number, point in enumerate(points, 1):
            is_tip, point = divmod(point, puzzle.degree)
            outline = [scale * complex(*c) for c in stickers[point].facets[0 if is_tip else -1]]
            corners += outline
            middle = sum(outline) / len(outline)
            listing = " ".join(f"{z.real:.0f},{z.imag:.0f}" for z in outline)
            fill = stickers[point].colour
            shapes.append(
                f'<polygon points="{listing}" fill="{fill}" fill-opacity=".55" stroke="#333"/>'
            )
            name = puzzle.cells[puzzle.cell_of(point)]
            lines = [f"{face}{number}"] + [name] * (not is_tip and "_" not in name)
            for row, line in enumerate(lines):
                y = middle.imag + 13 * row + 10 - 6.5 * len(lines)
                weight = ' font-weight="bold"' * row
                shapes.append(f'<text x="{middle.real:.0f}" y="{y:.0f}"{weight}>{line}</text>')
    left, top = min(z.real for z in corners) - 4, min(z.imag for z in corners) - 4
    width, height = max(z.real for z in corners) + 4 - left, max(z.imag for z in corners) + 4 - top
    box = f'x="{left:.0f}" y="{top:.0f}" width="{width:.0f}" height="{height:.0f}"'
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:.0f}" height="{height:.0f}" '
        f'viewBox="{left:.0f} {top:.0f} {width:.0f} {height:.0f}" font-family="sans-serif" '
        f'font-size="11" text-anchor="middle"><rect {box} fill="#fff"/>{"".join(shapes)}</svg>\n'
    )


for name, scale in SCALES.items():
    (Path(sys.argv[1]) / f"net-{name}.svg").write_text(net(sg.read_puzzle(name), scale))
