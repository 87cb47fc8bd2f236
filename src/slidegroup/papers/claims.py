"""Claims, and how they are judged.

In a paper's data file, each table is named after the method that checks it. It has a sentence,
`says`, and a line `"where" = [arguments..., printed value]` for each claim. A known misprint is
an entry of `errata`, which also has the right value. `given` holds what several checks share.
A table whose check assumes what it would show has `circular`, a sentence that says how.
"""

import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from importlib.resources import files
from typing import Any, Literal, NamedTuple

from slidegroup.runtime.budget import Budget
from slidegroup.runtime.errors import Unsolvable

Status = Literal["confirmed", "misprint", "restated", "failed"]

_CYCLES = re.compile(r"(\([\w, ]*\))+")


class Claim(NamedTuple):
    paper: str
    where: str
    says: str
    check: str
    arguments: tuple[Any, ...]
    printed: Any
    # Only for a known misprint.
    right: Any = None
    note: str = ""
    # Whether the check restates a definition, or tests what was chosen to pass it.
    circular: bool = False

    def tested_by(self, checks: "Checker") -> "Finding":
        method = getattr(checks, self.check)
        try:
            return Finding(self, method(*self.arguments))
        except (Unsolvable, ValueError, LookupError, AssertionError) as error:
            # A claim that does not even make sense under the rule has failed like any other.
            return Finding(self, f"no value: {error}")


class Finding(NamedTuple):
    """One `claim` of a paper, with the value that slidegroup has `computed` for it.

    The claim has what it `says`, `where` the paper says it, and the value that is `printed` there.

    >>> from slidegroup.papers import reproduce
    >>> finding = next(f for f in reproduce("blog") if f.claim.where == "gamma")
    >>> finding.claim.printed, finding.computed, finding.status
    ('(2,6)(3,11)(5,8)(10,12)', '(2 6)(3 11)(5 8)(10 12)', 'confirmed')
    """

    claim: Claim
    computed: Any

    @property
    def status(self) -> Status:
        """`confirmed`, `misprint`, `restated` or `failed`.

        It is `misprint` if the printed value is known to be wrong and the right value was computed.
        It is `restated` if the value agrees, but the check assumes what it would show.
        """
        as_printed = _meaning(self.computed) == _meaning(self.claim.printed)
        if self.claim.right is None:
            as_expected = as_printed
        else:
            as_expected = _meaning(self.computed) == _meaning(self.claim.right) and not as_printed
        if not as_expected:
            return "failed"
        if self.claim.circular:
            return "restated"
        return "confirmed" if as_printed else "misprint"


class Paper(NamedTuple):
    title: str
    given: Mapping[str, Any]
    claims: list[Claim]


@dataclass
class Checker:
    """The base of each paper's checks. They never see the printed value that they are to match."""

    given: Mapping[str, Any]
    budget: Budget


def load_paper(name: str) -> Paper:
    tables = tomllib.loads((files(__package__) / "data" / f"{name}.toml").read_text("utf-8"))
    title, given, errata = tables.pop("title"), tables.pop("given", {}), tables.pop("errata", [])
    claims = []
    for check, rows in tables.items():
        says, how = rows.pop("says"), rows.pop("circular", "")
        entries = [
            {"check": check, "where": where, "arguments": arguments, "printed": printed}
            for where, (*arguments, printed) in rows.items()
        ]
        for entry in entries + [erratum for erratum in errata if erratum["check"] == check]:
            arguments = tuple(entry["arguments"])
            note = f"{entry.get('note', '')} {how}".strip()
            fields = entry | {"arguments": arguments, "note": note, "circular": bool(how)}
            claims.append(Claim(name, says=says.format(*arguments), **fields))
    return Paper(title, given, claims)


def _meaning(value: Any) -> Any:
    """A value apart from its spelling: disjoint cycles may be in any order, and start anywhere."""
    if isinstance(value, list | tuple):
        return [_meaning(item) for item in value]
    if not isinstance(value, str) or not _CYCLES.fullmatch(value):
        return value
    cycles = [re.findall(r"\w+", cycle) for cycle in re.findall(r"\((.+?)\)", value)]
    return "cycles", sorted(min(c[i:] + c[:i] for i in range(len(c))) for c in cycles)
