"""Which fits an export takes. Each function says why one is refused, or nothing."""

from svm_playground.scene.fits import Fitted
from svm_playground.scene.task_fits import Curve, TaskFit

# CVXOPT is given dense matrices, whose cost grows as n³.
MAX_SCRIPT_POINTS = 1_000
# The dual's n × n matrix has to fit across an A4 page.
MAX_WORKSHEET_POINTS = 12


def no_code(fit: Fitted | TaskFit) -> str:
    # Regression's program has each point twice.
    most = MAX_SCRIPT_POINTS // (2 if isinstance(fit, Curve) else 1)
    if (count := len(fit.points.training_X)) > most:
        return f"The script and the notebook take at most {most:,} training points, not {count:,}."
    return ""


def no_worksheet(fit: Fitted | TaskFit) -> str:
    if not fit.points.is_plain:
        return "A worksheet is only for two classes and a C, in two columns."
    if (count := len(fit.points.training_X)) > MAX_WORKSHEET_POINTS:
        return (
            f"A worksheet takes at most {MAX_WORKSHEET_POINTS} training points, not {count:,}. "
            "Try Six points, or draw a few."
        )
    return fit.caveat and f"{fit.caveat} So it has no answer key."
