"""Which fits an export takes. Each function says why one is refused, or nothing."""

from svm_playground.scene.fits import Fitted

# CVXOPT is given dense matrices, whose cost grows as n³.
MAX_SCRIPT_POINTS = 1_000
# The dual's n × n matrix has to fit across an A4 page.
MAX_WORKSHEET_POINTS = 12


def no_code(fit: Fitted) -> str:
    if (count := len(fit.points.training_X)) > MAX_SCRIPT_POINTS:
        return (
            f"The script and the notebook take at most {MAX_SCRIPT_POINTS:,} training points, not {count:,}."
        )
    return ""


def no_worksheet(fit: Fitted) -> str:
    if (count := len(fit.points.training_X)) > MAX_WORKSHEET_POINTS:
        return (
            f"A worksheet takes at most {MAX_WORKSHEET_POINTS} training points, not {count:,}. "
            "Try Six points, or draw a few."
        )
    return fit.caveat and f"{fit.caveat} So it has no answer key."
