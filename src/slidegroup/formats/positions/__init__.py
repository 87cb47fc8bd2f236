"""Positions as text. docs/formats.md has an example of each form.

The text passes through these steps, and each word on the way is data, or is a fact that is
checked, or is reported as skipped, or is refused:

1. `markup` takes off LaTeX and Markdown, and names the forms that are not read.
2. `vocabulary` works out which words could be tiles, from the puzzle and the goal.
3. `entries` and `tables` make an `Entry` of each line: a heading, a row or a whole board.
4. `grouping` joins rows into boards, and gives each the goal and the facts that `labels` finds.
5. `fitting` finds a board's shape, `boards` its walls and holes, and `tiles` its position.
"""

from slidegroup.formats.positions.reader import parse_goal, parse_position, parse_problems

__all__ = ["parse_goal", "parse_position", "parse_problems"]
