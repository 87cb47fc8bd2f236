"""Rectangles: slide the hole down the snake, and take the parity of what is left."""

from slidegroup.analysis.snake import Snake
from slidegroup.model.lattice import Grid
from slidegroup.model.position import Position
from slidegroup.model.setting import MOST_SHOWN, Setting, Steps, parity_text
from slidegroup.runtime.text import counted


def by_snake(setting: Setting, grid: Grid) -> Steps:
    puzzle, (rows, columns, _) = setting.position.puzzle, grid
    snake, drawn = Snake(puzzle), max(rows, columns) <= MOST_SHOWN
    yield (
        "Number the cells along a snake that winds down the rows to the last cell. "
        "A slide along the snake keeps the tiles in the same order on it."
    )
    if drawn:
        yield snake.numbering
    for name, position in (("board", setting.position), ("goal", setting.goal)):
        yield _snaking_text(snake, name, position)
        if drawn:
            yield snake.standardised(position).rows()
    permutation = snake.permutation(setting.position, setting.goal)
    difference = parity_text(permutation.images, puzzle.labels)
    yield f"In snake numbers, the tiles have gone from the goal to the board by {difference}."
    if min(rows, columns) == 1:
        yield "On this board every slide is along the snake, so only the identity can be undone."
        return
    word = snake.three_cycle(1)
    yield (
        f"The snake leaves out {counted((rows - 1) * (columns - 1), 'pair')} of neighbouring "
        "cells. A slide across such a pair takes one tile past an even number of others, so no "
        "moves make an odd permutation."
    )
    if permutation.is_even:
        yield (
            "Write S(i,j) for the slide between the snake numbers i and j, with the hole snaked "
            "there and back. These make every cycle of three consecutive numbers, as (1 2 3) is "
            f"{word}, and those cycles make every even permutation."
        )


def _snaking_text(snake: Snake, name: str, position: Position) -> str:
    slides = len(snake.cells) - 1 - snake.cells.index(position.place)
    if not slides:
        return f"The {name} has its hole at the snake's end already."
    return f"Take the {name}'s hole along the snake to its end, in {counted(slides, 'slide')}."
