"""The library's other tasks, certified, beside scikit-learn's classes at their default tolerance.

Each is fitted cold, and again after a support vector moves. LIBSVM cannot start from an earlier answer.
"""

from collections.abc import Callable
from functools import partial
from itertools import product, zip_longest
from statistics import geometric_mean
from typing import Any, NamedTuple

import numpy as np
from sklearn.svm import SVC, SVR, NuSVC, OneClassSVM

from benchmarks.measure import typical
from svm_core.datasets.generators import generate
from svm_core.driver import SECONDS, Clock
from svm_core.fitting import fit_problem, read_problem
from svm_core.linalg import Array
from svm_core.parts import read_parts
from svm_core.tasks.nu import solve_nu
from svm_core.tasks.one_class import solve_one_class
from svm_core.tasks.regression import solve_regression
from svm_core.tasks.sample import read_sample
from svm_core.threads import one_blas_thread

SIZES = (200, 1000, 5000)
# About one frame of a brisk drag.
MOVE = (0.05, -0.04)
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


# Each returns its certified parts, with scikit-learn's default settings. `starts` is an earlier such list.
def nu(X: Array, y: Array, *, starts: list[Any], **kernel: Any) -> list[Any]:
    return [solve_nu(read_problem(X, y, **kernel), 0.5, Clock(SECONDS), *starts)]


def regression(X: Array, y: Array, *, starts: list[Any], **kernel: Any) -> list[Any]:
    return [
        solve_regression(read_sample(X, None, centred=True, **kernel), y, 1, 0.1, Clock(SECONDS), *starts)
    ]


def one_class(X: Array, *, starts: list[Any], **kernel: Any) -> list[Any]:
    return [solve_one_class(read_sample(X, None, centred=False, **kernel), 0.5, Clock(SECONDS), *starts)]


def pairs(X: Array, y: Array, *, starts: list[Any], **kernel: Any) -> list[Any]:
    problems, clock = read_parts(X, y, **kernel).problems, Clock(SECONDS)
    return [fit_problem(problem, clock, "auto", start) for problem, start in zip_longest(problems, starts)]


class Task(NamedTuple):
    """`first_part` are the rows that the first part is fitted on."""

    make: Callable[[int], tuple[Array, ...]]
    fit: Callable[..., list[Any]]
    peer: Any
    first_part: Callable[..., Any] = lambda X, *_: np.arange(len(X))


TASKS = {
    "ν = 0.5": Task(moons, nu, NuSVC),
    "Regression": Task(wave, regression, SVR),
    "One class": Task(cloud, one_class, OneClassSVM),
    "Five classes": Task(five_blobs, pairs, SVC, lambda X, y: np.flatnonzero(y < 2)),
}


def speed_ups(name: str, kernel: dict[str, Any], n: int) -> tuple[float, float]:
    """Cold, and after a move."""
    task = TASKS[name]

    def against_peer(data: tuple[Array, ...], starts: list[Any]) -> tuple[float, list[Any]]:
        ours, parts = typical(partial(task.fit, *data, starts=starts, **kernel))
        if not all(part.certificate.optimal for part in parts):
            print(f"NOT CERTIFIED: {name}, {kernel}, n = {n}")
        return typical(partial(task.peer(**kernel).fit, *data))[0] / ours, parts

    X, *labels = data = task.make(n)
    cold, parts = against_peer(data, [])
    moved = X.copy()
    moved[task.first_part(*data)[np.abs(parts[0].alpha).argmax()]] += MOVE
    return cold, against_peer((moved, *labels), parts)[0]


def main() -> None:
    with one_blas_thread():
        for task, (name, kernel) in product(TASKS, KERNELS.items()):
            found = zip(*(speed_ups(task, kernel, n) for n in SIZES), strict=True)
            for when, ratios in zip(("cold", "after a move"), found, strict=True):
                each = ", ".join(f"{ratio:.2f}× at {n:,}" for ratio, n in zip(ratios, SIZES, strict=True))
                print(f"{task}, {name}, {when}: {geometric_mean(ratios):.2f}× ({each})")
