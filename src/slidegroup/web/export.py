"""The playable board as one HTML file that needs no server and no network; a site of them."""

import json
import os
import pathlib
import re
from string import Template

from slidegroup.api.reading import PositionLike
from slidegroup.model.path import Path
from slidegroup.pictures.subjects import Showable, Subject, read_subject
from slidegroup.pictures.svg import text
from slidegroup.runtime.budget import checked
from slidegroup.runtime.errors import InputError
from slidegroup.runtime.files import write_file
from slidegroup.runtime.text import printable
from slidegroup.web.assets import assets, bundle, window_style
from slidegroup.web.description import Json, describe_game
from slidegroup.web.gallery import gallery, goal_of
from slidegroup.web.photos import Picture, read_photo

VERSION = 1

_INDEX = "index.html"
_SIGNATURE = b'<meta name="generator" content="slidegroup, '


def playable_html(
    shown: Showable,
    position: PositionLike | None = None,
    *,
    moves: Path | str | None = None,
    goal: PositionLike | None = None,
    picture: Picture | None = None,
) -> str:
    """Return the text of an HTML page on which a puzzle can be played, with no server or network.

    `shown` is a puzzle, with or without a `position` of it; or a `Position`; or a `Solution`. The
    player aims for the `goal`, and can replay the solution or any `moves` that are given. With
    `picture`, the name of an image file, the tiles show pieces of that image.

    >>> playable_html("m13", moves="[1,2,4,13]").startswith("<!doctype html>")
    True
    """
    subject = read_subject(shown, position, moves, goal)
    return game_page(subject, picture=read_photo(picture, subject.goal))


def write_site(folder: str | os.PathLike[str]) -> pathlib.Path:
    """Write a static site of playable puzzles into a folder, and return the path of its index page.

    The index is the gallery, and each of its puzzles gets a page. Pages that slidegroup wrote
    earlier are replaced. If any other file is in the way, this raises `InputError`.

    >>> import tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     write_site(folder).with_name("m13.html").exists()
    True
    """
    root, listing = pathlib.Path(folder), gallery()
    subjects: dict[str, Subject] = {}
    for section in listing["sections"]:
        section["puzzles"] = [dict(card) for card in section["puzzles"]]
        for card in section["puzzles"]:
            words = re.findall(r"[a-z0-9]+", f"{card['puzzle']} {card.get('goal', '')}".lower())
            stem = "-".join(words)[:80]
            names = (f"{stem}{'-' * copy}.html" for copy in range(len(subjects) + 2))
            card["href"] = next(name for name in names if name not in (*subjects, _INDEX))
            goal = goal_of(card["puzzle"], card.get("goal", ""))
            subjects[card["href"]] = read_subject(goal.puzzle, card.get("position"), goal=goal)
    _make_room(root, [_INDEX, *subjects])
    for name, subject in checked(subjects.items(), 1):
        write_file(root / name, game_page(subject, gallery=_INDEX))
    write_file(root / _INDEX, _page("Puzzles", listing, "site.js"))
    return root / _INDEX


def _make_room(root: pathlib.Path, names: list[str]) -> None:
    try:
        root.mkdir(parents=True, exist_ok=True)
        for path in (root / name for name in names):
            if path.exists() and not (path.is_file() and _SIGNATURE in path.read_bytes()):
                raise InputError(
                    f"{printable(str(path))} is not a page that slidegroup wrote; "
                    "move it, or choose another folder"
                )
    except OSError as error:
        cause = "it is not a folder" if isinstance(error, FileExistsError) else error.strerror
        raise InputError(f"cannot write in {printable(str(root))}: {cause}") from None


def game_page(subject: Subject, **more: str | None) -> str:
    """The text of an exported page. `more` is added to its data."""
    game: Json = describe_game(subject) | more
    return _page(game["board"]["title"], game, "exported.js")


def _page(title: str, data: Json, script: str) -> str:
    # With no "<" in it, nothing in the data can end its element.
    game = json.dumps({"version": VERSION, **data}, separators=(",", ":")).replace("<", "\\u003c")
    return Template(assets()["exported.html"]).substitute(
        version=VERSION, title=text(title), style=window_style(), game=game, script=bundle(script)
    )
