"""Where α is not unique, a fit has few support vectors."""

import math

import numpy as np
import pytest
from sklearn.svm import SVC

from svm_core import fit
from svm_core.diagnosis import alpha_is_unique
from svm_core.solvers.auto import SOLVERS

pytestmark = [pytest.mark.usefixtures("either_back_end"), pytest.mark.parametrize("solver", SOLVERS)]


@pytest.mark.parametrize("kernel", ["linear", lambda A, B: A @ B.T])
@pytest.mark.parametrize(("few", "many"), [(20, 400), (5, 100), (50, 1500)])
def test_one_class_in_the_middle_of_the_other(solver, kernel, few, many):
    rng = np.random.RandomState(0)
    X = np.vstack([0.3 * rng.randn(few, 2), 2 * rng.randn(many, 2)])
    y = np.repeat([1, -1], [few, many])
    model = fit(X, y, kernel=kernel, solver=solver)
    assert model.certificate.optimal and model.w_norm == 0 and not alpha_is_unique(model)
    assert 2 * few <= np.count_nonzero(model.alpha) <= 2 * few + 2
    assert np.count_nonzero(model.alpha) <= len(SVC(kernel="linear").fit(X, y).support_) + 1


def test_every_solver_gives_an_exercise_the_same_alpha(solver):
    X, y = [(3, 4), (2, 2), (4, 4), (1, 4), (2, 1), (4, 3), (4, 1)], [1, 1, 1, 1, -1, -1, -1]
    model = fit(X, y, C=math.inf, solver=solver)
    assert model.alpha == pytest.approx([0, 1, 3, 0, 0, 4, 0]) and not alpha_is_unique(model)


def test_two_support_vectors_where_two_will_do(solver):
    X = [(0, -1), (0, 1), (0, 0), (2, -2), (2, 3), (2, 0)]
    model = fit(X, [0, 0, 0, 1, 1, 1], C=math.inf, solver=solver)
    assert model.alpha.tolist() == pytest.approx([0, 0, 0.5, 0, 0, 0.5], abs=1e-12)


def test_a_unique_alpha_stays(solver):
    X = [(1, 1), (-1, -1), (1, -1), (-1, 1)]
    model = fit(X, [1, 1, -1, -1], C=math.inf, kernel="quadratic", solver=solver)
    assert model.alpha == pytest.approx([1 / 8] * 4) and alpha_is_unique(model)


@pytest.mark.parametrize("kernel", ["rbf", "quadratic"])
@pytest.mark.parametrize("C", [math.inf, 0.1])
def test_twins_do_not_share_what_one_can_carry(solver, kernel, C):
    X, y = np.tile([(1, 1), (-1, -1), (1, -1), (-1, 1)], (30, 1)), np.tile([1, 1, -1, -1], 30)
    model = fit(X, y, C=C, kernel=kernel, solver=solver)
    each = model.alpha.sum() / 4
    assert model.certificate.optimal and np.count_nonzero(model.alpha) == 4 * max(math.ceil(each / C), 1)
