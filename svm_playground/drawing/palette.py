"""The class colours, which read on both themes."""

NEGATIVE = "#e8770e"
POSITIVE = "#2f7fe0"
# Of the colours that show on both themes, these stay furthest from one another, and from the first two,
# under simulated protanopia, deuteranopia and tritanopia (Machado 2009, distances in OKLab).
FURTHER_CLASSES = ("#0a7f54", "#f083f0", "#12b2c6", "#cc4e12", "#b0ae78", "#bc44b2", "#8aa296", "#a87680")
NEUTRAL = "#8a93a3"
# For what is no class.
TEAL, ROSE = "#14a08c", "#d6457f"
