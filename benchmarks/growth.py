"""Time and memory from 200 to 20,000 points, each fit in a process of its own, beside SVC."""

import os
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context

from sklearn.svm import SVC

import svm_core
from benchmarks.measure import megabytes, timed
from svm_core.datasets.generators import generate

SIZES = (200, 1000, 5000, 20_000)


def one_fit(solver: str, gamma: float | None, n: int) -> str:
    """The time, and how far the peak of memory rose."""
    X, y = generate("moons", n, noise=1.5)
    X, kernel = X - X.mean(axis=0), "rbf" if gamma else "linear"
    fit = partial(svm_core.fit, kernel=kernel, gamma=gamma, solver=solver)
    if solver == "SVC":
        fit = SVC(kernel=kernel, gamma=gamma or 1).fit
    fit(X[:: n // 20], y[:: n // 20])

    def verdict() -> str:
        try:
            model = fit(X, y)
        except svm_core.InputError:
            return ", refused"
        return "" if solver == "SVC" or model.certificate.optimal else ", approximate"

    before = megabytes(os.getpid())
    ms, remark = timed(verdict)
    return f"{ms:,.0f} ms, {megabytes(os.getpid(), peak=True) - before:.0f} MB{remark}"


def main() -> None:
    print("| Kernel | Solver |", " | ".join(f"n = {n:,}" for n in SIZES), "|")
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
        for gamma in (None, 1, 100):
            for solver in ("auto", "primal", "dual", "SVC"):
                cells = " | ".join(pool.map(partial(one_fit, solver, gamma), SIZES))
                print(f"| {f'γ = {gamma}' if gamma else 'linear'} | {solver} | {cells} |")
