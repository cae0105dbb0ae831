"""A Scene's points and kernel in exact numbers. The kernel's own code does the arithmetic."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, ParamSpec, TypeVar

import numpy as np

from svm_core.kernels import Kernel
from svm_core.linalg import Array
from svm_playground.exact.surds import NotExactError, Surd, Surds, surds
from svm_playground.scene.state import Scaling

Result = TypeVar("Result")
Arguments = ParamSpec("Arguments")


def if_exact(
    find: Callable[Arguments, Result], *arguments: Arguments.args, **named: Arguments.kwargs
) -> Result | None:
    try:
        return find(*arguments, **named)
    except NotExactError:
        return None


def evaluated(function: Callable[..., Any], *arrays: Surds, kinds: Any = Surd) -> Surds:
    """Code that was written for floats, on exact numbers. NumPy refuses exp and the like with a TypeError."""
    try:
        values = np.asarray(function(*arrays))
    except (TypeError, AttributeError, ValueError, ArithmeticError):
        raise NotExactError from None
    # A float among exact numbers is a constant of the formula. Floats alone have been rounded.
    if not any(isinstance(value, kinds) for value in values.flat):
        raise NotExactError
    return values


def in_model_space(X: Array, scaling: Scaling) -> Surds:
    exact = surds(X)
    return exact if scaling == Scaling() else (exact - surds(scaling[:2])) / surds(scaling[2:])


def kernel_values(kernel: Kernel, A: Surds, B: Surds) -> Surds:
    return surds(evaluated(kernel.matrix, A, B))


def exact_gram(kernel: Kernel, X: Array, scaling: Scaling) -> Surds | None:
    """For points in the user's units."""
    return _gram(kernel, X.tobytes(), scaling)


@lru_cache(maxsize=32)
def _gram(kernel: Kernel, points: bytes, scaling: Scaling) -> Surds | None:
    """It outlasts a change of C, and the drag of a point beyond the margin."""
    X = if_exact(in_model_space, np.frombuffer(points).reshape(-1, 2), scaling)
    return None if X is None else if_exact(kernel_values, kernel, X, X)
