"""What stands beside the board on the study pages: one module a view, from a Scene and its fit to blocks."""
