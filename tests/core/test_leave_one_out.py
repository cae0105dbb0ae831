"""Leave-one-out, against a fit from nothing for every point."""

import math

import numpy as np
import pytest
from sklearn.model_selection import LeaveOneOut, cross_val_predict
from sklearn.svm import SVC

from svm_core import NotSeparableError, fit, leave_one_out
from svm_core.datasets.generators import generate
from svm_core.left_out import verdicts


def brute_force(X, y, sample_weight=None, **settings):
    weights, wrong = np.ones(len(y)) if sample_weight is None else sample_weight, []
    for i, rest in enumerate(~np.eye(len(y), dtype=bool)):
        if not weights[rest & (y == y[i])].any():
            wrong.append(True)
            continue
        f = fit(X[rest], y[rest], sample_weight=weights[rest], **settings).decision_function(X[[i]])[0]
        wrong.append(bool((f > 1e-9) != (y[i] > 0)))
    return wrong


def test_the_exercise():
    X, y = [(0, 0), (1, 0), (0, 1), (4, 4), (6, 6), (7, 6), (6, 7), (9, 9)], ["a"] * 4 + ["b"] * 4
    wrong = leave_one_out(X, y, C=math.inf)
    assert wrong.dtype == bool and np.flatnonzero(wrong).tolist() == [3]
    assert [each.point for each in verdicts(fit(X, y, C=math.inf)) if each.refitted] == [3, 4]


@pytest.mark.parametrize("settings", [{}, {"kernel": "rbf", "C": 30}, {"class_weight": "balanced"}])
def test_against_scikit_learn(settings):
    X, y = generate("moons", 60, noise=2, balance=0.3)
    settings = {"kernel": "linear", "gamma": 1.5, **settings}
    predicted = cross_val_predict(SVC(tol=1e-8, **settings), X, y, cv=LeaveOneOut())
    assert leave_one_out(X, y, **settings).tolist() == (predicted != y).tolist()


@pytest.mark.parametrize("seed", range(60))
def test_small_problems_with_twins_and_ties(seed):
    rng = np.random.RandomState(seed)
    n = rng.randint(3, 14)
    X, y = rng.randint(-2, 3, (n, 2)), np.append([-1, 1], rng.choice([-1, 1], n - 2))
    settings = {
        "C": rng.choice([0.02, 0.3, 10]),
        "kernel": rng.choice(["linear", "linear", "rbf", "quadratic"]),
        "gamma": 0.5,
        "class_weight": [None, "balanced"][seed % 2],
        "sample_weight": None if seed % 3 else np.append([1, 2], rng.randint(0, 3, n - 2)),
    }
    assert leave_one_out(X, y, **settings).tolist() == brute_force(X, y, **settings)


def test_a_point_with_no_multiplier_can_hold_b_in_place():
    # With no free support vector, the last point alone keeps b from drifting to where it is wrong.
    X, y = np.array([[0.0], [1], [30]]), np.array([-1, 1, 1])
    verdict = {each.point: each for each in verdicts(fit(X, y, C=0.01))}[2]
    assert verdict.refitted and leave_one_out(X, y, C=0.01).tolist() == brute_force(X, y, C=0.01)


def test_refits_are_warm_and_only_for_support_vectors(steps_taken):
    X, y = generate("moons", 150, noise=2)
    model = fit(X, y, kernel="rbf", C=10)
    steps_taken.clear()
    refitted = [each.point for each in verdicts(model) if each.refitted]
    assert refitted and model.alpha[refitted].all() and set(steps_taken) == {"active-set"}


def test_the_default_gamma_comes_from_all_the_points_and_a_hard_margin_must_exist():
    X, y = generate("moons", 40, noise=2)
    expected = brute_force(X, y, kernel="rbf", C=math.inf, gamma=1 / X.var(axis=0).sum())
    assert leave_one_out(X, y, kernel="rbf", C=math.inf).tolist() == expected
    with pytest.raises(NotSeparableError):
        leave_one_out(X, y, C=math.inf)


def test_an_indefinite_kernel_refits_every_point_and_warns():
    X, y = generate("moons", 30)
    with pytest.warns(RuntimeWarning, match="negative eigenvalue"):
        wrong = leave_one_out(X, y, kernel="sigmoid", gamma=2)
    assert wrong.tolist() == brute_force(X, y, kernel="sigmoid", gamma=2)
