"""The columns that a fit learns from, as the user knows them."""

import numpy as np

from svm_core.linalg import Array
from svm_playground.scene.points import Points


def input_values(points: Points) -> Array:
    """A column for each of `input_names`, in the user's units."""
    others = points.others
    return np.hstack([points.X[:, : len(points.input_names) - len(others.names)], others.values])
