"""One file a rule: each builds a puzzle and its drawing hints."""
