import numpy as np
import pytest

import svm_core
from svm_core.certificate import certify
from svm_core.datasets.generators import generate
from svm_core.fitting import fit_within
from tests.core.judge import SOLVERS, extreme_problem, ordinary_problem, true_gap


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
    problem, alpha, b = model._problem, model.alpha.copy(), model.b
    if fault == "b":
        b += 1e-4
    elif fault == "scaled":
        alpha *= 0.999
    elif fault == "unbalanced":
        alpha[alpha.argmin()] = 1e-3
    else:
        alpha *= 1.001 if fault == "out of the box" else np.nan
    assert not certify(problem, alpha, b, problem.dual.times(alpha * problem.y)).optimal


@pytest.mark.parametrize("solver", SOLVERS)
def test_running_out_of_time_gives_a_feasible_answer_that_says_so(solver):
    X, y = generate("moons", 300)
    model = fit_within(0, X, y, C=100, solver=solver)
    assert not model.certificate.optimal
    assert "ran out of time" in model.certificate.reason
    assert true_gap(X, y, model) == pytest.approx(model.certificate.gap)


def test_rbf_beyond_double_precision_is_not_called_inseparable():
    with pytest.raises(svm_core.InputError, match="beyond double precision") as refusal:
        svm_core.fit(*generate("blobs", 100, noise=3), C=np.inf, kernel="rbf", gamma=1e-4)
    assert not isinstance(refusal.value, svm_core.NotSeparableError)
