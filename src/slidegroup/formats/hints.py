"""The parts of a message that say where a fault is, and what may have been meant."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from slidegroup.runtime.errors import InputError
from slidegroup.runtime.text import listed, printable, shorten

_ANY_LINE_OR_CASE = re.I | re.M


def shown(text: str, limit: int = 60) -> str:
    """Some of a user's text, short and on one line."""
    return printable(shorten(text.strip(), limit).replace("\n", " "))


def suggestion(word: str, choices: Iterable[str], otherwise: str = "") -> str:
    """The end of a message: `; did you mean petersen?`, if some choice is near the word."""
    from difflib import get_close_matches

    spellings = {choice.lower(): choice for choice in choices}
    near = get_close_matches(word[:100].lower(), spellings, n=2, cutoff=0.7)
    if near:
        return f"; did you mean {listed([shown(spellings[match]) for match in near], last='or')}?"
    return f"; {otherwise}" if otherwise else ""


def unknown_name(message: str, word: str, names: Iterable[str], advice: str) -> InputError:
    """The error for a name that is not built in. It has the advice only if no name is near."""
    hint = suggestion(word, names)
    return InputError(message + hint, advice="" if hint else advice)


def two_readings(what: str, first: str, second: str, remedy: str, advice: str = "") -> InputError:
    """The error for input that could mean two things. It names both, and says what to write."""
    return InputError(f"{what} could be {first}, or {second}; {remedy}", advice=advice)


def require_one(count: int, noun: str, evidence: str = "") -> None:
    """Refuse a text that holds several graphs or designs. `evidence` says what shows that."""
    if count > 1:
        raise InputError(
            f"there are {count:,} {noun}s here{evidence and f' ({evidence})'}, and a puzzle has "
            "one; give just one",
            advice="or give them to `slidegroup census`, one on each line",
        )


def refuse_foreign(text: str, forms: Iterable[tuple[str, str]]) -> None:
    """Name a form that is not read. Each is a pattern, and advice with {} for its groups."""
    for pattern, advice in forms:
        if match := re.search(pattern, text[:5000], _ANY_LINE_OR_CASE):
            raise InputError(advice.format(*map(shown, match.groups())))


def locate(error: InputError, where: str) -> None:
    """Begin an error's message with a place, such as a file's name or `line 3`."""
    error.message = f"{where}: {error.message}"
    error.args = (error.message,)


@contextmanager
def located(where: str) -> Iterator[None]:
    """Begin the message of any InputError in this block with a place."""
    try:
        yield
    except InputError as error:
        # The error itself goes on, so that it keeps its type and its fields.
        if where:
            locate(error, where)
        raise
