"""The library's functions: they take text wherever a person would type it."""
