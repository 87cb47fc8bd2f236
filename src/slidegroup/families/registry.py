"""Every family: those that the files of this folder declare, and those that a program adds."""

import re
from functools import cache
from importlib import import_module
from pathlib import Path

from slidegroup.families.family import Family
from slidegroup.runtime.errors import InputError

_registered: dict[str, Family] = {}


def families() -> tuple[Family, ...]:
    return (*_declared(), *_registered.values())


def register_family(family: Family) -> None:
    """Add a `Family`, so that every function in this process accepts its puzzles' names.

    It replaces any family that was registered under the same name. Raises `InputError` if
    slidegroup has a family of that name itself.

    >>> import slidegroup as sg
    >>> sg.register_family(sg.Family(name="swap", title="", rule="", reads="graph", build=repr))
    Traceback (most recent call last):
    slidegroup.runtime.errors.InputError: slidegroup has its own family named swap
    """
    name = family.name
    if not re.fullmatch(r"[a-z][a-z0-9-]*", name) or name == "local":
        raise InputError(
            f"a family's name must be a word in lower case other than local, not {name!r}"
        )
    if any(name == own.name for own in _declared()):
        raise InputError(f"slidegroup has its own family named {name}")
    if (family.pattern is None) == (family.reads is None):
        raise InputError(
            f"the family {name} needs either a pattern or a format that it reads, and not both"
        )
    for example in family.listing():
        if family.groups(example) is None and not (family.reads and example.startswith(f"{name}:")):
            raise InputError(f"the example {example!r} is not a name in the family {name}")
    _registered[name] = family


def forget_registered() -> None:
    """Take away the families that this process has registered."""
    _registered.clear()


def board_families(reads: str | None = None) -> dict[str, Family]:
    """The families written `name:BOARD`, or those of one format, with those on graphs first."""
    chosen = (f for f in families() if f.reads and f.prefixed and reads in (None, f.reads))
    return {f.name: f for f in sorted(chosen, key=lambda f: (f.reads != "graph", f.name))}


@cache
def _declared() -> tuple[Family, ...]:
    files = Path(__file__).parent.glob("[!_.]*.py")
    modules = [import_module(f"{__package__}.{file.stem}") for file in sorted(files)]
    found = (module.FAMILY for module in modules if hasattr(module, "FAMILY"))
    return tuple(sorted(found, key=lambda family: family.rank))
