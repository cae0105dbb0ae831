from functools import cache
from pathlib import Path

import numpy as np
import pytest
from sklearn.datasets import load_svmlight_file
from sklearn.svm import SVC

import svm_core
from svm_core.datasets.generators import generate
from tests.core.judge import SOLVERS, ordinary_problem

PUBLIC_DATA = Path(__file__).parents[3] / "shared" / "data"
needs_public_data = pytest.mark.skipif(not PUBLIC_DATA.is_dir(), reason="the public data sets are absent")
pytestmark = [pytest.mark.parametrize("solver", SOLVERS), pytest.mark.usefixtures("either_back_end")]


@cache
def solved_by_scikit_learn(seed):
    X, y, settings = ordinary_problem(seed)
    X = X - X.mean(axis=0)
    settings |= {"C": min(settings["C"], 10), "gamma": 0.5 / X.shape[1]}
    return X, y, settings, SVC(tol=1e-6, **settings).fit(X, y)


@pytest.mark.parametrize("seed", range(18))
def test_it_agrees_with_scikit_learn(seed, solver):
    X, y, settings, peer = solved_by_scikit_learn(seed)
    model = svm_core.fit(X, y, solver=solver, **settings)
    assert model.decision_function(X) - model.b == pytest.approx(
        peer.decision_function(X) - peer.intercept_, abs=2e-3
    )
    assert model.b_interval[0] - 2e-3 <= peer.intercept_[0] <= model.b_interval[1] + 2e-3


@pytest.mark.parametrize("kernel", ["linear", "rbf", "poly"])
def test_the_hard_margin_is_the_limit_of_large_C(kernel, solver):
    X, y = generate("outlier", 80)
    hard = svm_core.fit(X, y, C=np.inf, kernel=kernel, solver=solver)
    assert hard.certificate.optimal
    assert hard.margins.min() == pytest.approx(1)
    assert hard.margins == pytest.approx(svm_core.fit(X, y, C=1e6, kernel=kernel).margins, rel=1e-7)


@needs_public_data
def test_heart_scale(solver):
    X, y = load_svmlight_file(PUBLIC_DATA / "heart_scale")
    model = svm_core.fit(X.toarray(), y, kernel="rbf", gamma=1 / 13, solver=solver)
    assert (model.certificate.dual, model.b) == pytest.approx((100.877292, -0.424508), abs=1e-6)
    assert (np.sum(model.alpha > 0), np.sum(model.alpha == 1)) == (132, 107)


@needs_public_data
@pytest.mark.parametrize(
    ("settings", "error"), [({"C": 1e4}, 0.27), ({"C": 0.01}, 0.26), ({"kernel": "rbf", "gamma": 1}, 0.16)]
)
def test_the_mixture_example(settings, error, solver):
    data = svm_core.read_points(PUBLIC_DATA / "mixture.csv")
    model = svm_core.fit(data.X, data.y, solver=solver, **settings)
    assert np.mean(model.predict(data.X) != data.y) == error
    assert (model.b_interval[0] < model.b_interval[1]) == (settings.get("C") == 0.01)
