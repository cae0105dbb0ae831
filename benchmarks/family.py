"""The library's other tasks, cold and certified, beside scikit-learn's classes at their default tolerance."""

from collections.abc import Callable
from functools import partial
from itertools import product
from statistics import geometric_mean
from typing import Any

import numpy as np
from sklearn.svm import SVC, SVR, NuSVC, OneClassSVM

import svm_core
from benchmarks.measure import typical
from svm_core.datasets.generators import generate
from svm_core.linalg import Array
from svm_core.threads import one_blas_thread

SIZES = (200, 1000, 5000)
KERNELS: dict[str, dict[str, Any]] = {"linear": {"kernel": "linear"}, "γ = 1": {"kernel": "rbf", "gamma": 1}}


def moons(n: int) -> tuple[Array, ...]:
    X, y = generate("moons", n, noise=1.5)
    return X - X.mean(axis=0), y.astype(float)


def wave(n: int) -> tuple[Array, ...]:
    X = moons(n)[0]
    return X, np.sin(2 * X[:, 0]) + np.random.default_rng(0).normal(0, 0.2, n)


def cloud(n: int) -> tuple[Array, ...]:
    """Away from the origin, which a linear one-class SVM must part from the points."""
    return (moons(n)[0] + 3,)


def five_blobs(n: int) -> tuple[Array, ...]:
    y = np.arange(n, dtype=float) % 5
    centres = 2 * np.column_stack([np.cos(0.4 * np.pi * y), np.sin(0.4 * np.pi * y)])
    return centres + np.random.default_rng(0).normal(0, 0.7, (n, 2)), y


TASKS: dict[str, tuple[Callable[[int], tuple[Array, ...]], Callable[..., Any], Any]] = {
    "ν = 0.5": (moons, svm_core.fit_nu, NuSVC),
    "Regression": (wave, svm_core.fit_regression, SVR),
    "One class": (cloud, svm_core.fit_one_class, OneClassSVM),
    "Five classes": (five_blobs, svm_core.fit_multiclass, SVC),
}


def speed_up(task: str, kernel: dict[str, Any], n: int) -> float:
    make, fit, peer = TASKS[task]
    data = make(n)
    ours, model = typical(partial(fit, *data, **kernel))
    if not model.certificate.optimal:
        print(f"NOT CERTIFIED: {task}, {kernel}, n = {n}")
    return typical(partial(peer(**kernel).fit, *data))[0] / ours


def main() -> None:
    with one_blas_thread():
        for task, (name, kernel) in product(TASKS, KERNELS.items()):
            ratios = [speed_up(task, kernel, n) for n in SIZES]
            each = ", ".join(f"{ratio:.2f}× at {n:,}" for ratio, n in zip(ratios, SIZES, strict=True))
            print(f"{task}, {name}: {geometric_mean(ratios):.2f}× ({each})")
