import dataclasses
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from threadpoolctl import threadpool_info, threadpool_limits

import svm_core
from svm_core.datasets.generators import generate
from svm_core.diagnosis import alpha_is_unique, is_separable
from svm_core.solvers.auto import SOLVERS

X, Y = [[0, 0], [1, 0], [3, 0], [4, 0]], [0, 0, 1, 1]


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"X": [[0, 0], [1], [3, 0], [4, 0]]}, "same count"),
        ({"X": [["a", 0]] * 4}, "real numbers"),
        ({"X": np.array(X) * 1j}, "real numbers"),
        ({"X": sparse.csr_array(X)}, r"sparse.*toarray\(\)"),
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
        ({"kernel": "cubic"}, "kernel must"),
        ({"kernel": "rbf", "gamma": 0}, "gamma must"),
        ({"kernel": "poly", "degree": 2.5}, "degree must"),
        ({"kernel": "poly", "coef0": np.nan}, "coef0 must"),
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


def test_columns_are_matched_by_name():
    points, y = generate("moons", 60)
    table = pd.DataFrame(points, columns=["mass", "length"])
    model = svm_core.fit(table, y, kernel="rbf")
    f = model.decision_function(points)
    assert (model.predict(points[:, ::-1]) != model.predict(points)).any()
    for same in (
        table,
        table[["length", "mass"]],
        pd.DataFrame(points),
        table.rename(columns={"mass": "kg"}),
    ):
        assert (model.decision_function(same) == f).all()
    assert (model.predict(table[["length", "mass"]]) == model.predict(points)).all()
    for names in (["length", "age"], ["length", "length"]):
        with pytest.raises(svm_core.InputError, match=r"fitted on \['mass', 'length'\]"):
            model.predict(table.set_axis(names, axis=1))


def test_the_frame_has_a_row_for_each_point():
    table = pd.DataFrame({"f": [0, 1, 2, 10], "z": 0}, index=list("abcd"))
    frame = svm_core.fit(table, ["no", "no", "yes", "yes"], C=0.1).to_frame()
    assert list(frame) == ["f (feature)", "z", "label", "alpha", "f", "margin", "slack", "kind"]
    assert list(frame.index) == list("abcd") and list(frame["f (feature)"]) == [0, 1, 2, 10]
    assert list(frame.label) == ["no", "no", "yes", "yes"]
    assert list(frame.kind) == ["free", "bounded", "bounded", "free"]
    numbers = {"alpha": [0.01, 0.1, 0.1, 0.01], "f": [-1, -0.8, -0.6, 1], "slack": [0, 0.2, 1.6, 0]}
    for name, values in {**numbers, "margin": [1, 0.8, -0.6, 1]}.items():
        assert list(frame[name]) == pytest.approx(values)
    plain = svm_core.fit(X, Y).to_frame()
    assert list(plain)[:2] == ["x1", "x2"] and plain.kind[0] == "outside"


@pytest.mark.filterwarnings("error")
def test_a_prediction_that_overflows_is_refused():
    model = svm_core.fit(X, Y, kernel="poly", degree=5)
    with pytest.raises(svm_core.InputError, match=r"Row 1 .* beyond double precision"):
        model.predict([[1, 0], [1e200, 0]])
    far = svm_core.fit(X, Y, kernel="rbf")
    assert far.decision_function([[1e200, 0]]) == pytest.approx(far.b)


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


def test_a_fit_holds_blas_to_one_thread_and_then_lets_go(monkeypatch):
    def threads():
        return {pool["num_threads"] for pool in threadpool_info() if pool["user_api"] == "blas"}

    during = []
    monkeypatch.setitem(SOLVERS, "auto", lambda qp, c: during.append(threads()) or [])
    with threadpool_limits(2, "blas"):
        before = threads()
        svm_core.fit(X, Y)
        assert during == [{1}] and threads() == before and 2 in before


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
    assert model.decision.grid(xs, ys).ravel() == pytest.approx(expected, abs=1e-8)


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
def test_whether_alpha_is_unique(points, labels, settings, unique, either_back_end):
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
def test_whether_a_hard_margin_exists(name, settings, separable, either_back_end):
    assert is_separable(svm_core.fit(*generate(name, noise=0.5), C=1e-3, **settings)) == separable


def test_columns_that_are_reordered_and_in_capitals_are_refused():
    X = pd.DataFrame({"a": [0.0, 2.0], "b": [1.0, 1.0]})
    solution = svm_core.fit(X, [-1, 1])
    assert solution.predict(X.set_axis(["A", "B"], axis=1)).tolist() == [-1, 1]
    with pytest.raises(svm_core.InputError, match="was fitted on"):
        solution.predict(X[["b", "a"]].set_axis(["B", "A"], axis=1))
