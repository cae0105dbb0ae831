from dataclasses import replace

import numpy as np
import pytest

import svm_core
from svm_core.certificate import certify
from svm_core.datasets.generators import generate
from svm_core.driver import Clock, solve
from svm_core.fitting import fit_problem, read_problem
from svm_core.gram import Gram
from svm_core.kernels import RBF
from svm_core.solvers.active_set import active_set_steps
from svm_core.solvers.smo import smo_steps
from svm_core.tolerances import rounding
from tests.core.family_judge import family_problem, regression_gap
from tests.core.judge import SOLVERS, extreme_problem, gram, ordinary_problem, true_gap

pytestmark = pytest.mark.usefixtures("either_back_end")


@pytest.mark.parametrize("seed", range(120))
def test_ordinary_problems_reach_a_gap_of_1e_8(seed):
    X, y, settings = ordinary_problem(seed)
    for solver in SOLVERS:
        model = svm_core.fit(X, y, solver=solver, **settings)
        assert model.certificate.optimal
        assert max(model.certificate.gap, abs(true_gap(X, y, model, **settings))) <= 1e-8
        assert solver in ("auto", model.solver)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("seed", [*range(100), 245, 476, 824])
def test_extreme_problems_are_never_falsely_certified(seed):
    X, y, settings = extreme_problem(seed)
    for solver in SOLVERS:
        try:
            model = svm_core.fit(X, y, solver=solver, **settings)
        except svm_core.InputError:
            assert settings["C"] == np.inf
            continue
        if model.certificate.optimal:
            assert abs(true_gap(X, y, model, **settings)) <= 1e-6
        else:
            assert "beyond double precision" in model.certificate.reason


@pytest.mark.parametrize("fault", ["b", "scaled", "unbalanced", "out of the box", "not a number"])
def test_wrong_answers_score_badly(fault):
    model = svm_core.fit(*generate("moons", 60), kernel="rbf")
    problem, alpha, b = model.problem, model.alpha.copy(), model.b
    if fault == "b":
        b += 1e-4
    elif fault == "scaled":
        alpha *= 0.999
    elif fault == "unbalanced":
        alpha[alpha.argmin()] = 1e-3
    else:
        alpha *= 1.001 if fault == "out of the box" else np.nan
    assert certify(problem, model.alpha * problem.y, np.array([model.b])).certificate.optimal
    assert not certify(problem, alpha * problem.y, np.array([b])).certificate.optimal


def test_a_gap_of_zero_proves_nothing_if_a_constraint_is_broken():
    model = svm_core.fit([[0], [1], [3], [4]], [0, 0, 1, 1])
    # Here b = 0, so the sum's total does not show in either objective.
    wrong = certify(replace(model.problem, totals=np.ones(1)), model.alpha * model.problem.y).certificate
    assert abs(wrong.gap) < 1e-9 and wrong.residuals.stationarity > 1 and not wrong.optimal


def test_a_stale_Kc_cannot_certify_a_wrong_answer(monkeypatch):
    X, y = generate("moons", 80)
    old = svm_core.fit(X, y, kernel="rbf", gamma=1)
    X[np.flatnonzero(old.alpha)[0]] += 0.3

    def misled(qp, c):
        with monkeypatch.context() as patch:
            patch.setattr(Gram, "__matmul__", lambda K, c: old._answer.Kc)
            return list(active_set_steps(qp, c))

    monkeypatch.setattr("svm_core.solvers.warm_start._short_finish", misled)
    model = svm_core.fit(X, y, kernel="rbf", gamma=1, start=old)
    assert model.solver == "smo" and true_gap(X, y, model, "rbf", 1) < 1e-8


def test_a_kernel_function_that_has_changed_is_evaluated_anew():
    (X, y), gamma = generate("moons", 80), [1]

    def kernel(A, B):
        return RBF(gamma[0]).matrix(A, B)

    old, gamma[0] = svm_core.fit(X, y, kernel=kernel), 2
    assert abs(true_gap(X, y, svm_core.fit(X, y, kernel=kernel, start=old), "rbf", 2)) < 1e-8


@pytest.mark.parametrize(("kernel", "C"), [("rbf", 1), ("rbf", 1e4), ("poly", 10)])
def test_rounding_does_not_gather_through_a_long_drag(kernel, C):
    (X, y), rng, model = generate("moons", 80, noise=2), np.random.RandomState(0), None
    settings = {"kernel": kernel, "gamma": 1, "degree": 3, "coef0": 1}
    for frame in range(60):
        # Once it goes far away, where a polynomial's terms are huge, and comes back.
        X[0] = rng.standard_normal(2) * (30 if frame == 20 else 1)
        model = svm_core.fit(X, y, C=C, start=model, **settings)
        c, Kc = model._answer.c, model._answer.Kc
        assert (abs(gram(X, origin=0, **settings) @ c - Kc) < 4 * rounding(model.problem.K.sizes, c)).all()


@pytest.mark.parametrize("seed", [87, 150, 524])
def test_the_finish_does_without_a_start_that_has_no_good_digit(seed):
    X, y, settings = extreme_problem(seed, 700 if seed == 150 else None)
    assert svm_core.fit(X, y, solver="primal", **settings).certificate.optimal


def test_a_cancelled_fit_stops_at_its_next_step():
    clock, taken = Clock(), []

    def cancelling(qp, c):
        for step in smo_steps(qp, c):
            taken.append(step)
            clock.cancelled = len(taken) == 3
            yield step

    answer, _ = solve(read_problem(*generate("moons", 100)), cancelling, clock)
    assert len(taken) == 3 and 0 < np.count_nonzero(answer.c) <= 6 and not answer.certificate.optimal


@pytest.mark.parametrize("solver", SOLVERS)
def test_running_out_of_time_gives_a_feasible_answer_that_says_so(solver):
    X, y = generate("moons", 300)
    model = fit_problem(read_problem(X, y, 100), Clock(0), solver)
    assert not model.certificate.optimal
    assert "ran out of time" in model.certificate.reason
    assert true_gap(X, y, model) == pytest.approx(model.certificate.gap)


def test_rbf_beyond_double_precision_is_not_called_inseparable():
    with pytest.raises(svm_core.InputError, match="beyond double precision") as refusal:
        svm_core.fit(*generate("blobs", 100, noise=3), C=np.inf, kernel="rbf", gamma=1e-4)
    assert not isinstance(refusal.value, svm_core.NotSeparableError)


def test_a_level_f_is_optimal_where_the_tube_is_nearly_as_wide_as_huge_targets():
    (X, targets), settings = family_problem("regression", 42_260, True, 0)
    model = svm_core.fit_regression(X, targets, **settings)
    assert model.alpha.any() and (model.predict(X) == -499_999_500).all()
    assert model.certificate.optimal and abs(regression_gap(X, targets, model, **settings)) <= 1e-9
