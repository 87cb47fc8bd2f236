"""The blog post on the groupoid of Conway's M13 puzzle. It lists the counter on each point."""

from slidegroup.api.groups import loop_group
from slidegroup.api.positions import apply
from slidegroup.api.puzzle_reading import read_puzzle
from slidegroup.families.plane import lines_of, plane_labelling
from slidegroup.papers.claims import Checker

APPLET, CEM = "m13:applet", "m13:cem"


class Checks(Checker):
    def move_counts(self) -> list[int]:
        applet = read_puzzle(APPLET)
        return sorted({len(applet.moves_from(place)) for place in range(len(applet.places))})

    def line_through(self, a: int, b: int) -> list[int]:
        (line,) = (line for line in lines_of(read_puzzle(APPLET)) if {a, b} <= line)
        return sorted(line)

    def cem_is_plane(self) -> bool:
        cem = read_puzzle(CEM)
        printed = set(map(frozenset, self.given["cem_lines"]))
        return lines_of(cem) == printed and plane_labelling(cem) is not None

    def dictionary_keeps_lines(self) -> bool:
        carried = {frozenset(self.translated(list(line))) for line in lines_of(read_puzzle(CEM))}
        return carried == lines_of(read_puzzle(APPLET))

    def translated(self, points: list[int]) -> list[int]:
        return [self.given["dictionary"][point] for point in points]

    def counters(self, path: str) -> str:
        return str(apply(APPLET, path).permutation ** -1)

    def generated(self, paths: str) -> tuple[int, bool, str | None]:
        elements = (apply(APPLET, path).permutation for path in paths.split(", "))
        group = loop_group(APPLET).subgroup(*elements)
        return group.order, group.is_simple, group.name

    def whole_group(self) -> str | None:
        return loop_group(APPLET).name
