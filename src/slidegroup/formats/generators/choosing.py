"""Changing which moves are in play: keeping only some, or adding their inverses."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from slidegroup.formats.generators.notation import Alphabet, names_of, product
from slidegroup.formats.hints import located, shown
from slidegroup.formats.skipped import note
from slidegroup.groups.permutation import Images, identity, inverse
from slidegroup.model.generators import Generators
from slidegroup.model.holding import Holding
from slidegroup.model.moves import Move
from slidegroup.model.puzzle import Puzzle
from slidegroup.runtime.errors import InputError, argument
from slidegroup.runtime.regex import regex
from slidegroup.runtime.text import listed, quote_move

_ENTRY = regex(r'(?:"(?:[^"\\]|\\.)*+"|\[[^][]*+\]|\([^()]*+\)|[^\s,])++')


def with_generators(puzzle: Puzzle, given: str | Sequence[str]) -> Puzzle:
    """The names are a list, or a text: `U,F,R`, `U F R`, or as cubers write a group, `<U, F, R>`.

    >>> import slidegroup as sg
    >>> [move.name for move in with_generators(sg.read_puzzle("2x2x2"), "U, R2").moves()]
    ['U', 'U2', "U'", 'R2']
    """
    if isinstance(given, str):
        given = _ENTRY.findall(given.strip().removeprefix("<").removesuffix(">"))
    if not (entries := list(map(str, given))):
        raise InputError("name one generator or more, as in U,F,R")
    if not puzzle.generators and not any(move.name for move in puzzle.moves_from(puzzle.home)):
        raise InputError(f"the moves of {shown(puzzle.name)} have no names to choose them by")
    with located("among the generators"):
        if puzzle.generators:
            rule = _chosen(puzzle.generators, entries, puzzle.degree)
            return replace(puzzle, rule=rule, _trusted=True)
        names = list(dict.fromkeys(move.name for move in puzzle.moves() if move.name))
        if unknown := [entry for entry in entries if entry not in names]:
            raise InputError(
                f"there is no move {shown(unknown[0])}; the moves are {listed(names, 12)}"
            )
        return replace(puzzle, rule=partial(_named_moves, puzzle, frozenset(entries)))


def note_moves(rule: Generators, is_chosen: bool) -> None:
    """Say which moves of a file are out of play, unless by the user's choice, or are one-way."""
    moving = (name for name, images in rule.defined.items() if images != identity(len(images)))
    if not is_chosen and (left := [n for n in moving if rule.defined[n] not in rule.moves]):
        names = shown(listed(left, 12), 200)
        note(f"Not in play: {names}. To play them, name all the moves in {argument('generators')}.")
    moves = () if rule.inverses else rule.moves.items()
    if one_way := [move.name for images, move in moves if inverse(images) not in rule.moves]:
        names = shown(listed(one_way), 200)
        note(f"The file has no inverse of {names}. To add inverses, use {argument('inverses')}.")


def with_inverses(puzzle: Puzzle) -> Puzzle:
    """The puzzle in which each move can also be played backwards."""
    if puzzle.hole.exists:
        raise InputError(
            f"inverses can be added only to a puzzle with no hole, and {shown(puzzle.name)} has one"
        )
    if puzzle.generators:
        return replace(puzzle, rule=replace(puzzle.generators, inverses=True), _trusted=True)
    return replace(puzzle, rule=partial(_both_ways, puzzle))


def _both_ways(puzzle: Puzzle, place: int) -> list[Move]:
    """A rule file's own moves, and then each inverse that it lacks, named with a prime."""
    moves = {move.effect: move for move in puzzle.moves_from(place)}
    for move in puzzle.moves_from(place):
        name = move.name + "'"
        while any(other.name == name for other in moves.values()):
            name += "'"
        moves.setdefault(move.inverse().effect, move.inverse()._replace(name=name))
    return list(moves.values())


def _chosen(rule: Generators, entries: Sequence[str], degree: int) -> Generators:
    """Each is a name, or a word such as `R2`, which then becomes one."""
    words = [Alphabet(names_of(rule)).word(e) for e in entries if quote_move(e) not in rule.defined]
    if rule.holding and any(name not in rule.defined for word in words for name, _ in word):
        # A turn such as M carries a held piece along, so the puzzle is now held by nothing.
        rule = replace(rule, defined=_all_turns(rule.holding, degree), holding=None)
    alphabet, defined, chosen = Alphabet(rule.defined), dict(rule.defined), []
    for entry in entries:
        word = alphabet.word(name if (name := quote_move(entry)) in rule.defined else entry)
        name = word[0][0] if [exponent for _, exponent in word] == [1] else name
        defined[name] = product(word, rule.defined, degree)
        chosen.append(name)
    rule = replace(rule, defined=defined, chosen=tuple(dict.fromkeys(chosen)))
    if not rule.moves:
        raise InputError("none of them moves anything")
    return rule


def _all_turns(holding: Holding, degree: int) -> dict[str, Images]:
    """Where each of a player's turns takes the stickers."""
    turns = {name: holding.rotations[index] for name, index in holding.named_rotations.items()}
    turns = {**holding.generators, **turns}
    return turns | {name: product(word, turns, degree) for name, word in holding.aliases.items()}


def _named_moves(puzzle: Puzzle, names: frozenset[str], place: int) -> list[Move]:
    """In a rule file `R` keeps `R'` as well, if there is one."""
    return [m for m in puzzle.moves_from(place) if {m.name, m.name.removesuffix("'")} & names]
