"""The class colours, which read on both themes. The board's stylesheet has the same two."""

NEGATIVE = "#e8770e"
POSITIVE = "#2f7fe0"
NEUTRAL = "#8a93a3"
# For what is no class.
TEAL, ROSE = "#14a08c", "#d6457f"
