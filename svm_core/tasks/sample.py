"""Weighted points without classes."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from svm_core import inputs
from svm_core.errors import InputError
from svm_core.gram import Gram
from svm_core.linalg import Array, Indices


@dataclass(frozen=True, eq=False)
class Sample:
    """`columns` are the names in a DataFrame."""

    K: Gram
    weights: Array
    columns: list[Any]

    @cached_property
    def counted(self) -> Indices:
        """A point of weight 0 has α = 0, so the solvers need not see it."""
        return np.flatnonzero(self.weights)

    def with_every_row(self, values: Array) -> Array:
        every = np.zeros(len(self.weights))
        every[self.counted] = values
        return every


@np.errstate(all="ignore")
def read_sample(
    X: object, sample_weight: object, most_points: float = inputs.MAX_POINTS, **kernel: Any
) -> Sample:
    """`kernel` holds the arguments of `read_gram`."""
    if not len(points := inputs.read_training_points(X, most_points)):
        raise InputError("X has no rows, and a fit needs at least one point.")
    weights = inputs.read_some_weights(sample_weight, len(points))
    K = inputs.read_gram(points, counted=weights > 0, **kernel)
    return Sample(K, weights, list(getattr(X, "columns", [])))
