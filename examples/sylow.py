"""The Sylow subgroups of Siehler's plane group: the symmetries of M13's plane that fix the hole.

python examples/sylow.py
"""

import slidegroup as sg

m12 = sg.loop_group("m13")
plane = m12.subgroup([path.permutation for path in sg.playable_symmetries("m13")])
elements = list(plane)
print(f"The plane group has order {plane.order}.")

depths = sg.depth_table("m13")
for prime in (2, 3):
    # SymPy finds one, and `subgroup` brings it back with the puzzle's own labels.
    sylow = plane.subgroup(plane.to_sympy().sylow_subgroup(prime))
    members = list(sylow)
    conjugates = {frozenset(g**-1 * each * g for each in members) for g in elements}
    print(f"It has {len(conjugates)} Sylow {prime}-subgroups, of order {sylow.order}. One has:")
    for generator in sylow.generators:
        print(f"  {generator}, at depth {depths.depth(generator)}")
