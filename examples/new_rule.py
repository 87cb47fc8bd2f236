"""Study a rule of your own, written as TOML: its group, its depths, and a file for GAP.

python examples/new_rule.py examples/trapdoor.toml trapdoor.g
"""

import sys
from pathlib import Path

import slidegroup as sg

puzzle = sg.read_puzzle(sys.argv[1])
group = sg.loop_group(puzzle)
print(f"The loop group is {group.name}, of order {group.order}.")

depths = sg.depths(puzzle)
print(f"Positions by depth: {depths.counts}")
hardest = sg.solve(depths.antipodes[0])
print(f"{hardest.start} needs {hardest.length} moves: {hardest.path}")

Path(sys.argv[2]).write_text(group.to_gap(), encoding="utf-8")
