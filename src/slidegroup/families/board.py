"""The rectangle whose solved position is given, with its walls, holes and alike tiles."""

from slidegroup.families.family import Family, as_read
from slidegroup.model.position import solved
from slidegroup.model.puzzle import Puzzle
from slidegroup.runtime.text import HOLE, counted, listed, shorten

_RATE_YOUR_MIND = "board:R A T E/Y O U R/M I N D/P A L _"


def _caption(puzzle: Puzzle) -> str | None:
    """What a board of letters spells, or else how it differs from the usual rectangle."""
    if not (lattice := puzzle.lattice) or lattice.wraps or not puzzle.graph:
        return None
    features = {
        "alike tiles": len(set(puzzle.goal.colours)) <= puzzle.degree - puzzle.hole.count,
        counted(puzzle.hole.count, "hole"): puzzle.hole.is_several,
        counted(len(lattice.walls), "wall"): bool(lattice.walls),
    }
    title = listed([feature for feature, is_there in features.items() if is_there]).capitalize()
    if puzzle.marks and all(len(m) == 1 and (m.isupper() or m == HOLE) for m in puzzle.marks):
        title = shorten(" ".join("".join(row).replace(HOLE, "") for row in solved(puzzle).rows()))
    shape = f"{lattice.rows} \N{MULTIPLICATION SIGN} {lattice.columns}"
    return title and f"{title}: {shape}" + ", multi-tile moves" * (puzzle.metric == "multi")


FAMILY = Family(
    name="board",
    title="Boards of your own",
    rule="A tile beside a hole slides into it. Tiles that look alike may change places.",
    reads="board",
    build=as_read,
    examples={
        "board:r r r/g g g/b b _": "tiles that are alike",
        "board:1 2 3/4 5 6/7 _ _": "two holes",
        "board:1 2 3/4 @ 5/6 7 _": "a wall",
    },
    rank=1,
    gallery=(
        _RATE_YOUR_MIND,
        "board:r r g g/r r g g/b b y y/b b y _",
        "board:1 2 3/4 5 6/7 _ _",
        "board:1 2 3 4/5 @ 6 7/8 9 10 11/12 13 14 _",
    ),
    # It looks like Loyd's impossible exchange, and is solved by exchanging two alike tiles too.
    starts={_RATE_YOUR_MIND: "R A T E/Y O U R/M I N D/P L A _"},
    caption=_caption,
    forms={"board:FILE": "the solved board of a rectangle; ? is a tile that does not matter"},
)
