"""A start changes how soon a task's answer comes, and never the answer. A refused ν names its range."""

import pickle
from collections import Counter

import numpy as np
import pytest

from benchmarks import family
from svm_core.datasets.generators import generate
from svm_core.driver import Clock
from svm_core.errors import NuError
from svm_core.fitting import fit_problem
from svm_core.kernels import RBF
from svm_core.parts import read_parts, solve_parts
from svm_core.tasks.nu import solve_nu
from tests.core.family_judge import GAPS, edited, family_problem, fitted, offered

TASKS = ("nu", "regression", "one_class")
each_task = pytest.mark.parametrize("task", TASKS)


def outcome(*arguments, **settings):
    try:
        return fitted(*arguments, **settings)
    except NuError as refusal:
        return refusal


def values(model, X):
    return getattr(model, "decision_function", model.predict)(X)


def checked(task, data, start, settings):
    """The warm fit, once it has been held against the cold one and the judge. None if both refuse."""
    warm, cold = outcome(task, data, start, **settings), outcome(task, data, **settings)
    if isinstance(cold, NuError):
        assert str(warm) == str(cold)
        return None
    assert warm.certificate.optimal == cold.certificate.optimal
    if cold.certificate.optimal:
        assert abs(GAPS[task](*data, warm, **settings)) <= 1e-6
        assert warm.certificate.primal == pytest.approx(cold.certificate.primal, rel=2e-6)
        f = values(cold, data[0])
        assert values(warm, data[0]) == pytest.approx(f, abs=1e-5 * max(np.abs(f).max(), abs(cold.b)))
    return warm


def run_of_edits(task, seed, extreme=False):
    (data, settings), rng, start = family_problem(task, seed, extreme), np.random.RandomState(seed), None
    for _ in range(7):
        model = checked(task, data, start, settings)
        if start and model:
            yield model._scaled.route
        start, (data, settings) = model or start, edited(data, settings, rng)


@each_task
def test_warm_equals_cold_through_random_edits(task):
    routes = Counter(route for seed in range(24) for route in run_of_edits(task, seed))
    assert routes["warm"] > routes.total() / 2 > 20, routes


def board(task, n=200):
    X, y = generate("moons", n, noise=1.5)
    return {"nu": (X, y), "regression": (X[:, :1].copy(), X[:, 1].copy()), "one_class": (X + 5,)}[task]


@pytest.mark.parametrize("kernel", ["linear", "rbf"])
@pytest.mark.parametrize(
    ("task", "settings"),
    [
        *((task, {"nu": nu}) for task in ("nu", "one_class") for nu in (0.43, 1)),
        *(("regression", {"epsilon": epsilon}) for epsilon in (0, 0.1)),
    ],
)
def test_a_drag_is_warm_and_takes_few_steps(task, settings, kernel, steps_taken):
    data, settings = board(task, 100), {**settings, "kernel": kernel, "gamma": 1}
    model = fitted(task, data, **settings)
    dragged = np.abs(model.alpha).argmax()
    for _ in range(5):
        data = [each.copy() for each in data]
        data[0][dragged] += 0.05
        if task == "regression":
            data[1][dragged] -= 0.1
        steps_taken.clear()
        fitted(task, data, model, **settings)
        assert steps_taken.total() < 25
        model = checked(task, data, model, settings)
        assert model._scaled.route == "warm"


@pytest.mark.parametrize("task", ["nu", "one_class"])
def test_a_slider_for_nu_is_warm_both_ways(task):
    data, settings = board(task, 100), {"kernel": "rbf", "gamma": 3}
    model = fitted(task, data, **settings)
    for nu in (0.52, 0.9, 1, 0.6, 0.3, 0.31):
        model = checked(task, data, model, {**settings, "nu": nu})
        assert model._scaled.route == "warm"


@pytest.mark.parametrize("kernel", ["linear", "rbf"])
@each_task
def test_a_start_from_anywhere_is_harmless(task, kernel):
    X, *labels = data = board(task, 60)
    starts = [
        fitted(task, (X[::-1] * 1e20, *(each[::-1] for each in labels)), kernel=kernel),
        fitted(task, (X * 1e-20, *labels), kernel=kernel),
        fitted(task, (np.hstack([X, X**2]), *labels), kernel=kernel),
        fitted(task, board(task, 20), kernel="poly"),
        fitted(task, data, seconds=0, nu=0.9, kernel=kernel),
        *(fitted(other, board(other, 60), kernel=kernel) for other in TASKS if other != task),
    ]
    assert all(checked(task, data, start, {"kernel": kernel}).certificate.optimal for start in starts)


def test_a_part_whose_points_stayed_takes_no_step(monkeypatch):
    X, labels = generate("moons", 90)[0], np.arange(90) % 3
    before = solve_parts(read_parts(X, labels, kernel="rbf", gamma=1), Clock())[-1]
    X[0] += 1
    monkeypatch.delattr("svm_core.solvers.warm_start.active_set_steps")
    after = fit_problem(read_parts(X, labels, kernel="rbf", gamma=1).problems[-1], Clock(), "auto", before)
    assert after.solver == "warm" and after.certificate.optimal
    assert after.alpha == pytest.approx(before.alpha, abs=1e-12)


@pytest.mark.parametrize(
    ("task", "data", "nu", "works"),
    [
        ("nu", (np.array([[-3, -2, -1, 1, -1, 1, 2, 3]]).T, np.repeat([0, 1], 4)), 0.2, (0.51, 1)),
        ("nu", ([[0], [1], [5]], [0, 0, 1]), 0.7, (0, 0.6666)),
        ("nu", ([[-1], [0], [5]], [0, 1, 0]), 0.5, None),
        ("one_class", ([[-1], [1], [2], [3]],), 0.1, (0.51, 1)),
        ("one_class", ([[-1], [1]],), 0.5, None),
    ],
)
def test_a_refusal_carries_its_cause_and_its_range(task, data, nu, works):
    refusal = pickle.loads(pickle.dumps(outcome(task, data, nu=nu, kernel="linear")))
    assert refusal.works == works and offered(str(refusal)) == [end for end in works or () if end]
    assert str(refusal).startswith(f"{refusal.cause} ") and f"ν = {nu}" in refusal.cause
    assert "works" not in refusal.cause


@pytest.mark.parametrize(("kernel", "noise"), [("linear", 1.5), ("linear", 3), ("poly", 3)])
def test_the_range_is_tight_and_found_in_few_steps(kernel, noise, steps_taken):
    data = generate("moons", 200, noise=noise)
    low, high = outcome("nu", data, nu=0.01, kernel=kernel).works
    assert steps_taken.total() < 1000
    assert all(fitted("nu", data, nu=nu, kernel=kernel).certificate.optimal for nu in (low, high))
    assert outcome("nu", data, nu=low - 0.01, kernel=kernel).works == (low, high)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("gamma", [0.03, 0.3])
def test_a_range_that_ends_at_double_precision_works_for_a_cold_fit(gamma, seed):
    data, kernel = generate("moons", 200, noise=3, seed=seed), {"kernel": "rbf", "gamma": gamma}
    low, _ = outcome("nu", data, nu=0.01, **kernel).works
    assert fitted("nu", data, nu=low, **kernel).certificate.optimal


def test_a_part_keeps_the_kind_of_its_refusal():
    parts = read_parts([[-1], [0], [5], [9]], [0, 1, 0, 2])
    with pytest.raises(NuError, match=r"^Class 0 against 1: At ν = 0.5 the margin vanishes.*Use RBF"):
        solve_parts(parts, Clock(), lambda problem, clock: solve_nu(problem, 0.5, clock)._solution)


@pytest.mark.parametrize("name", ["ν = 0.5", "Regression", "One class"])
def test_a_drag_seldom_works_out_the_whole_product(name, monkeypatch):
    task, settings, whole = family.TASKS[name], {"kernel": "rbf", "gamma": 1}, []
    X, *labels = task.make(600)
    parts, expansion = task.fit(X, *labels, starts=[], **settings), RBF.expansion

    def counted(kernel, at, centres, c):
        whole.append(min(len(at), len(centres)) >= len(X))
        return expansion(kernel, at, centres, c)

    monkeypatch.setattr(RBF, "expansion", counted)
    for _ in range(10):
        X = X.copy()
        X[np.abs(parts[0].alpha).argmax()] += 0.02
        parts = task.fit(X, *labels, starts=parts, **settings)
        assert parts[0].certificate.optimal
    assert whole and sum(whole) < 10
