"""The playable board in Jupyter, and wherever else anywidget runs."""

from functools import cache
from typing import Any

from slidegroup.api.reading import PositionLike
from slidegroup.model.moves import Move
from slidegroup.model.path import Path
from slidegroup.model.position import Position
from slidegroup.pictures.subjects import Showable, read_subject
from slidegroup.runtime.errors import import_extra
from slidegroup.web.assets import bundle, player_style
from slidegroup.web.description import describe_game
from slidegroup.web.photos import Picture, read_photo


def widget(
    shown: Showable,
    position: PositionLike | None = None,
    *,
    moves: Path | str | None = None,
    goal: PositionLike | None = None,
    picture: Picture | None = None,
) -> Any:
    """Return a widget on which a puzzle can be played in a notebook.

    The arguments are those of `playable_html`. As you play, the widget's `position` is what the
    board shows, and its `path` has the moves made since its `start`.

    This needs the `notebook` extra.

    >>> widget("m13", "(1 4 2)(5 11 9)(6 10 12)").position.permutation.order
    3
    """
    subject = read_subject(shown, position, moves, goal)
    game = describe_game(subject) | {"picture": read_photo(picture, subject.goal)}
    play = {"start": game["start"], "choices": game["choices"], "at": 0}
    widget_class = _widget_class(import_extra("anywidget", "notebook").AnyWidget)
    board = widget_class(board=game.pop("board"), given=game, play=play)
    board.puzzle = subject.start.puzzle
    return board


@cache
def _widget_class(base: type) -> Any:
    """The class is made on first use, as its base is in an optional dependency."""
    import traitlets

    class PuzzleWidget(base):  # type: ignore[misc]
        _esm = bundle("widget.js")
        _css = player_style()

        board = traitlets.Dict().tag(sync=True)
        # The rest of what an exported page is given.
        given = traitlets.Dict().tag(sync=True)
        # The start, the moves' numbers, and how many of them have been made.
        play = traitlets.Dict().tag(sync=True)

        @property
        def start(self) -> Position:
            """The position last scrambled to, or else the one given."""
            start = self.play["start"]
            place = start["place"]
            place = place if isinstance(place, int) else self.puzzle.hole.place_of(place)
            return Position(self.puzzle, tuple(start["tiles"]), place)

        @property
        def path(self) -> Path:
            """The moves made since the start."""
            moves: list[Move] = []
            place = self.start.place
            for choice in self.play["choices"][: self.play["at"]]:
                moves.append(self.puzzle.moves_from(place)[choice])
                place = moves[-1].target
            return Path(self.puzzle, self.start.place, tuple(moves))

        @property
        def position(self) -> Position:
            """What the board shows now."""
            return self.start.after(self.path.moves)

    return PuzzleWidget
