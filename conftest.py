"""Each process of tests and doctests has a table cache of its own, apart from the user's."""

import os
import tempfile

_cache = tempfile.TemporaryDirectory(prefix="slidegroup-tests-")
os.environ["SLIDEGROUP_CACHE"] = _cache.name
