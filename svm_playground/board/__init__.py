"""The interactive plot: its Python side, its JavaScript and the live channel."""
