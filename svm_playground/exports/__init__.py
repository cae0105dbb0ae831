"""Files to take away, each a pure function of a Scene and its fit. Nothing is imported until it is used."""
