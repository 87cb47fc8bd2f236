"""Prepare a class on M13: a playable page, figures, and Siehler's two tables.

python examples/lecture.py FOLDER
"""

import csv
import sys
from pathlib import Path

import slidegroup as sg

folder = Path(sys.argv[1])
folder.mkdir(parents=True, exist_ok=True)

theta = sg.solve("m13", "(1 5 11)(6 9 8)(4 10 12)")
(folder / "m13.html").write_text(sg.playable_html(theta), encoding="utf-8")
(folder / "board.svg").write_text(sg.draw("m13"), encoding="utf-8")
(folder / "theta.svg").write_text(sg.draw(theta), encoding="utf-8")
sg.plot_depths(sg.depths("m13"), folder / "depths.pdf")

# His Table 1 is the first two columns, and his Table 2 is two of the rows.
report = sg.symmetry("m13")
depths = range(report.greatest_depth + 1)
with (folder / "classes.csv").open("w", newline="") as file:
    table = csv.writer(file)
    table.writerow(["cycle type", "size", *depths])
    for each in report.classes:
        cycle_type = " ".join(map(str, each.representative.cycle_type)) or "identity"
        table.writerow([cycle_type, each.size, *(each.depths.get(depth, 0) for depth in depths)])

print(f"{len(report.classes)} classes; {report.depth_preserving_inner} automorphisms keep depth")
