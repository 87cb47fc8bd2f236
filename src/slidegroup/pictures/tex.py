"""Text for LaTeX. Any name stays text, and compiles with no package and the default fonts.

pylatexenc does not promise that: it writes commands, such as `\\DH`, that need another encoding.
"""

import re
import unicodedata

from slidegroup.runtime.text import printable

_SPECIAL = {
    **{character: f"\\{character}" for character in "#%&_{}"},
    # Braces keep these from ligatures, from being taken for options, and from babel's shorthands.
    **{character: f"{{{character}}}" for character in "-[]*!?`'"},
    "$": r"\ensuremath{\mathdollar}",
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    '"': r"\texttt{\char34}",
    "\n": " ",
    "\N{PRIME}": r"\ensuremath{{}'}",
    "\N{MULTIPLICATION SIGN}": r"\ensuremath{\times}",
    "\N{INFINITY}": r"\ensuremath{\infty}",
    **{
        letter: f"\\{name}{{}}"
        for letter, name in zip("ßæÆøØłŁ", ("ss", "ae", "AE", "o", "O", "l", "L"), strict=True)
    },
}
_ACCENTS = dict(zip("\u0300\u0301\u0302\u0303\u0308\u030a\u030c\u0327", "`'^~\"rvc", strict=True))
# TeX has no command for a Greek letter that looks like a Latin one.
_GREEK = re.compile(
    r"GREEK (?:SMALL LETTER (?!OMICRON)(\w+)"
    r"|CAPITAL LETTER (GAMMA|DELTA|THETA|LAMDA|XI|PI|SIGMA|UPSILON|PHI|PSI|OMEGA))"
)


def escaped(text: str) -> str:
    r"""A character that TeX has no glyph for is given by its code point.

    >>> print(escaped("a_1 & \u03b1\u00e9\u4e2d"))
    a\_1 \& \ensuremath{\alpha}\'{e}{[U+4E2D]}
    """
    return "".join(map(_character, unicodedata.normalize("NFC", printable(text))))


def _character(character: str) -> str:
    if character.isascii() or character in _SPECIAL:
        return _SPECIAL.get(character, character)
    parts = unicodedata.normalize("NFD", character)
    if parts[0].isascii() and parts[0].isalpha() and parts[1:] in _ACCENTS:
        return f"\\{_ACCENTS[parts[1:]]}{{{parts[0]}}}"
    if "\u0391" <= character <= "\u03c9" and (
        greek := _GREEK.fullmatch(unicodedata.name(character))
    ):
        name = greek[1].lower() if greek[1] else greek[2].title()
        return f"\\ensuremath{{\\{name.replace('amda', 'ambda')}}}"
    return f"{{[U+{ord(character):04X}]}}"
