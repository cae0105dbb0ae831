"""Development helpers. They are not part of the wheel."""
