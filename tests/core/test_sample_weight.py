"""A weight on each point's C, with 0 for a point that takes no part."""

import math

import numpy as np
import pytest
from sklearn.svm import SVC

from svm_core import InputError, fit
from svm_core.datasets.generators import generate
from svm_core.diagnosis import alpha_is_unique
from svm_core.solvers.auto import SOLVERS

X, Y = generate("moons", 90, balance=0.3)
WEIGHTS = np.random.RandomState(0).choice([0, 0.3, 1, 4], len(Y))
KEPT = WEIGHTS > 0


@pytest.mark.usefixtures("either_back_end")
@pytest.mark.parametrize("solver", SOLVERS)
@pytest.mark.parametrize("kernel", ["linear", "rbf"])
@pytest.mark.parametrize("class_weight", [None, "balanced", {1: 3}])
def test_against_scikit_learn(solver, kernel, class_weight):
    settings = {"C": 2, "kernel": kernel, "gamma": 1, "class_weight": class_weight}
    model = fit(X, Y, sample_weight=WEIGHTS, solver=solver, **settings)
    f = SVC(tol=1e-8, **settings).fit(X, Y, sample_weight=WEIGHTS).decision_function(X)
    assert model.certificate.optimal and not model.alpha[~KEPT].any() and not model.bounds[~KEPT].any()
    assert model.margins == pytest.approx(Y * f, abs=1e-4)
    assert model.slack == pytest.approx(np.maximum(1 - Y * f, 0), abs=1e-4)
    assert model.certificate.primal == pytest.approx(model.w_norm**2 / 2 + model.bounds @ model.slack)
    assert len(model.to_frame()) == len(X) and alpha_is_unique(model)


@pytest.mark.parametrize("kernel", ["linear", "rbf"])
def test_a_weight_of_0_is_as_if_the_point_were_not_there(kernel):
    far = np.where(KEPT[:, None], X, 1e12)
    model, without = fit(far, Y, kernel=kernel, sample_weight=KEPT), fit(X[KEPT], Y[KEPT], kernel=kernel)
    assert model.alpha[KEPT] == pytest.approx(without.alpha) and model.b == pytest.approx(without.b)
    assert fit(X, Y, kernel=kernel, start=model).b == pytest.approx(fit(X, Y, kernel=kernel).b)


def test_a_hard_margin_ignores_a_point_of_weight_0():
    model = fit([[0], [2], [2], [-3]], [0, 1, 0, 1], C=math.inf, sample_weight=[1, 5, 0, 0])
    assert model.certificate.optimal and model.alpha == pytest.approx([0.5, 0.5, 0, 0])
    assert model.slack == pytest.approx([0, 0, 2, 5])


@pytest.mark.parametrize("solver", SOLVERS)
def test_weights_of_many_sizes_on_many_points(solver):
    many, signs = generate("moons", 700)
    weights = 10 ** np.random.RandomState(0).uniform(-12, 3, 700)
    assert fit(many, signs, kernel="rbf", sample_weight=weights, solver=solver).certificate.optimal


@pytest.mark.parametrize(
    ("weights", "words"),
    [
        ([1, -1, 1], "row 1 .* has -1"),
        ([1, 1, np.nan], "row 2 .* has nan"),
        ([np.inf, 1, 1], "row 0 .* has inf"),
        ([1, 1], "each of X's 3 rows"),
        (2.0, "each of X's 3 rows"),
        (["a", "b", "c"], "real numbers"),
        ([1, 0, 0], "all of class 'yes'"),
    ],
)
def test_bad_weights(weights, words):
    with pytest.raises(InputError, match=words):
        fit([[0], [1], [2]], ["no", "yes", "yes"], sample_weight=weights)
