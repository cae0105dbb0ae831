"""The two programs beside dense CVXOPT, and a warm start beside LIBSVM."""

import statistics
from functools import partial

import cvxopt
import numpy as np
from sklearn.svm import SVC

import svm_core
from benchmarks.measure import timed, typical
from svm_core.datasets.generators import generate
from svm_core.matrices import dual_matrices, primal_matrices
from svm_core.threads import one_blas_thread


def against_dense(kernel: str, solver: str, target: int) -> None:
    X, y = generate("moons", 1500, noise=1.5)
    ours, model = typical(lambda: svm_core.fit(X, y, kernel=kernel, gamma=1, solver=solver))
    problem = model.problem
    matrices = primal_matrices(problem, problem.K.X) if solver == "primal" else dual_matrices(problem)
    arguments = [cvxopt.matrix(part) for part in matrices if part.size]
    dense, result = timed(lambda: cvxopt.solvers.qp(*arguments, options={"show_progress": False}))
    assert np.isclose(abs(result["primal objective"]), model.certificate.primal, rtol=1e-5)
    print(f"{kernel} {solver}: {ours:.0f} ms, dense {dense:.0f} ms, {dense / ours:.0f}× (target {target}×)")


def warm_against_libsvm(kernel: str, C: float) -> float:
    """A support vector moves each time: any other point would cost almost nothing."""
    rng = np.random.RandomState(0)
    X, y = generate("moons", 1000, noise=1.5)
    fit = partial(svm_core.fit, C=C, kernel=kernel, gamma=1)
    model, ours, theirs = fit(X, y), [], []
    for _ in range(40):
        X[rng.choice(np.flatnonzero(model.alpha))] += 0.05 * rng.standard_normal(2)
        ms, model = timed(partial(fit, X, y, start=model))
        assert model.certificate.optimal
        ours.append(ms)
        theirs.append(timed(partial(SVC(C=C, kernel=kernel, gamma=1).fit, X - X.mean(axis=0), y))[0])
    warm, peer = statistics.mean(ours), statistics.mean(theirs)
    print(f"warm {kernel}, C = {C}: {warm:.2f} ms, LIBSVM {peer:.1f} ms, {peer / warm:.1f}×")
    return peer / warm


def main() -> None:
    with one_blas_thread():
        against_dense("linear", "primal", 100)
        against_dense("rbf", "dual", 15)
        ratios = [warm_against_libsvm(kernel, C) for kernel in ("linear", "rbf") for C in (1, 100)]
        print(f"warm, geometric mean: {statistics.geometric_mean(ratios):.1f}× (target 10×; RBF 5×)")
