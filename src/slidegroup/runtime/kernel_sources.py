"""A digest of the source code that kernels are compiled from.

Numba drops a cached kernel only when that kernel's own file changes. But the compiled code also
holds the helpers, constants and tuples that it took from other files. After an upgrade, old and new
code would then be mixed, which gives wrong answers. So each kernel is cached under a name that ends
in this digest, and code from other sources is never found.
"""

import hashlib
import re
from functools import cache
from pathlib import Path

from slidegroup.runtime.files import remove_quietly
from slidegroup.runtime.traversal import search_tree

_PACKAGE = Path(__file__).parents[1]
_IMPORT = re.compile(rb"^from slidegroup\.([\w.]+) import", re.MULTILINE)


@cache
def sources_digest(folder: Path) -> str:
    """A digest of all the source that a folder's kernels may be compiled from.

    That is the folder's files of kernels, and those that define named tuples, since a kernel
    compiles in the fields and methods of a tuple that it is given. Then come the files that these
    import, and so on through any that have kernels themselves.
    """
    own = [
        path
        for path in sorted(folder.glob("*.py"))
        if _has_kernels(path) or b"(NamedTuple)" in path.read_bytes()
    ]

    def sources_of(path: Path) -> list[Path]:
        if path == folder:
            return own
        modules = _IMPORT.findall(path.read_bytes()) if path in own or _has_kernels(path) else []
        files = (_PACKAGE / f"{module.decode().replace('.', '/')}.py" for module in modules)
        return list(filter(Path.exists, files))

    _, *sources = search_tree(folder, sources_of)
    return hashlib.sha256(b"".join(map(Path.read_bytes, sources))).hexdigest()[:12]


@cache
def remove_other_versions(cached: Path, digest: str) -> None:
    """Remove the kernels with any other digest from Numba's cache of one folder of source."""
    for path in cached.glob("*.nb[ic]"):
        if digest not in path.name:
            remove_quietly(path)


def _has_kernels(path: Path) -> bool:
    return b"runtime.compiled import" in path.read_bytes()
