"""`slidegroup review`."""

from collections.abc import Iterator
from typing import Any, Unpack

import click

import slidegroup as sg
from slidegroup.analysis.review import Review, marked_distances
from slidegroup.api.reading import read_problems
from slidegroup.cli import options, terminal
from slidegroup.cli.limits import for_searching, limited
from slidegroup.cli.parsing import command
from slidegroup.formats.options import PuzzleOptions
from slidegroup.formats.positions.reader import only
from slidegroup.model.path import Letters
from slidegroup.runtime.budget import checked
from slidegroup.runtime.text import aligned, counted, shorten

_IN_A_ROW = 20


def _two_or_three(context: click.Context, _: object, given: tuple[str, ...]) -> tuple[str, ...]:
    if len(given) not in (2, 3):
        context.fail('Give a position and then the moves, each in quotes: "1 2 3/4 0 5" "RL2".')
    if given.count("-") > 1:
        context.fail("Only one argument can come from standard input.")
    return given


@command
@click.argument(
    "given", metavar="[PUZZLE] POSITION MOVES", nargs=-1, required=True, callback=_two_or_three
)
@options.goal
@options.letters
@options.variant
@limited("Spend up to this long. More time may prove more distances exact.")
@options.as_json
def review(
    given: tuple[str, ...],
    goal: str | None,
    letters: Letters,
    budget: sg.Budget,
    as_json: bool,
    **variant: Unpack[PuzzleOptions],
) -> None:
    """Review a game: the moves left after each move, and where ground was lost.

    PUZZLE may be left out for a rectangle. POSITION is where the game began, and MOVES is what
    was played. Each is text, a file, or - for standard input.

    Examples:
      slidegroup review "1 2 3/4 0 6/7 5 8" LURDLU
      slidegroup review 15 start.txt moves.txt --metric multi --json
    """
    start, target = only(read_problems(*given[:-1], goal=goal, **variant))
    game = sg.review(start, given[-1], goal=target, letters=letters, budget=for_searching(budget))
    # A review that has been finished is not given up at the next check; only the watchdog ends it.
    with budget.afresh(None).in_force():
        answer = _described(game, letters)
    if as_json:
        terminal.say_json(answer)
    else:
        terminal.say(*terminal.heading(game.start, game.goal), *_lines(game, answer, letters))


def _described(game: Review, letters: Letters) -> dict[str, Any]:
    def played(number: int) -> str:
        move = game.path.moves[number - 1]
        return sg.Path(game.start.puzzle, move.source, (move,)).text(letters)

    mistakes = [
        {"move": n, "played": played(n), "lost": lost, "line": game.line(n - 1).text(letters)}
        for n, lost in checked(game.mistakes, 1)
    ]
    keys = ("length", "solved", "shortest", "optimal", "distances", "proved")
    facts = {key: getattr(game, key) for key in keys}
    return facts | {"line": game.line().text(letters), "mistakes": mistakes}


def _lines(game: Review, answer: dict[str, Any], letters: Letters) -> Iterator[str]:
    left = marked_distances(game)
    ending = "solved" if game.solved else f"not solved: {left[-1]} more needed"
    best = "The shortest solution" if game.proved[0] else "The shortest solution that was found"
    yield f"{counted(game.length, 'move')} played, {ending}. {best} has {game.shortest:,}."
    if game.shortest:
        yield f"  {answer['line']}"
    yield "Moves left, at the start and after each move:"
    rows = [[f"{n}:", *left[n : n + _IN_A_ROW]] for n in range(0, len(left), _IN_A_ROW)]
    padded = (row + [""] * (len(rows[0]) - len(row)) for row in rows)
    yield from aligned(padded, indent=2)
    if mistakes := answer["mistakes"]:
        lost = sum(mistake["lost"] for mistake in mistakes)
        yield f"{counted(len(mistakes), 'mistake')} cost {counted(lost, 'move')}:"
        table = [(m["move"], m["played"], m["lost"], shorten(m["line"], 64)) for m in mistakes]
        heading = ("move", "played", "lost", "the shorter line from there")
        yield from aligned([heading, *table], "><><", indent=2)
    elif game.length:
        yield "No move lost ground." if game.optimal else "No move is known to have lost ground."
    if game.start.puzzle.path_notation == "letters":
        yield f"Each letter is the way that the {letters} moves."
    if not game.optimal:
        yield "A distance with ? is not proved: it is the shortest line that was found."
        yield "A longer --time-limit may prove more."
