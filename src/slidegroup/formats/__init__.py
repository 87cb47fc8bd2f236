"""Readers of text: positions, moves, graphs, designs, rules and puzzle names."""
