"""Questions that mark themselves, and the practice problems."""
