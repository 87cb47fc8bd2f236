"""Where text comes from: an argument itself, a file, or standard input."""

import os
import re
import sys
from collections.abc import Callable
from contextlib import suppress
from itertools import islice
from typing import TypeVar

from slidegroup.formats.hints import locate, located, shown, suggestion, two_readings
from slidegroup.formats.skipped import listening, one_reading
from slidegroup.formats.words import LINK
from slidegroup.runtime import limits
from slidegroup.runtime.errors import InputError
from slidegroup.runtime.regex import regex
from slidegroup.runtime.text import printable

Argument = str | os.PathLike[str]
Value = TypeVar("Value")

_EXTENSION = regex(
    r"\.(txt|[ct]sv|jsonl?|toml|[gs]6|col|dimacs|graphml|gml|xml|edges|edgelist|dat|xlsx?"
    r"|gv|dot|net|gexf|tex|md)$",
    re.I,
)
_PATH_PREFIXES = ("./", "../", "/", "~/", ".\\", "..\\")
_LONGEST_PATH = 4096
# UTF-16 and UTF-32 are tried here only if the file has their byte-order mark.
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252", "cp1250"]


def read_argument(argument: Argument, parse: Callable[[str], Value]) -> Value:
    """Parse the text behind an argument. One that is a file, and also good as text, is refused."""
    if argument == "-" or (isinstance(argument, str) and not is_file(argument)):
        with one_reading():
            return parse(_standard_input()) if argument == "-" else _parse_itself(argument, parse)
    if isinstance(argument, str) and _parses(argument, parse):
        name = shown(argument)
        raise InputError(
            f"{name} makes sense as it stands, and is also a file here; "
            f"write ./{name} for the file, or put a space before it for the text"
        )
    text, name = file_text(argument), printable(os.fspath(argument))
    with located(name), one_reading(name):
        return parse(text)


def is_file(argument: str) -> bool:
    """Whether there is something to read at a path; a pipe counts."""
    return (
        len(argument) <= _LONGEST_PATH and os.path.exists(argument) and not os.path.isdir(argument)
    )


def file_text(path: Argument) -> str:
    """The text of a file, in whichever usual encoding it was saved."""
    return read_file(path, decode, limits.FILE_BYTES)


def read_file(path: Argument, parse: Callable[[bytes], Value], most: int) -> Value:
    """Parse the bytes of a file. It is refused unread if it has more than `most` of them."""
    name = printable(os.fspath(path))
    try:
        with open(path, "rb") as file, located(name):
            limits.require(os.fstat(file.fileno()).st_size, most, "bytes")
            return parse(file.read(most + 1))
    except FileNotFoundError:
        raise _no_file(os.fspath(path)) from None
    except OSError as error:
        raise InputError(f"cannot read {name}: {error.strerror}") from None
    except InputError:
        raise
    except ValueError:
        raise InputError(f"{shown(name)} cannot be the name of a file") from None


def decode(data: bytes) -> str:
    """The text that some bytes hold. If two encodings give different texts, neither is chosen."""
    from charset_normalizer import from_bytes

    limits.require(len(data), limits.FILE_BYTES, "bytes")
    if data.startswith((b"PK\x03\x04", b"\x1f\x8b")):
        raise InputError("this is a workbook or an archive; unpack it, or save it as CSV or text")
    # Zero bytes mean wide characters, and in UTF-16 they show which byte of a pair comes first.
    order = "le" if data[1::2].count(0) > data[::2].count(0) else "be"
    allowed = ["utf_16", "utf_32", f"utf_16_{order}"] if 0 in data else _ENCODINGS
    # Boards and names are no language, so the library's guesses from the look of a text are often
    # wrong. It is given no sample to guess from, and so only says which encodings fit the whole.
    matches = from_bytes(
        data, steps=1, chunk_size=0, threshold=99, cp_isolation=allowed, preemptive_behaviour=False
    )
    texts = [str(match).removeprefix("\ufeff") for match in matches]
    if not texts or "\0" in texts[0]:
        raise InputError("this is not text; save it as UTF-8")
    if len(texts) > 1:
        words = next(
            pair for pair in zip(*map(str.split, texts), strict=False) if pair[0] != pair[1]
        )
        first, second = (
            f"{m.encoding} ({shown(w, 20)})" for m, w in zip(matches, words, strict=True)
        )
        raise two_readings("the encoding", first, second, "save the file as UTF-8")
    return texts[0]


def _standard_input() -> str:
    if sys.stdin is None:
        raise InputError("standard input is closed")
    data = getattr(sys.stdin, "buffer", sys.stdin).read(limits.FILE_BYTES + 1)
    with located("standard input"):
        return decode(data.encode(errors="replace") if isinstance(data, str) else data)


def _parses(argument: str, parse: Callable[[str], object]) -> bool:
    if not argument.startswith(_PATH_PREFIXES) and not _has_extension(argument):
        with suppress(InputError), listening(lambda skips: None):
            parse(argument)
            return True
    return False


def _parse_itself(argument: str, parse: Callable[[str], Value]) -> Value:
    limits.require(len(argument), limits.FILE_BYTES, "characters")
    if _has_extension(argument) and not re.search(r"[\s#]", argument):
        # It might be read as a board of letters, whose hole is the dot.
        raise _no_file(argument)
    try:
        return parse(argument)
    except InputError as error:
        if re.match(LINK, argument):
            raise
        if os.path.isdir(argument):
            raise InputError(f"{shown(argument)} is a folder; name a file in it") from None
        if _has_extension(argument):
            raise _no_file(argument) from None
        if len(argument) < 200 and re.fullmatch(r"(?=.*[./\\])(?=.*[a-zA-Z]{3})\S+", argument):
            locate(error, f"there is no file {printable(argument)}; as text")
        raise


def _has_extension(argument: str) -> bool:
    return (
        len(argument) <= _LONGEST_PATH
        and "\n" not in argument
        and _EXTENSION.search(argument) is not None
    )


def _no_file(path: str) -> InputError:
    folder, name = os.path.split(path)
    names = []
    with suppress(OSError, ValueError), os.scandir(folder or ".") as entries:
        names = [entry.name for entry in islice(entries, 1000)]
    return InputError(f"there is no file {printable(path)}{suggestion(name, names)}")
