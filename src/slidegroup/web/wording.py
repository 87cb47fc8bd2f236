"""What a player is told about a board: its title, its rule, its aim, and how moves are written."""

from slidegroup.analysis.rule_report import rule_in_words
from slidegroup.families.registry import families
from slidegroup.formats.puzzles import family_of
from slidegroup.model.goals import named_goal
from slidegroup.model.position import Position, solved
from slidegroup.model.puzzle import Puzzle
from slidegroup.runtime.text import counted, printable, shorten

_GOAL_TITLES = {
    "row": "the first row",
    "fringe": "the first row and column",
    "spiral": "a spiral",
    "blank-first": "the hole first",
}
_OWN_RULE = "This puzzle has moves of its own. Point at a tile or a button to see what it does."
_MOST_SHIFTS_TOLD = 60


def title_of(goal: Position) -> str:
    """`15-puzzle`, `Cube: slide-and-swap`, or for want of better the puzzle's name."""
    puzzle = goal.puzzle
    captions = (family.title_of(puzzle) for family in families())
    title = next(filter(None, captions), None) or _plain_title(puzzle)
    if puzzle.rule.rectangle and not (goal.is_solved and not goal.free):
        for name, words in _GOAL_TITLES.items():
            if named_goal(puzzle, name) == goal:
                return f"{title}{',' if ':' in title else ':'} {words}"
    return title


def _plain_title(puzzle: Puzzle) -> str:
    """A name that holds the puzzle's whole text makes a poor title."""
    family, board = family_of(puzzle.name), puzzle.name.partition(":")[2]
    if family and puzzle.generators and "(" in board:
        moves, pieces = len(puzzle.generators.chosen), len(puzzle.cells)
        return f"{counted(moves, 'generator')} on {counted(pieces, 'piece')}"
    if family and (lattice := puzzle.lattice) and {" ", "/"} & {*board}:
        return f"Your own board: {lattice.rows} \N{MULTIPLICATION SIGN} {lattice.columns}"
    return printable(shorten(puzzle.name))


def rule_of(puzzle: Puzzle) -> str:
    dots = " Each small dot is a line, and is joined to its points." * bool(puzzle.drawing.lines)
    return (rule_in_words(puzzle) or _OWN_RULE) + dots


def how_to_paint(puzzle: Puzzle) -> str | None:
    """None if the stickers' colours would not be enough to tell the position."""
    if not puzzle.holding:
        return None
    has_tips = any(len(sticker.facets) > 1 for sticker in puzzle.drawing.stickers)
    return (
        "Hold it any way, and keep holding it so. The net is its outside, unfolded. "
        "Choose a colour, and tap the stickers that have it."
    ) + " First turn each tip to match its corner." * has_tips


def is_usual(goal: Position) -> bool:
    """Whether a player could tell the goal without being shown it."""
    puzzle = goal.puzzle
    empty = puzzle.holes(goal.place)
    has_holes_last = not empty or min(empty) == puzzle.degree - len(empty)
    is_plain = goal.is_solved and not goal.free and not puzzle.marks
    return is_plain and (has_holes_last or not puzzle.lattice)


def aim_of(goal: Position) -> str:
    puzzle, target, drawing = goal.puzzle, goal.target_puzzle, goal.puzzle.drawing
    if not is_usual(goal):
        anywhere = ", where ? stands for anything" * bool(target.goal.free)
        alike = " Tiles that look alike may change places." * has_alike_tiles(target)
        return f"Make the board match the goal{anywhere}.{alike}"
    if drawing.stickers:
        return "Make each side one colour."
    if drawing.stacked:
        return "Sort the stack, with the smallest on top."
    if drawing.turntable:
        return "Put the counters in order, clockwise, with the first four on the turntable."
    if puzzle.lattice:
        holes = {0: "", 1: ", with the hole last"}.get(
            len(puzzle.goal.holes) // puzzle.faces, ", with the holes last"
        )
        return f"Put the tiles in order, row by row{holes}."
    return f"Bring each tile to the cell with its name{', light side up' * (puzzle.faces > 1)}."


def has_alike_tiles(puzzle: Puzzle) -> bool:
    """Whether any two tiles are alike, not counting holes and those that may end anywhere."""
    unnamed = puzzle.goal.free.union(puzzle.goal.holes)
    colours = [colour for tile, colour in enumerate(puzzle.goal.colours) if tile not in unnamed]
    return len(set(colours)) < len(colours)


def letters_of(puzzle: Puzzle) -> str:
    """How to read a list of moves."""
    if puzzle.hole.is_several:
        numbering = " Cells count from 1, row by row." * bool(puzzle.rule.lattice)
        return f"A move is two cells: a-b takes the hole on a to b.{numbering}"
    if puzzle.notation == "letters":
        two = "pushes two tiles" if puzzle.metric == "multi" else "is two slides"
        return f"U, D, L and R slide a tile up, down, left and right. R2 {two} to the right."
    if puzzle.notation == "names":
        names = [move.name for move in puzzle.moves_from(puzzle.home)]
        forms = {"'": "backwards", "2": "twice, as one move"} if puzzle.generators else {}
        meanings = [
            f" {name}{ending} is {name} {meaning}."
            for ending, meaning in forms.items()
            for name in [name for name in names if name + ending in names][:1]
        ]
        return f"Moves are written by their names.{_cycles_of_moves(puzzle)}{''.join(meanings)}"
    first = "" if puzzle.notation == "visits" else ", from where it began"
    return f"Moves are written as the places that the hole visits{first}."


def _cycles_of_moves(puzzle: Puzzle) -> str:
    """What a few short moves do, where no rule in words tells it."""
    moves = puzzle.moves_from(puzzle.home)
    family = family_of(puzzle.name)
    is_told = family is not None and family.reads not in ("rule", "generators")
    if is_told or puzzle.place_count > 1 or sum(len(m.shifts) for m in moves) > _MOST_SHIFTS_TOLD:
        return ""
    own = [move for move in moves if not puzzle.generators or move.name in puzzle.generators.chosen]
    return "".join(f" {move.name} is {solved(puzzle).after([move]).permutation}." for move in own)
