"""The tokens of a format that has a grammar, such as DOT or GAP, for a recursive-descent parser."""

import re

from slidegroup.formats.hints import shown
from slidegroup.runtime.budget import checked
from slidegroup.runtime.errors import InputError


class Scanner:
    """Steps through the matches of a pattern, but for comments, which its first group matches.

    `token` is the one in hand, or empty at the end of the text. It is on `line`, at `offset`.
    """

    def __init__(self, text: str, pattern: re.Pattern[str]) -> None:
        self.text, self.token, self.line, self.offset = text, "", 1, 0
        self._matches = (match for match in checked(pattern.finditer(text)) if not match[1])
        self.take()

    def take(self, wanted: str | None = None) -> str:
        """Return the token in hand, which must be `wanted` if that is given, and go to the next."""
        if wanted is not None and self.token != wanted:
            raise self.expected(wanted or "the end")
        taken, before, match = self.token, self.offset, next(self._matches, None)
        self.token, self.offset = (match[0], match.start()) if match else ("", before + len(taken))
        self.line += self.text.count("\n", before, self.offset)
        return taken

    def accept(self, *words: str) -> str:
        """Take the token in hand if it is one of these, in any letter case; else return ""."""
        return self.take().lower() if self.token.lower() in words else ""

    def expected(self, what: str) -> InputError:
        return self.fault(f"expected {what}, and found {shown(self.token, 20) or 'the end'}")

    def fault(self, cause: str) -> InputError:
        column = self.offset - self.text.rfind("\n", 0, self.offset)
        return InputError(f"line {self.line}, column {column}: {cause}")
