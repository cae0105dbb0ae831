"""How many training points an export takes. It imports nothing, so a page can ask before it offers one."""

# CVXOPT is given dense matrices, whose cost grows as n³.
MAX_SCRIPT_POINTS = 1_000
# The dual's n × n matrix has to fit across an A4 page.
MAX_WORKSHEET_POINTS = 12
