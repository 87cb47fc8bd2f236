"""Where text comes from: an argument itself, a file, or standard input."""

import os
import sys
from pathlib import Path


def text_of(argument: str | os.PathLike[str]) -> str:
    """The text of the file that an argument names, of standard input for `-`, or itself."""
    if argument == "-":
        return sys.stdin.read()
    if os.path.isfile(argument):
        return Path(argument).read_text()
    return os.fspath(argument)
