"""Two other ways to choose a line f(x) = w·x + b, to compare with the SVM's. Labels y are ±1.

In all three, w = Σ αᵢyᵢxᵢ. They differ in which points have αᵢ > 0: the SVM's support vectors, the points
that the perceptron got wrong on its way, and in logistic regression every point.
"""

from dataclasses import dataclass
from operator import mul

import numpy as np

from svm_core.decision import Decision
from svm_core.linalg import EPS, Array, cholesky_solver

_MOST_NEWTON_STEPS = 200


@dataclass(frozen=True, eq=False)
class Line:
    decision: Decision
    alpha: Array
    converged: bool


def logistic_loss(margins: Array) -> Array:
    """log(1 + exp(−y·f))"""
    return np.asarray(np.logaddexp(0, -margins))


def logistic_regression(X: Array, y: Array, C: Array) -> Line:
    """min ½‖w‖² + Σ Cᵢ log(1 + exp(−yᵢf(xᵢ))): the SVM's objective with another loss. By Newton's method."""
    origin = X.mean(axis=0)
    rows = np.column_stack([X - origin, np.ones(len(X))]) * y[:, None]
    penalised = np.append(np.ones(X.shape[1]), 0.0)

    def objective(wb: Array) -> float:
        return float(penalised @ wb**2 / 2 + C @ logistic_loss(rows @ wb))

    wb, converged = np.zeros(rows.shape[1]), False
    for _ in range(_MOST_NEWTON_STEPS):
        margins = rows @ wb
        alpha = C * np.exp(-logistic_loss(-margins))
        gradient = penalised * wb - alpha @ rows
        hessian = np.diag(penalised) + (rows.T * (alpha * np.exp(-logistic_loss(margins)))) @ rows
        step, value = -cholesky_solver(hessian)(gradient), objective(wb)
        # Once the objective cannot feel the gain, one more whole step leaves only rounding.
        if converged := bool(-gradient @ step <= 100 * EPS * value):
            wb += step
            break
        while objective(wb + step) > value + gradient @ step / 4:
            step /= 2
        wb += step
    return Line(Decision.plane(wb[:-1], origin, wb[-1]), alpha, converged)


def perceptron(X: Array, y: Array, most_passes: int) -> Line:
    """From w = 0 and b = 0, go through the points in order, and add yᵢ(xᵢ, 1) to (w, b) at each mistake."""
    # Each step depends on the last, and on so few numbers plain floats are quicker than NumPy.
    rows = (np.column_stack([X, np.ones(len(X))]) * y[:, None]).tolist()
    wb, mistakes, converged = [0.0] * len(rows[0]), [0] * len(rows), False
    for _ in range(most_passes):
        converged = True
        for i, row in enumerate(rows):
            if sum(map(mul, wb, row)) <= 0:
                wb = [old + change for old, change in zip(wb, row, strict=True)]
                mistakes[i] += 1
                converged = False
        if converged:
            break
    return Line(Decision.plane(np.array(wb[:-1]), 0.0, wb[-1]), np.array(mistakes, float), converged)
