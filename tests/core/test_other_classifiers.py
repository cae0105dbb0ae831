import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression, Perceptron

from svm_core.other_classifiers import logistic_regression, perceptron


def blobs(seed, apart):
    rng = np.random.default_rng(seed)
    y = rng.permutation(np.resize([-1.0, 1.0, 1.0], rng.integers(4, 120)))
    return rng.normal(size=(len(y), 2)) + np.outer(y, [apart, apart / 2]) + rng.normal(size=2), y


@pytest.mark.parametrize("C", [1e-3, 1, 1e3])
@pytest.mark.parametrize("seed", range(8))
def test_logistic_regression_is_scikit_learns(seed, C):
    X, y = blobs(seed, apart=seed / 2)
    weights, middle = np.where(y > 0, 1.0, 1 + seed % 2), X.mean(axis=0)
    line = logistic_regression(X, y, C * weights)
    peer = LogisticRegression(C=C, solver="newton-cholesky", tol=1e-13, max_iter=500)
    peer.fit(X - middle, y, sample_weight=weights)
    assert line.converged
    assert line.decision(X) == pytest.approx(peer.decision_function(X - middle), rel=1e-6, abs=1e-7)


@pytest.mark.parametrize("C", [1e-6, 1, 1e6])
@pytest.mark.parametrize(("unit", "shift"), [(1e-6, 0), (1, 1e6), (1e6, 0)])
def test_the_logistic_line_is_stationary_at_any_scale(unit, shift, C):
    X, y = blobs(1, apart=4)
    line = logistic_regression(unit * X + shift, y, np.full(len(y), C))
    assert line.converged
    assert line.decision.w == pytest.approx((line.alpha * y) @ (unit * (X - X.mean(axis=0))), rel=1e-5)
    assert abs(line.alpha @ y) <= 1e-6 * line.alpha.sum()


@pytest.mark.parametrize("seed", range(12))
def test_the_perceptron_is_scikit_learns(seed):
    X, y = blobs(seed, apart=seed / 2)
    line, peer = perceptron(X, y, 30), Perceptron(shuffle=False, tol=None, max_iter=30).fit(X, y)
    assert [*line.decision.w, line.decision.b] == pytest.approx([*peer.coef_[0], *peer.intercept_])
    assert line.decision.w == pytest.approx((line.alpha * y) @ X)
    assert line.converged == bool((y * line.decision(X) > 0).all())
