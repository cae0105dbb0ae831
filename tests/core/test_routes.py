"""Each route alone, so that the exact finish cannot hide a broken one."""

import numpy as np
import pytest
from sklearn.svm import SVC

import svm_core
from svm_core.datasets.generators import generate
from svm_core.kernels import Kernel, low_rank_features, rough_features
from svm_core.solvers import interior_point
from svm_core.solvers.newton import newton_guess
from svm_core.solvers.routes import dual_program, primal_program
from svm_core.solvers.smo import smo_steps
from tests.core.judge import true_gap


@pytest.mark.parametrize("program", [primal_program, dual_program])
@pytest.mark.parametrize("kernel", ["linear", "rbf", "poly"])
@pytest.mark.parametrize(
    ("name", "n", "C"), [("moons", 40, 0.1), ("moons", 600, 1000), ("outlier", 60, np.inf)]
)
@pytest.mark.parametrize("scale", [1, 100])
def test_each_program_reaches_the_optimum_by_itself(program, kernel, name, n, C, scale):
    X, y = generate(name, n)
    model = svm_core.fit(X * scale, y, C=C, kernel=kernel)
    found = interior_point.solve(program(model._problem))
    sign = 1 if program is primal_program else -1
    assert sign * found.primal_cost == pytest.approx(model.certificate.primal, rel=1e-6)
    if model.b_interval[0] == model.b_interval[1]:
        assert found.margins == pytest.approx(model.margins, abs=2e-2, rel=2e-2)


def test_the_programs_have_their_own_unknowns():
    problem = svm_core.fit(*generate("moons", 50))._problem
    assert (len(primal_program(problem).q), len(dual_program(problem).q)) == (2 + 1 + 50, 50)


def test_smo_climbs_the_dual_to_the_optimum():
    model = svm_core.fit(*generate("moons", 60), kernel="rbf")
    dual, c = model._problem.dual, np.zeros(60)
    values = [c @ dual.p - c @ dual.times(c) / 2 for _ in smo_steps(dual, c, 1e-6)]
    assert (np.diff(values) > 0).all()
    assert values[-1] == pytest.approx(model.certificate.dual)


@pytest.mark.parametrize(("kernel", "rank"), [(Kernel("rbf"), 200), (Kernel("poly"), 10), (Kernel(), 2)])
def test_low_rank_features_reproduce_the_kernel(kernel, rank):
    X, _ = generate("moons", 400)
    features = low_rank_features(kernel, X, rank)
    assert np.abs(features @ features.T - kernel.matrix(X, X)).max() < 1e-10


def test_a_rank_that_is_too_low_is_seen_early_and_one_that_just_serves_is_kept(monkeypatch):
    X, _ = generate("moons", 1200)
    rank = low_rank_features(Kernel("rbf", 10), X, 1200).shape[1]
    assert 404 < rank < 1000
    assert low_rank_features(Kernel("rbf", 10), X, rank).shape[1] == rank

    calls, matrix = [], Kernel.matrix
    monkeypatch.setattr(Kernel, "matrix", lambda *arguments: calls.append(1) or matrix(*arguments))
    assert low_rank_features(Kernel("rbf", 300), X, rank) is None
    assert len(calls) < rank / 3


@pytest.mark.parametrize("solver", ["primal", "dual"])
def test_a_route_that_cannot_serve_a_size_names_one_that_can(solver, monkeypatch):
    monkeypatch.setattr("svm_core.solvers.routes._MAX_STEP_COST", 1e7)
    with pytest.raises(svm_core.InputError, match=f"The {solver} cannot serve.*SMO"):
        svm_core.fit(*generate("moons", 3000), kernel="rbf", gamma=500, solver=solver)


@pytest.mark.parametrize("solver", ["auto", "primal", "dual", "smo"])
def test_far_more_features_than_points(solver):
    X = np.random.RandomState(0).standard_normal((20, 3000))
    assert svm_core.fit(X, np.arange(20) % 2, solver=solver).margins == pytest.approx(1)


@pytest.mark.parametrize("kernel", ["linear", "rbf", "poly"])
@pytest.mark.parametrize("C", [1, 100])
def test_a_warm_start_is_exact_through_a_run_of_edits(kernel, C):
    rng = np.random.RandomState(0)
    X, y = generate("moons", 150)
    model = svm_core.fit(X, y, C=C, kernel=kernel, gamma=1)
    for step in range(20):
        i = rng.choice(np.flatnonzero(model.alpha))
        if step % 5 == 0:
            X[i] += 0.1 * rng.standard_normal(2)
        elif step % 5 == 1:
            y[i] *= -1
        elif step % 5 == 2:
            X, y = np.delete(X, i, axis=0), np.delete(y, i)
        elif step % 5 == 3:
            X, y = np.vstack([X, rng.standard_normal(2)]), np.append(y, 1)
        else:
            C *= 1.2
        model = svm_core.fit(X, y, C=C, kernel=kernel, gamma=1, start=model)
        assert model.solver == "warm"
        assert model.margins == pytest.approx(
            svm_core.fit(X, y, C=C, kernel=kernel, gamma=1).margins, abs=1e-7
        )


def test_a_start_that_does_not_suit_is_ignored():
    X, y = generate("moons", 60)
    others = [svm_core.fit(X, -y), svm_core.fit(X[:, :1], y), svm_core.fit(X, y, C=1e4, kernel="rbf"), "junk"]
    for start in others:
        assert (svm_core.fit(X, y, start=start).alpha == svm_core.fit(X, y).alpha).all()


@pytest.mark.parametrize("C", [0.01, 1, 1e4])
def test_newtons_method_comes_near_the_optimum_by_itself(C):
    model = svm_core.fit(*generate("moons", 800, noise=1.5), C=C, solver="primal")
    problem = model._problem
    c, _ = newton_guess(problem.dual, problem.X, np.inf)
    assert c @ problem.y - np.sum((c @ problem.X) ** 2) / 2 == pytest.approx(model.certificate.dual, rel=1e-2)


@pytest.mark.parametrize("error", [1e-3, 1e-7])
def test_rough_features_keep_their_error_or_give_up(error):
    X, kernel = generate("moons", 700)[0], Kernel("rbf")
    features = rough_features(kernel, X, error, 200, np.inf)
    assert np.abs(features @ features.T - kernel.matrix(X, X)).max() <= error
    assert rough_features(kernel, X, error, 10, np.inf) is None


@pytest.mark.parametrize(
    ("kernel", "gamma", "route"),
    [("linear", 1, "newton"), ("poly", 1, "newton"), ("rbf", 1, "newton"), ("rbf", 100, "smo")],
)
@pytest.mark.parametrize("C", [1, 30])
def test_auto_on_many_points_agrees_with_libsvm(kernel, gamma, route, C):
    X, y = generate("moons", 900, noise=1.5, balance=0.3)
    X -= X.mean(axis=0)
    settings = {"C": C, "kernel": kernel, "gamma": gamma, "coef0": 1.0, "class_weight": "balanced"}
    model = svm_core.fit(X, y, **settings)
    assert model.solver == route
    assert abs(true_gap(X, y, model, **settings)) <= 1e-8
    peer = SVC(tol=1e-6, **settings).fit(X, y)
    assert model.decision_function(X) == pytest.approx(peer.decision_function(X), abs=1e-2, rel=1e-2)
