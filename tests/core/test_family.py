"""`fit`'s relatives: against scikit-learn, against closed forms, and on random problems."""

import math
import pickle
from collections import Counter

import numpy as np
import pandas as pd
import pytest
from sklearn.multiclass import OneVsRestClassifier
from sklearn.svm import SVC, SVR, NuSVC, OneClassSVM

import svm_core
from svm_core import InputError, NotSeparableError, fit, fit_multiclass, fit_nu, fit_one_class, fit_regression
from svm_core.datasets.generators import generate
from svm_core.driver import Clock
from svm_core.fitting import fit_problem
from svm_core.parts import read_parts, solve_parts
from tests.core.family_judge import GAPS, family_problem, offered, verdict
from tests.core.real_data import real

MOONS, SIGNS = generate("moons", 60, noise=1.5)
ARGUMENTS = {
    "nu": (MOONS, SIGNS),
    "regression": (MOONS, np.sin(2 * MOONS[:, 0]) + 0.3 * SIGNS),
    "one_class": (MOONS,),
    "multiclass": (MOONS, np.where(MOONS[:, 0] > 1, 2, SIGNS)),
}
each_task = pytest.mark.parametrize("task", ARGUMENTS)
each_kernel = pytest.mark.parametrize("kernel", ["linear", "rbf", "poly"])


def fitted(task, *arguments, **settings):
    return getattr(svm_core, f"fit_{task}")(*(arguments or ARGUMENTS[task]), **{"kernel": "rbf", **settings})


def values(model, X=MOONS):
    return getattr(model, "decision_function", model.predict)(X)


def assert_agrees(task, arguments, peer, **settings):
    X = arguments[0]
    settings |= {"gamma": 1 / X.shape[1], "coef0": 1.0}
    model, theirs = fitted(task, *arguments, **settings), peer(tol=1e-7, **settings).fit(*arguments)
    assert model.certificate.optimal and abs(GAPS[task](*arguments, model, **settings)) < 1e-8
    expected = values(theirs, 0.9 * X)
    assert values(model, 0.9 * X) == pytest.approx(expected, abs=2e-4 * np.abs(expected).max())
    return model, theirs


@each_kernel
@pytest.mark.parametrize(("name", "label"), [("penguins", "Adelie"), ("iris", 2), ("breast_cancer", 1)])
def test_nu_agrees_with_scikit_learn_and_bounds_the_two_shares(name, label, kernel):
    X, y = real(name)
    model, peer = assert_agrees("nu", (X, y := y == label), NuSVC, nu=0.3, kernel=kernel)
    margins = np.where(y, 1, -1) * model.decision_function(X)
    assert np.mean(margins < 1 - 1e-6) <= 0.3 <= np.mean(model.alpha > 0)
    assert (model.predict(X) == peer.predict(X)).all()
    assert pytest.approx(np.abs(peer.dual_coef_).max(), rel=1e-3) == model.C


@each_kernel
@pytest.mark.parametrize("name", ["diabetes", "penguins"])
def test_regression_agrees_with_scikit_learn(name, kernel):
    X, y = real(name)
    arguments = (X, y) if name == "diabetes" else (X[:, :3], X[:, 3])
    model, peer = assert_agrees("regression", arguments, SVR, C=2, epsilon=0.2, kernel=kernel)
    assert model.b == pytest.approx(peer.intercept_[0], rel=1e-3, abs=1e-3)
    assert model.w is None if kernel != "linear" else model.w == pytest.approx(peer.coef_[0], abs=1e-3)


@each_kernel
@pytest.mark.parametrize("name", ["penguins", "iris", "wine"])
def test_one_class_agrees_with_scikit_learn_and_bounds_the_outliers(name, kernel):
    # A plane must be able to part the points from the origin.
    X = real(name)[0] + 2 * (kernel == "linear")
    model, _ = assert_agrees("one_class", (X,), OneClassSVM, nu=0.21, kernel=kernel)
    assert np.mean(model.predict(X) == -1) <= 0.21 <= np.mean(model.alpha > 0)
    assert (model.predict(X)[model.alpha < 1] == 1).all()


@pytest.mark.parametrize(
    ("name", "kernel"),
    [("penguins", "linear"), ("penguins", "rbf"), ("iris", "linear"), ("wine", "poly"), ("digits", "rbf")],
)
def test_one_against_one_agrees_with_scikit_learn(name, kernel):
    X, y = real(name)
    model, peer = assert_agrees("multiclass", (X, y), SVC, kernel=kernel, class_weight="balanced")
    assert (model.predict(X) == peer.predict(X)).all() and (model.classes == peer.classes_).all()


@pytest.mark.parametrize("name", ["penguins", "iris"])
def test_one_against_the_rest_agrees_with_scikit_learn(name):
    def peer(strategy, **settings):
        return OneVsRestClassifier(SVC(**settings))

    X, y = real(name)
    model, theirs = assert_agrees("multiclass", (X, y), peer, kernel="rbf", strategy="ovr")
    assert (model.predict(X) == theirs.predict(X)).all()


@pytest.mark.parametrize("extreme", [False, True])
@each_task
def test_random_problems_get_no_false_certificate(task, extreme):
    count = 9 if task == "multiclass" else 30
    found = Counter(verdict(task, *family_problem(task, seed, extreme)) for seed in range(count))
    assert set(found) <= {"certified", "no margin", *["approximate"] * extreme}, found
    assert found["certified"] > count / 3


@each_task
def test_many_points_are_certified(task, either_back_end):
    X, y = generate("moons", 500, noise=1.5)
    labels = {"nu": [y], "regression": [X[:, 0] * y], "one_class": [], "multiclass": [y + (X[:, 0] > 1)]}
    assert verdict(task, (X, *labels[task]), {"kernel": "rbf"}) == "certified"


@pytest.mark.parametrize("scale", [1e-30, 1, 1e30])
@pytest.mark.parametrize("nu", [1e-9, 0.5, 1])
def test_nu_on_two_points(nu, scale):
    model = fit_nu([[0, 0], [2 * scale, 0]], ["a", "b"], nu=nu)
    assert model.certificate.optimal and model.b == pytest.approx(-1)
    assert model.w * scale == pytest.approx([1, 0]) and model.alpha * scale**2 == pytest.approx(0.5)
    assert model.C * scale**2 == pytest.approx(0.5 / nu)


def test_at_nu_of_one_w_joins_the_means():
    model = fit_nu(MOONS, SIGNS, nu=1)
    assert model.certificate.optimal and model.alpha == pytest.approx(model.C)
    assert model.w == pytest.approx(model.C * SIGNS @ MOONS)


def test_nu_gives_the_fit_of_its_C():
    model = fitted("nu")
    assert values(model) == pytest.approx(values(fit(MOONS, SIGNS, kernel="rbf", C=model.C)), abs=1e-7)


def test_a_nu_that_fails_is_refused_with_the_range_that_works():
    # The reduced hulls part once each holds over two of its four points: at ν above ½.
    X, y = np.array([[-3, -2, -1, 1, -1, 1, 2, 3]]).T, np.repeat([0, 1], 4)
    with pytest.raises(InputError, match=r"margin vanishes.* A ν from 0.51 to 1 works"):
        fit_nu(X, y, nu=0.5)
    assert fit_nu(X, y, nu=0.51).certificate.optimal
    with pytest.raises(InputError, match="infeasible") as refusal:
        fit_nu([[0], [1], [5]], [0, 0, 1], nu=0.7)
    assert offered(str(refusal.value)) == [0.6666]
    assert fit_nu([[0], [1], [5]], [0, 0, 1], nu=2 / 3).certificate.optimal


def test_where_no_nu_works_another_remedy_is_named():
    with pytest.raises(InputError, match=r"No ν gives a margin.*RBF"):
        fit_nu([[-1], [0], [5]], [0, 1, 0])
    with pytest.raises(InputError, match=r"No ν gives a margin.*RBF"):
        fit_one_class([[-1], [1]])


@pytest.mark.parametrize("scale", [1e-30, 1, 1e30])
@pytest.mark.parametrize(("epsilon", "slope"), [(0, 1), (0.25, 0.75)])
def test_regression_on_two_points(epsilon, slope, scale):
    model = fit_regression([[-1], [1]], [2 * scale, 4 * scale], C=10 * scale, epsilon=epsilon * scale)
    assert model.certificate.optimal and model.certificate.primal / scale**2 == pytest.approx(slope**2 / 2)
    assert model.predict([[0], [1]]) / scale == pytest.approx([3, 3 + slope])
    assert model.alpha / scale == pytest.approx([-slope / 2, slope / 2])


@pytest.mark.parametrize("columns", [1, 30])
@pytest.mark.parametrize(("low", "high", "epsilon"), [(7, 7, 0), (0.1, 0.3, 0.1), (-1, 2, 1.5), (-1, 2, 50)])
def test_a_tube_that_holds_every_point_needs_no_support_vector(low, high, epsilon, columns):
    X = np.random.RandomState(0).standard_normal((40, columns))
    model = fit_regression(X, np.where(np.arange(40) < 5, low, high), C=100, epsilon=epsilon)
    assert model.certificate.optimal and not model.alpha.any()
    assert model.predict(X) == pytest.approx((low + high) / 2)


def test_one_class_in_closed_form():
    model = fit_one_class([[1], [2], [3], [4]], nu=0.375)
    assert model.alpha == pytest.approx([1, 0.5, 0, 0]) and (*model.w, model.b) == pytest.approx((2, -4))
    assert model.predict([[1], [2], [3]]).tolist() == [-1, 1, 1]
    assert fit_one_class([[5, 5]], kernel="rbf").predict([[5, 5], [5, 6]]).tolist() == [1, -1]
    everyone = fitted("one_class", nu=1)
    assert everyone.certificate.optimal and everyone.alpha == pytest.approx(1)


@pytest.mark.parametrize("strategy", ["ovo", "ovr"])
def test_two_classes_or_classes_of_one_point(strategy):
    assert values(fit_multiclass(MOONS, SIGNS, strategy=strategy)) == pytest.approx(values(fit(MOONS, SIGNS)))
    X = [[0, 0], [4, 0], [0, 4]]
    assert fit_multiclass(X, ["c", "a", "b"], C=math.inf, strategy=strategy).predict(X).tolist() == [*"cab"]


def test_tied_votes_go_to_the_first_class():
    rng = np.random.RandomState(0)
    model = fit_multiclass(rng.standard_normal((30, 2)), np.arange(30) % 3, kernel="rbf", C=100)
    places = rng.standard_normal((2000, 2))
    tied = (model.decision_function(places).round() == 1).all(axis=1)
    assert tied.any() and (model.predict(places[tied]) == 0).all()


def test_a_part_that_ran_out_of_time_gets_what_the_others_left():
    tries = []

    def fit_part(problem, clock):
        tries.append(problem)
        return fit_problem(problem, clock if len(tries) > 1 else Clock(0))

    parts = read_parts(*ARGUMENTS["multiclass"], kernel="rbf", gamma=1)
    assert all(part.certificate.optimal for part in solve_parts(parts, Clock(), fit_part))
    assert tries == [*parts.problems, parts.problems[0]]


def test_the_worst_part_speaks_for_all():
    X, y = [[0], [1], [3], [4], [3.5]], [*"aabbc"]
    with pytest.raises(NotSeparableError, match="Class 'b' against 'c': The classes are not separable"):
        fit_multiclass(X, y, C=math.inf)
    assert fit_multiclass(X[:4], y[:4], C=1e14).certificate.optimal
    assert "beyond double precision" in fit_multiclass(X, y, C=1e14).certificate.reason


@each_task
def test_a_weight_counts_as_that_many_copies(task):
    weights = np.arange(60) % 3
    model = fitted(task, gamma=1, sample_weight=weights)
    copies = fitted(task, *(np.repeat(each, weights, axis=0) for each in ARGUMENTS[task]), gamma=1)
    assert model.certificate.optimal and values(model) == pytest.approx(values(copies), abs=1e-7)
    assert task == "multiclass" or not model.alpha[weights == 0].any()


@pytest.mark.parametrize(
    "kernel", ["sigmoid", lambda A, B: np.exp(-((A[:, None] - 0.9 * B) ** 2).sum(axis=2))]
)
@each_task
def test_a_flawed_kernel_is_never_called_optimal(task, kernel):
    certificate = fitted(task, kernel=kernel, **{"nu": 0.9} if task == "nu" else {}).certificate
    assert not certificate.optimal and certificate.reason.startswith("This kernel is not")


@each_task
def test_a_function_is_certified_like_the_kernel_that_it_computes(task):
    model = fitted(task, kernel=lambda A, B: np.exp(-np.abs(A[:, None] - B).sum(axis=2)))
    assert model.certificate.optimal
    assert values(model) == pytest.approx(values(fitted(task, kernel="laplacian", gamma=1)), abs=1e-7)


@each_task
def test_out_of_time_gives_the_best_answer_and_a_remedy_that_exists(task, monkeypatch):
    monkeypatch.setattr("svm_core.family.SECONDS", 0)
    model = fitted(task)
    assert not model.certificate.optimal and np.isfinite(values(model)).all()
    assert "Try fewer points" in model.certificate.reason and "another solver" not in model.certificate.reason


@each_task
def test_a_result_reads_columns_by_name_and_survives_pickling(task):
    frame = pd.DataFrame(MOONS, columns=["u", "v"])
    model = pickle.loads(pickle.dumps(fitted(task, frame, *ARGUMENTS[task][1:])))
    assert values(model, frame[["v", "u"]]) == pytest.approx(values(fitted(task)))
    with pytest.raises(InputError, match="3 columns"):
        model.predict([[1, 2, 3]])


@pytest.mark.parametrize(
    ("task", "names"),
    [
        ("nu", "C alpha b classes decision_function w"),
        ("regression", "alpha b w"),
        ("one_class", "alpha b decision_function w"),
        ("multiclass", "classes decision_function"),
    ],
)
def test_the_public_attributes(task, names):
    assert {name for name in dir(fitted(task)) if name[0] != "_"} == {
        *names.split(),
        "certificate",
        "predict",
    }


@pytest.mark.parametrize(
    ("task", "arguments", "settings", "message"),
    [
        *(
            ("nu", (), {"nu": nu}, "nu must be a number above 0 and at most 1")
            for nu in (0, 1.1, math.nan, "1")
        ),
        ("nu", ARGUMENTS["multiclass"], {}, "exactly two classes, and y has 3"),
        ("one_class", (), {"nu": -1}, "nu must be"),
        ("one_class", (np.empty((0, 2)),), {}, "at least one point"),
        ("one_class", (), {"sample_weight": np.zeros(60)}, "Give some points a positive weight"),
        ("one_class", (), {"kernel": "cubic"}, 'kernel must be "linear"'),
        ("regression", (), {"epsilon": -1}, "epsilon must be a number from 0"),
        ("regression", (), {"C": math.inf}, "C must be a positive number"),
        ("regression", ([[0], [1]], [0, math.nan]), {}, "row 1"),
        ("regression", ([[0], [1]], ["a", "b"]), {}, "y must be a list of real numbers"),
        ("regression", ([[0], [1]], [1]), {}, "one number for each of X's 2 rows"),
        ("multiclass", (), {"strategy": "all"}, 'strategy must be "ovo" or "ovr"'),
        ("multiclass", (MOONS, np.zeros(60)), {}, "at least two classes"),
        ("multiclass", ARGUMENTS["regression"], {}, "at most 10 classes.*use fit_regression"),
        ("multiclass", (), {"sample_weight": MOONS[:, 0] <= 1}, "0 for all of class 2"),
    ],
)
def test_bad_input_is_explained(task, arguments, settings, message):
    with pytest.raises(InputError, match=message):
        fitted(task, *arguments, **settings)
