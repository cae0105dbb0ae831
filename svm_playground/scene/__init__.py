"""The one state object, what follows from it, and its stored forms."""
