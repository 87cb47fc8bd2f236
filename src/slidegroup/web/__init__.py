"""The playable board: served as a page, exported as one file, or shown in a notebook."""
