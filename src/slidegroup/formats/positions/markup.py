"""Other programs' ways with a board: markup that is taken off, and forms that are only named.

What is taken off leaves spaces, so that every word keeps its line and column.
"""

import re

from slidegroup.formats.skipped import skip
from slidegroup.runtime.regex import regex

_ROWS = 'give the tile on each cell, row by row, as in "1 2 3/4 _ 5"'
FOREIGN = (
    (r"^\s*+\(\s*+define\s*+\(\s*+(?:problem|domain)\b", f"this is PDDL; {_ROWS}"),
    (
        r"^SAVEFILE *+:\d++:",
        "this is a saved game, with its history; give its game ID, which is the end of its "
        "PARAMS line, a colon, and the end of its DESC line",
    ),
    (
        r"\A\s*+(\d++x\d++#\d++)\s*+\Z",
        "{} is a random seed, from which only its own game can make the board; "
        "give the game ID, which has a colon and the tiles",
    ),
    (
        r"^\W*+((?:start\w*+ )?(?:position|location)s? (?:for|of) (?:each|every|the) tiles?)\b",
        f'"{{}}" heads a list of where each tile is; {_ROWS}',
    ),
    (
        r"\A([-.*_x0])\s*\n\s*+\S++[ ,]++\S",
        "line 1 ({}) seems to declare the hole's symbol; remove it, and write the hole as _ or 0",
    ),
)
_ARRAY = regex(
    r"\\begin\{(array|tabular|[pbBvV]?matrix|smallmatrix)\}"
    r"(?:(?<=array\}|bular\})\{(?:[^{}]|\{[^{}]*+\})*+\})?+"
    r"((?:[^\\]|\\(?!begin|end).)*+)\\end\{\1\}",
    re.S,
)
_TEX_MARKUP = regex(
    r"%.*|\\(?:begin|end|cline|cellcolor|[hv]?phantom|[hv]space)\{[^{}\n]*+\}|\\[\[\], ;]|[$~]"
    r"|\\(?:hline|(?:top|mid|bottom)rule|centering|q?quad|(?:text|math)[a-z]*+|bf)\b"
    r"|\\(?:left|right)\b[(\[|.\])]"
)
_TEX_ROW = regex(r"\\\\(?:\[[\w.-]*+\])?")
_TEX_HOLE = regex(r"\\(?:_|(?:(?:black)?square|Box|cdot|bullet|ast|times|emptyset)\b)")
_BLOCK_COMMENT = regex(r"(?<![^\s,;{])/\*(?![\s,]*+[\d/][\d\s,/]*+$)(?:[^*/]|/(?!\*)|\*(?!/))*+\*/")
_BLOCK_OF_CODE = regex(r"(?m)(?<=[\w)]) ?\{[ \t\r]*+$")
_BOLD = regex(r"(\*\*|`)(\w++)\1")
# `apply` prints a position in three ways: drawn in indented lines, listed, and as cycles. A
# twisty puzzle also has its stickers, which alone show any tips.
_APPLIED = regex(r"(?m)^(?: .*+\n)*+(?:(Position: .*+\n)Cycles: .*+(\nStickers: .*+)?)?")


def without_markup(text: str) -> str:
    """LaTeX's arrays as lists, and no Markdown emphasis, C comments or blocks of a program."""
    if "\nCycles: " in text:
        text = _APPLIED.sub(lambda match: match[2] or match[1] or match[0], text)
    if "\\begin{" in text:
        text = _TEX_MARKUP.sub(_spaces, _ARRAY.sub(_as_list, text))
    if "/*" in text:
        text = _BLOCK_COMMENT.sub(_comment, text)
    if "{" in text:
        text = _BLOCK_OF_CODE.sub(_spaces, text)
    if "**" in text or "`" in text:
        text = _BOLD.sub(lambda match: match[2].center(len(match[0])), text)
    return text


def _as_list(array: re.Match[str]) -> str:
    body = _TEX_MARKUP.sub(_spaces, _TEX_ROW.sub(lambda end: "/".ljust(len(end[0])), array[2]))
    body = _TEX_HOLE.sub(lambda hole: "_".ljust(len(hole[0])), body)
    body = body.translate(str.maketrans("&{}\t", ",   "))
    return "[".ljust(array.start(2) - array.start()) + body + "]"


def _comment(match: re.Match[str]) -> str:
    skip("a comment", 0, match[0])
    return _spaces(match)


def _spaces(match: re.Match[str]) -> str:
    return re.sub(r"[^\r\n]", " ", match[0])
