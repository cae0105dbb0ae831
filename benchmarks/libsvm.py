"""Cold, certified `solver="auto"` beside scikit-learn's SVC at its default tolerance."""

from itertools import product
from statistics import geometric_mean

from sklearn.svm import SVC

import svm_core
from benchmarks.measure import typical
from svm_core.datasets.generators import generate
from svm_core.threads import one_blas_thread

# Data set, noise and γ. None is the linear kernel.
TARGET = [("moons", 1.5, None), ("moons", 1.5, 1)]
OTHERS = [
    *(("moons", noise, 1) for noise in (0.5, 1)),
    *(("moons", 1.5, gamma) for gamma in (0.1, 10, 100)),
    *((name, 1, None) for name in ("blobs", "outlier")),
    *((name, 1, 1) for name in ("blobs", "circles", "xor", "spirals", "checkerboard")),
]


def speed_up(name: str, noise: float, gamma: float | None, n: int, C: float) -> float:
    X, y = generate(name, n, noise=noise)
    X, kernel = X - X.mean(axis=0), "rbf" if gamma else "linear"
    ours, model = typical(lambda: svm_core.fit(X, y, C=C, kernel=kernel, gamma=gamma))
    if not (model.certificate.optimal and model.certificate.gap <= 1e-8):
        # Large γ on many points comes close to the time budget, and misses it on a slow machine.
        assert (name, noise, gamma) not in TARGET, (gamma, n, C)
        print(f"NOT CERTIFIED: {name}, γ = {gamma}, n = {n}, C = {C:g}, gap {model.certificate.gap:.1g}")
    return typical(lambda: SVC(C=C, kernel=kernel, gamma=gamma or 1).fit(X, y))[0] / ours


def report(name: str, noise: float, gamma: float | None, sizes: list[int], Cs: list[float]) -> list[float]:
    ratios = {(n, C): speed_up(name, noise, gamma, n, C) for n, C in product(sizes, Cs)}
    n, C = min(ratios, key=ratios.__getitem__)
    print(
        f"{name}, noise {noise}, {f'γ = {gamma}' if gamma else 'linear'}: "
        f"{geometric_mean(ratios.values()):.2f}×, worst {ratios[n, C]:.2f}× at n = {n}, C = {C:g}"
    )
    return list(ratios.values())


def main() -> None:
    with one_blas_thread():
        ratios = [r for case in TARGET for r in report(*case, [1000, 2000, 5000], [1, 10, 100, 1e3, 1e4])]
        print(f"Together: {geometric_mean(ratios):.1f}× (target 4×), worst {min(ratios):.2f}× (target 0.5×)")
        for case in OTHERS:
            report(*case, [1000, 5000], [1, 100, 1e4])
