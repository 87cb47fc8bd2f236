"""Why closed paths can do what they can: the theory that goes round a certificate's findings."""

from itertools import takewhile

from slidegroup.analysis.group_proofs import zones_in_words
from slidegroup.analysis.group_report import short_name
from slidegroup.groups.factor import Factor
from slidegroup.groups.orders import abridged
from slidegroup.model.setting import Setting, Steps, sentence
from slidegroup.model.wilson import CASES, Component, components_of
from slidegroup.model.zones import zones_of
from slidegroup.runtime.text import counted
from slidegroup.runtime.traversal import levels_of, search_tree, way_up


class Background:
    """For any rule. It only names the loop group, which was computed."""

    def __init__(self, setting: Setting):
        self.setting, self.board = setting, setting.puzzle.graph or setting.puzzle

    def introduction(self) -> Steps:
        group = self.setting.group
        name = f"the group {short_name(group)}," if group.name else "a group"
        made = f"make {name} of order {abridged(group.order_powers)}"
        yield sentence(f"{self.setting.paths} {made if group.factors else 'change nothing'}")

    def confinement(self, cell: int) -> Steps:
        """Why the tile on a cell cannot leave its orbit."""
        yield from ()

    def about(self, factor: Factor) -> Steps:
        """Why a factor of the group is what it is."""
        yield from ()


def background_of(setting: Setting) -> Background:
    """The theory is chosen by what the rule is, whatever the puzzle is called."""
    board = setting.puzzle.graph
    if board and setting.puzzle.hole.is_several:
        return _Zones(setting)
    # A rectangle is one block, and may be too large to look for others.
    return _Blocks(setting) if board and not board.rule.rectangle else Background(setting)


class _Blocks(Background):
    """One hole on a graph: each tile keeps to its block, where Wilson's theorem applies."""

    @property
    def _blocks(self) -> list[Component]:
        return components_of(self.board)

    def introduction(self) -> Steps:
        if len(self._blocks) == 1:
            yield self._case(self._blocks[0], "The graph")
        elif self._blocks:
            yield (
                f"Cut vertices divide the graph into {len(self._blocks):,} blocks. The hole enters "
                "each by one vertex and must leave by the same, so a closed path keeps the tiles "
                "on the block's other vertices among themselves."
            )

    def confinement(self, cell: int) -> Steps:
        block, cells = self._block_of(cell), self.setting.cells
        yield (
            f"The tile on {cells([cell])} cannot leave the block {self._braced(block)}, which the "
            f"hole enters by {cells([block.entry])}."
        )

    def about(self, factor: Factor) -> Steps:
        if len(self._blocks) > 1:
            block = self._block_of(factor.support[0])
            yield self._case(block, f"The block {self._braced(block)}")

    def _block_of(self, cell: int) -> Component:
        return next(block for block in self._blocks if cell in block.cells)

    def _braced(self, block: Component) -> str:
        labels = [self.setting.puzzle.labels[cell] for cell in sorted(block.neighbours)]
        return f"{{{' '.join(labels[:12])}{' ...' * (len(labels) > 12)}}}"

    def _case(self, block: Component, subject: str) -> str:
        """The theorem's case, with the two sides of a bipartite block or else an odd cycle."""
        theorem = f"{subject} is {CASES[block.case]} (Wilson's theorem)."
        if block.case not in ("bipartite", "not bipartite"):
            return theorem
        tree = search_tree(block.entry, block.neighbours.__getitem__)
        level = levels_of(tree)
        edges = ((a, b) for a in tree for b in block.neighbours[a])
        if odd := next(((a, b) for a, b in edges if level[a] == level[b]), None):
            climbs = zip(*(way_up(tree, end) for end in odd), strict=True)
            pairs = list(takewhile(lambda pair: pair[0] != pair[1], climbs))
            cycle = [tree[pairs[-1][0]], *(a for a, _ in pairs[::-1]), *(b for _, b in pairs)]
            return f"{theorem} An odd cycle passes through {self.setting.cells(cycle)}."
        ours = sorted(cell for cell in tree if level[cell] % 2 == 0)
        return (
            f"{theorem} Every edge has just one end among {self.setting.cells(ours)}, so a closed "
            "path has an even number of moves, each one swap."
        )


class _Zones(Background):
    """Several holes: a tile keeps to its zone or, if it has none, to its turn in a corridor."""

    def introduction(self) -> Steps:
        return zones_in_words(self.setting.puzzle)

    def confinement(self, cell: int) -> Steps:
        zones, cells = zones_of(self.setting.puzzle), self.setting.cells
        if zone := next((zone for zone in zones if cell in zone.tiles), None):
            yield f"The tile on {cells([cell])} can use only the zone of {cells(zone.hubs)}."
            return
        hubs, ways = {hub for zone in zones for hub in zone.hubs}, []
        for first in sorted(set(self.board.neighbours(cell))):
            side = search_tree(first, lambda other: set(self.board.neighbours(other)) - {cell})
            if holes := len(side.keys() & self.setting.puzzle.goal.holes):
                # Up to its first hub, a side is a corridor.
                nearest = (
                    f"the hub {cells([other])} is {counted(distance, 'edge')} away"
                    for distance, other in enumerate(side, 1)
                    if other in hubs
                )
                ways.append(
                    f"towards {cells([first])} {next(nearest, 'there is no hub')}, and that side "
                    f"has {counted(holes, 'hole')}"
                )
        yield f"The tile on {cells([cell])} can use no hub: {'; '.join(ways)}."
