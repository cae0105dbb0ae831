import dataclasses
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd
import pytest

import svm_core
from svm_core.datasets.generators import generate
from svm_core.diagnosis import alpha_is_unique, is_separable
from svm_core.field import decision_grid

X, Y = [[0, 0], [1, 0], [3, 0], [4, 0]], [0, 0, 1, 1]


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"X": [[0, 0], [1], [3, 0], [4, 0]]}, "same count"),
        ({"X": [["a", 0]] * 4}, "real numbers"),
        ({"X": np.array(X) * 1j}, "real numbers"),
        ({"X": [0, 1, 3, 4]}, "a row for each point"),
        ({"X": [[0, 0], [1, np.nan], [3, 0], [4, 0]]}, "row 1"),
        ({"X": np.array(X) * 1e200}, "beyond double precision"),
        ({"X": np.zeros((20_001, 1))}, "20,000"),
        ({"X": np.zeros((0, 2)), "y": []}, "two classes"),
        ({"y": [0, 1]}, "one label for each"),
        ({"y": [0, 1, 2, 2]}, "has 3"),
        ({"y": [0, 0, np.nan, np.nan]}, "missing"),
        ({"y": ["a", "a", np.nan, np.nan]}, "missing"),
        ({"y": ["a", "a", None, None]}, "missing"),
        *(({"C": C}, "C must") for C in (0, -1, np.nan, -np.inf, "1", None)),
        ({"kernel": "sigmoid"}, "kernel must"),
        ({"kernel": "rbf", "gamma": 0}, "gamma must"),
        ({"kernel": "poly", "degree": 2.5}, "degree must"),
        ({"kernel": "poly", "coef0": -1}, "coef0 must"),
        ({"solver": "newton"}, "solver must"),
        ({"class_weight": "even"}, "class_weight must"),
        ({"class_weight": {7: 1}}, "names 7"),
        ({"class_weight": {1: -2}}, "weight must"),
    ],
)
def test_bad_input_names_its_cause(change, words):
    with pytest.raises(svm_core.InputError, match=words):
        svm_core.fit(**{"X": X, "y": Y, **change})


def test_a_parameter_that_the_kernel_lacks_is_ignored():
    assert svm_core.fit(X, Y, gamma=-1, degree="x").w == pytest.approx([1, 0])
    assert svm_core.fit(X, Y, kernel="rbf", degree=0, coef0=-1).w is None


def test_the_default_gamma():
    default, explicit = (svm_core.fit(X, Y, kernel="rbf", gamma=gamma) for gamma in (None, 1 / 2.5))
    assert default.alpha == pytest.approx(explicit.alpha)
    assert svm_core.fit([[0.1]] * 3, [0, 1, 1], kernel="rbf").decision_function([[5]]) == 1


@pytest.mark.parametrize("labels", [["b", "b", "a", "a"], [False, False, True, True], [10, 10, 9, 9]])
def test_pandas_input_and_labels_come_back(labels):
    model = svm_core.fit(pd.DataFrame(X), pd.Series(labels))
    assert model.predict(X).tolist() == labels
    assert model.classes.tolist() == sorted(set(labels))
    with pytest.raises(svm_core.InputError, match="3 columns"):
        model.predict([[1, 2, 3]])


def test_a_solution_is_frozen_and_owns_its_data():
    points = np.array(X, dtype=float)
    model = svm_core.fit(points, Y, kernel="rbf")
    before = model.decision_function(X)
    points[:] = 0
    assert (model.decision_function(X) == before).all()
    with pytest.raises(dataclasses.FrozenInstanceError):
        model.b = 0
    with pytest.raises(ValueError, match="read-only"):
        model.alpha[0] = 1


def test_fits_in_threads_do_not_disturb_each_other():
    def alpha(solver):
        return svm_core.fit(*generate("moons"), kernel="rbf", solver=solver).alpha.tolist()

    solvers = ["primal", "dual", "smo"] * 3
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(alpha, solvers)) == list(map(alpha, solvers))


@pytest.mark.parametrize(
    "settings", [{}, {"kernel": "rbf"}, {"kernel": "poly", "degree": 5}, {"kernel": "poly", "coef0": 0}]
)
def test_the_grid_is_the_decision_function(settings):
    points, y = generate("moons", 60)
    model = svm_core.fit(points + 1, y, **settings)
    xs, ys = np.linspace(-1, 3, 7), np.linspace(0, 2, 5)
    expected = model.decision_function([(x, y) for y in ys for x in xs])
    assert decision_grid(model, xs, ys).ravel() == pytest.approx(expected, abs=1e-8)


@pytest.mark.parametrize(
    ("points", "labels", "settings", "unique"),
    [
        (X, Y, {}, True),
        ([*X, [1, 0]], [*Y, 0], {}, False),
        ([*X, [1, 0]], [*Y, 0], {"kernel": "rbf", "C": 100}, False),
        ([*X, [1, 0]], [*Y, 0], {"C": 0.001}, True),
        # On the margin with α = 0, and unable to take any.
        ([*X, [1, 1]], [*Y, 0], {}, True),
        ([*X, [1, 1], [1, -1]], [*Y, 0, 0], {}, False),
    ],
)
def test_whether_alpha_is_unique(points, labels, settings, unique):
    for solver in ("dual", "smo"):
        assert alpha_is_unique(svm_core.fit(points, labels, solver=solver, **settings)) == unique


@pytest.mark.parametrize(
    ("name", "settings", "separable"),
    [
        ("outlier", {}, True),
        ("circles", {}, False),
        ("circles", {"kernel": "poly", "degree": 2}, True),
        ("circles", {"kernel": "poly", "degree": 3, "coef0": 0}, False),
        ("spirals", {"kernel": "rbf"}, True),
    ],
)
def test_whether_a_hard_margin_exists(name, settings, separable):
    assert is_separable(svm_core.fit(*generate(name, noise=0.5), C=1e-3, **settings)) == separable
