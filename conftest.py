"""Tests and doctests share one table cache, apart from the user's own."""

import os
import tempfile

if "PYTEST_XDIST_WORKER" not in os.environ:
    _cache = tempfile.TemporaryDirectory(prefix="slidegroup-tests-")
    os.environ["SLIDEGROUP_CACHE"] = _cache.name
