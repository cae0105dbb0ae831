"""Cold, certified `solver="auto"` beside scikit-learn's SVC at its default tolerance."""

from collections.abc import Iterator
from itertools import product
from statistics import geometric_mean
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from sklearn.svm import SVC

import svm_core
from benchmarks.measure import typical
from svm_core.datasets.generators import SAMPLERS, generate
from svm_core.datasets.samples import SAMPLES
from svm_core.driver import ran_out_of_time
from svm_core.linalg import Array
from svm_core.threads import one_blas_thread
from svm_playground.scene.link import read_link
from svm_playground.scene.points import points_of

# The playground's default size and C, with ten times the points, and C a hundred times smaller and larger.
SIZES, CS = (200, 2000), (0.01, 1, 100)
# Every kernel of the playground's that LIBSVM has. Without a γ, it takes the default for the data.
KERNELS: dict[str, dict[str, Any]] = {
    "linear": {"kernel": "linear"},
    "rbf": {"kernel": "rbf"},
    "poly": {"kernel": "poly", "degree": 3},
    "quadratic": {"kernel": "poly", "degree": 2, "gamma": 1.0},
    "sigmoid": {"kernel": "sigmoid"},
}
# n, γ and C, on moons with noise 1.5.
LARGE_GAMMA = [
    *product((2000, 5000), (10, 30, 100, 1000), (1, 100)),
    *product((10_000,), (30, 100), (1,)),
    (20_000, 200, 1),
]


class Race(NamedTuple):
    """Times are in milliseconds."""

    data: str
    n: int
    kernel: str
    C: float
    ours: float
    theirs: float
    is_solved: bool

    @property
    def ratio(self) -> float:
        return self.theirs / self.ours


def race(
    data: str, X: Array, y: NDArray[np.int64], kernel: str, C: float, gamma: float | None = None
) -> Race:
    """Both get centred points, without which LIBSVM can take minutes."""
    X = X - X.mean(axis=0)
    settings = {"C": C, "gamma": gamma or 1 / X.var(axis=0).sum(), "coef0": 1.0, **KERNELS[kernel]}
    ours, model = typical(lambda: svm_core.fit(X, y, **settings))
    # The sigmoid is no inner product, so a stationary point is all that either can find.
    is_solved = model._answer.stationary if kernel == "sigmoid" else model.certificate.optimal
    assert is_solved or kernel == "sigmoid" or ran_out_of_time(model.certificate), (data, settings)
    return Race(data, len(y), kernel, C, ours, typical(lambda: SVC(**settings).fit(X, y))[0], is_solved)


def data_sets() -> Iterator[tuple[str, Array, NDArray[np.int64]]]:
    """The generators at their default noise, and the real samples with the columns that they open with."""
    for name, n in product(SAMPLERS, SIZES):
        yield name, *generate(name, n)
    for name in SAMPLES:
        points = points_of(read_link({"data": name, "test": "0"})[0].data)
        yield name, points.training_X, points.training_signs


def report(title: str, races: list[Race]) -> None:
    worst, unsolved = min(races, key=lambda each: each.ratio), sum(not each.is_solved for each in races)
    print(
        f"| {title} | {len(races)}{f', {unsolved} approximate' * bool(unsolved)} "
        f"| {geometric_mean(each.ratio for each in races):.2f}× | {worst.ratio:.2f}×: {worst.data}, "
        f"n = {worst.n}, {worst.kernel}, C = {worst.C:g}; {worst.ours:.1f} against {worst.theirs:.1f} ms |"
    )


def headline() -> None:
    races = [race(name, X, y, kernel, C) for (name, X, y), kernel, C in product(data_sets(), KERNELS, CS)]
    print("| Cases | Fits | Geometric mean | Worst case |")
    report("**All**", races)
    for n in SIZES:
        report(f"n = {n}", [each for each in races if each.n == n])
    for field in ("kernel", "C", "data"):
        for value in dict.fromkeys(getattr(each, field) for each in races):
            report(f"{field} = {value}", [each for each in races if getattr(each, field) == value])
    if slow := [each for each in races if each.theirs > 100]:
        report("LIBSVM takes over 0.1 s", slow)


def large_gamma() -> None:
    print("| n | γ | C | Ours | LIBSVM | Ratio (target 0.5× where LIBSVM takes over 100 ms) |")
    for n, gamma, C in LARGE_GAMMA:
        found = race("moons", *generate("moons", n, noise=1.5), "rbf", C, gamma)
        # A fit that was stopped by the clock has no speed.
        verdict = f"{found.ratio:.2f}×" if found.is_solved else "approximate"
        print(f"| {n:,} | {gamma} | {C} | {found.ours:,.0f} ms | {found.theirs:,.0f} ms | {verdict} |")


def main() -> None:
    with one_blas_thread():
        headline()
        large_gamma()
