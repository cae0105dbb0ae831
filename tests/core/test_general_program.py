"""The program and its solvers know nothing of the hinge: other tasks and kernels are a few lines each."""

from dataclasses import dataclass, replace

import numpy as np
import pytest
from sklearn.metrics.pairwise import laplacian_kernel
from sklearn.svm import SVC, SVR, NuSVC, OneClassSVM

from svm_core.certificate import certify
from svm_core.datasets.generators import generate
from svm_core.decision import Decision
from svm_core.driver import Clock, solve
from svm_core.fitting import read_problem
from svm_core.gram import Gram
from svm_core.kernels import RBF, Kernel
from svm_core.qp import QP
from svm_core.solvers.auto import SOLVERS
from svm_core.solvers.warm_start import warm_start

PEER = {"gamma": 1, "tol": 1e-7}
pytestmark = pytest.mark.usefixtures("either_back_end")


def nu_classifier(X, y, nu=0.4):
    """Two sums: each class's α add up to νn/2. The two b put the classes' margins at −ρ and ρ."""
    n = len(y)
    qp = QP(Gram(RBF(1), X), 1.0 * y, np.ones(n), np.zeros(n), 1 * (y > 0), np.array([-1, 1]) * nu * n / 2)

    def f(answer):
        return (answer.Kc + answer.b.mean()) / ((answer.b[0] - answer.b[1]) / 2)

    return qp, f, lambda: NuSVC(nu=nu, **PEER).fit(X, y).decision_function(X)


def one_class(X, y, nu=0.3):
    """A sum that is not 0."""
    n = len(y)
    qp = QP(Gram(RBF(1), X), np.ones(n), np.ones(n), np.zeros(n), np.zeros(n, int), np.array([nu * n]))
    return qp, lambda a: a.Kc + a.b, lambda: OneClassSVM(nu=nu, **PEER).fit(X).decision_function(X)


def regression(X, y, epsilon=0.1):
    """Another linear term. Each point comes twice, once for each side of the tube."""
    n, targets, sides = len(y), np.sin(2 * X[:, 0]) + 0.3 * y, np.repeat([1.0, -1.0], len(y))
    p = np.tile(targets, 2) - epsilon * sides
    qp = QP(Gram(RBF(1), np.vstack([X, X])), sides, np.ones(2 * n), p, np.zeros(2 * n, int), np.zeros(1))
    return qp, lambda a: a.Kc[:n] + a.b, lambda: SVR(epsilon=epsilon, **PEER).fit(X, targets).predict(X)


def weighted(X, y):
    """A weight of 0 keeps its point, with no room to move."""
    weights, qp = np.arange(len(y)) % 3, read_problem(X, y, kernel="rbf", gamma=1)
    kept = weights > 0
    peer = SVC(**PEER).fit(X[kept], y[kept], sample_weight=weights[kept])
    return replace(qp, C=1.0 * weights), lambda a: a.Kc + a.b, lambda: peer.decision_function(X)


TASKS = [nu_classifier, one_class, regression, weighted]


@pytest.mark.parametrize("task", TASKS)
@pytest.mark.parametrize(("solver", "n"), [*((solver, 80) for solver in SOLVERS), ("auto", 700)])
def test_each_task_agrees_with_scikit_learn(task, solver, n, steps_taken):
    qp, f, peer = task(*generate("moons", n, noise=1.5))
    answer, route = solve(qp, SOLVERS[solver], Clock())
    assert answer.certificate.optimal and answer.certificate.gap < 1e-8
    assert f(answer) == pytest.approx(peer(), abs=1e-4)
    assert route == (solver if solver != "auto" else "smo" if len(qp.y) == 80 else "newton")
    assert steps_taken["active-set"] < (n / 4 if route in ("smo", "newton") else 10)


@pytest.mark.parametrize("task", TASKS)
def test_each_task_refits_warm_and_refuses_a_wrong_answer(task):
    X, y = generate("moons", 80, noise=1.5)
    old = task(X.copy(), y)[0]
    before, _ = solve(old, SOLVERS["auto"], Clock())
    X[np.flatnonzero(before.c)[0] % 80] += 0.2
    qp, f, peer = task(X, y)
    assert not certify(qp, before.c).certificate.optimal
    answer, route = solve(qp, SOLVERS["auto"], Clock(), warm_start(qp, old, before))
    assert route == "warm" and f(answer) == pytest.approx(peer(), abs=1e-4)
    assert not certify(replace(qp, totals=qp.totals + 1e-3), answer.c).certificate.optimal


@pytest.mark.parametrize("solver", SOLVERS)
@pytest.mark.parametrize(
    ("task", "edge"), [(one_class, 1.0), (nu_classifier, 1.0), (regression, 0), (regression, 9)]
)
def test_the_edges_of_each_task_are_certified(task, edge, solver):
    answer, _ = solve(task(*generate("moons", 40), edge)[0], SOLVERS[solver], Clock())
    assert answer.certificate.optimal and np.isfinite(answer.b).all()


@dataclass(frozen=True)
class Laplacian(Kernel):
    def matrix(self, A, B):
        return np.exp(-np.abs(A[:, None] - B).sum(axis=2))


@pytest.mark.parametrize("solver", SOLVERS)
def test_a_kernel_needs_only_its_matrix(solver):
    X, y = generate("moons", 60)
    qp = replace(read_problem(X, y), K=Gram(Laplacian(), X))
    answer, _ = solve(qp, SOLVERS[solver], Clock())
    peer = SVC(kernel="precomputed", tol=1e-7).fit(laplacian_kernel(X, gamma=1), y)
    expected = peer.decision_function(laplacian_kernel([[0, 0.5], [1, 0.5]], X, gamma=1))
    found = Decision.expansion(qp.K, answer.c, answer.b[0]).grid(np.array([0.0, 1.0]), np.array([0.5]))
    assert answer.certificate.optimal and found[0] == pytest.approx(expected, abs=1e-5)
