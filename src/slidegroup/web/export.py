"""The playable board as one HTML file that needs no server and no network."""

import json
from string import Template

from slidegroup.api.reading import PositionLike
from slidegroup.model.path import Path
from slidegroup.pictures.markup import text
from slidegroup.pictures.subjects import Showable, read_subject
from slidegroup.web.assets import assets, bundle
from slidegroup.web.description import describe_game

VERSION = 1


def playable_html(
    shown: Showable,
    position: PositionLike | None = None,
    *,
    moves: Path | str | None = None,
    goal: PositionLike | None = None,
) -> str:
    """A whole page that plays a puzzle or a position, and replays a solution or `moves`.

    >>> playable_html("m13", moves="[1,2,4,13]").startswith("<!doctype html>")
    True
    """
    game = {"version": VERSION, **describe_game(read_subject(shown, position, moves, goal))}
    return Template(assets()["exported.html"]).substitute(
        version=VERSION,
        title=text(game["board"]["title"]),
        style="".join(assets()[name] for name in ("player.css", "picture.css", "window.css")),
        # With no "<" in it, nothing in the data can end its element.
        game=json.dumps(game, separators=(",", ":")).replace("<", "\\u003c"),
        script=bundle("exported.js"),
    )
