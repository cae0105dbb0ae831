"""How well decision values f agree with ±1 classes."""

import numpy as np
from numpy.typing import ArrayLike, NDArray


def misclassified(signs: NDArray[np.int64], f: NDArray[np.float64]) -> NDArray[np.bool_]:
    return np.asarray((f > 0) != (signs > 0))


def confusion_matrix(members: NDArray[np.int64], predicted: ArrayLike, classes: int) -> NDArray[np.int64]:
    """Counts, with the true class down and the predicted class across. Classes count from 0."""
    return np.bincount(classes * members + np.asarray(predicted), minlength=classes**2).reshape(
        classes, classes
    )


def roc_curve(
    signs: NDArray[np.int64], f: NDArray[np.float64]
) -> tuple[NDArray[np.float64], NDArray[np.float64], float]:
    """False and true positive rates as the threshold falls, and the area under them. Needs both classes."""
    order = np.argsort(-f)
    # Points with equal f cross the threshold together.
    last_of_tie = np.append(np.diff(f[order]) != 0, True)
    false, true = (
        np.append(0.0, np.cumsum(signs[order] == sign)[last_of_tie] / np.sum(signs == sign))
        for sign in (-1, 1)
    )
    return false, true, float(np.trapezoid(true, false))
