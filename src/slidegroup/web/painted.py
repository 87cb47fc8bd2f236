"""A twisty puzzle whose net a player has painted. A colour is a number in the board's palette."""

from slidegroup.formats.generators.stickers import WrongStickers, from_colours
from slidegroup.model.position import Position
from slidegroup.pictures.colours import colour_name, palette_of
from slidegroup.runtime.errors import InputError
from slidegroup.runtime.text import counted
from slidegroup.web.description import Json, describe_position, describe_verdict


def describe_painted(goal: Position, colours: object) -> Json:
    """The position, and for each colour of the palette the player's colour for that side."""
    puzzle, fills = goal.puzzle, palette_of(goal.puzzle)
    if not puzzle.holding:
        raise InputError("only a named twisty puzzle can be painted")
    if not isinstance(colours, list) or len(colours) != puzzle.degree:
        raise InputError(f"colours must be a list of {puzzle.degree:,} entries")
    if not all(c is None or (type(c) is int and 0 <= c < len(fills)) for c in colours):
        raise InputError(f"a colour must be null, or a whole number below {len(fills)}")
    if bare := [point for point, colour in enumerate(colours) if colour is None]:
        return {"mistake": f"{counted(len(bare), 'sticker')} still to paint.", "faults": bare}
    names = [colour_name(fill) for fill in fills]
    try:
        position, scheme = from_colours(puzzle, [names[colour] for colour in colours])
    except WrongStickers as wrong:
        words = f"{str(wrong)[0].upper()}{str(wrong)[1:]}."
        # If a piece is there twice, either may be the slip.
        look = [colours[point] for point in wrong.points]
        looks = [look[turn:] + look[:turn] for turn in range(len(look))]
        cells = map(puzzle.points_of, range(len(puzzle.cells)))
        twins = [p for cell in cells if [colours[p] for p in cell] in looks for p in cell]
        return {"mistake": words, "faults": sorted({*wrong.points, *twins})}
    given = {side: names.index(str(name)) for name, side in scheme.items()}
    sides = zip(puzzle.drawing.stickers, puzzle.holding.sides, strict=True)
    side_of = {sticker.colour: side for sticker, side in sides}
    return {
        "start": describe_position(position),
        "colours": [given[side_of[fill]] for fill in fills],
        **describe_verdict(position, goal),
    }
