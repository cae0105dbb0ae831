import json
from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest

import svm_core
from svm_core.datasets.generators import generate, six_points
from svm_core.driver import Clock
from svm_core.fitting import read_problem
from svm_core.path import AT_BOUND, AT_ZERO, FREE, follow_path
from tests.core.judge import ordinary_problem, true_gap

CASES = json.loads((Path(__file__).parent / "cases.json").read_text())
TWO_POINTS = [[0, 0], [1, 0]], [-1, 1]


def whole_path(X, y, C_range=(1e-3, 1e3), seconds=np.inf, **settings):
    return follow_path(read_problem(X, y, **settings), C_range, Clock(seconds))


@pytest.mark.parametrize(("kernel", "corner"), [("linear", 2), ("rbf", 1 / (1 - np.exp(-1)))])
def test_two_points(kernel, corner):
    path = whole_path(*TWO_POINTS, kernel=kernel, gamma=1)
    assert path.breakpoints == pytest.approx([corner], rel=1e-12)
    assert path.settled == path.breakpoints[0]
    assert path.events == (((0, AT_BOUND, FREE), (1, AT_BOUND, FREE)),)
    for C in (1e-3, 0.5, corner, 7, 1e3):
        assert path.at(C).alpha == pytest.approx([min(C, corner)] * 2)


@pytest.mark.parametrize(
    ("C_range", "settled"), [((1, 2), 2), ((2, 3), 2), ((0.1, 1), None), ((5, 1e100), 5), ((1e-100, 1), None)]
)
def test_the_ends_are_not_breakpoints(C_range, settled):
    path = whole_path(*TWO_POINTS, C_range=C_range)
    assert path.knots.tolist() == list(C_range) and not len(path.breakpoints)
    assert path.settled == settled
    assert all(path.at(C).certificate.optimal for C in C_range)


def test_six_points_settle_at_a_quarter():
    path = whole_path(*six_points())
    assert path.settled == pytest.approx(0.25)
    assert path.at(1e3).alpha == pytest.approx([0, 1 / 8, 1 / 8, 1 / 4, 0, 0])


@pytest.mark.parametrize("case", [c for c in CASES if "raises" not in c["expect"]], ids=lambda c: c["name"])
def test_closed_forms(case, either_back_end):
    settings = dict(case["settings"])
    C = min(float(settings.pop("C")), 1e3)
    model = svm_core.c_path(case["X"], case["y"], **settings).at(C)
    assert model.certificate.optimal
    for name, expected in case["expect"].items():
        found = model.decision_function(case["X"]) if name == "f" else getattr(model, name)
        assert found == pytest.approx(expected, rel=1e-6, abs=1e-9)


def test_no_breakpoints_while_w_is_zero():
    path = whole_path([[0], [1], [2], [3], [4]], [-1, -1, 1, -1, -1])
    assert not len(path.breakpoints) and path.settled is None
    assert path.at(30).w_norm == 0


def test_repeating_every_point_only_rescales_C():
    X, y = generate("moons", 30, noise=2)
    once = svm_core.c_path(X, y, C_range=(3e-3, 3e3))
    thrice = svm_core.c_path(np.tile(X, (3, 1)), np.tile(y, 3))
    assert 3 * thrice.breakpoints == pytest.approx(once.breakpoints, rel=1e-8)


@pytest.mark.parametrize("seed", range(90))
def test_degenerate_problems(seed, monkeypatch):
    # `at` would mend a wrong path with the finish, and hide it.
    monkeypatch.delattr("svm_core.path.finished")
    X, y, settings = ordinary_problem(seed)
    del settings["C"]
    path = whole_path(X, y, C_range=(1e-3, 1e3) if seed % 2 else (0.5, 100), **settings)
    knots = path.knots
    assert (np.diff(knots) > 0).all() and path.alphas.shape == (len(knots), len(y))

    for left, right in np.random.RandomState(seed).permutation(list(pairwise(knots)))[:3]:
        C = 0.7 * left + 0.3 * right
        before, model, after = path.at(left), path.at(C), path.at(right)
        assert before.certificate.optimal and model.certificate.optimal and after.certificate.optimal
        assert true_gap(X, y, model, **settings) < 1e-6
        line = 0.7 * before.alpha + 0.3 * after.alpha
        assert model.alpha == pytest.approx(line, abs=1e-7 * line.max())
        cold = svm_core.fit(X, y, C=C, **settings)
        assert model.decision_function(X) == pytest.approx(cold.decision_function(X), abs=1e-5)

    # Unlike α, Kc is unique. It must bend at every breakpoint, and some point must change its state.
    Kc = np.array([path.unit.K @ (alpha * path.unit.y) for alpha in path.alphas])
    slopes = np.diff(Kc, axis=0) / np.diff(knots)[:, None]
    assert (np.abs(np.diff(slopes, axis=0)).max(axis=1) * path.breakpoints > 1e-6).all()
    assert len(path.events) == len(path.breakpoints) and all(path.events)


def test_events_agree_with_the_solutions():
    path = whole_path(*generate("moons", 30, noise=2), kernel="rbf", class_weight={1: 2.5})
    models = [path.at((left + right) / 2) for left, right in pairwise(path.knots)]
    states = [np.select([m.alpha == 0, m.alpha == m.bounds], [AT_ZERO, AT_BOUND], FREE) for m in models]
    for events, (old, new) in zip(path.events, pairwise(states), strict=True):
        assert events == tuple((i, old[i], new[i]) for i in np.flatnonzero(old != new))


def test_the_path_is_frozen_and_small():
    path = svm_core.c_path(*TWO_POINTS)
    assert [name for name in dir(path) if not name.startswith("_")] == ["at", "breakpoints"]
    with pytest.raises(ValueError, match="read-only"):
        path.breakpoints[0] = 1
    with pytest.raises(AttributeError):
        path.breakpoints = None


@pytest.mark.parametrize("C", [0, 9e-4, 1001, np.inf, np.nan, "1", None, True, [1], 10**400])
def test_a_bad_C_is_refused(C):
    with pytest.raises(svm_core.InputError, match="range"):
        svm_core.c_path(*TWO_POINTS).at(C)


@pytest.mark.parametrize(
    "C_range", [(1, 1), (2, 1), (0, 1), (1, np.inf), (np.nan, 1), 5, "12", (1, 2, 3), None]
)
def test_a_bad_range_is_refused(C_range):
    with pytest.raises(svm_core.InputError, match="C_range"):
        svm_core.c_path(*TWO_POINTS, C_range=C_range)


def test_bad_data_and_too_much_work_are_refused():
    with pytest.raises(svm_core.InputError, match="two classes"):
        svm_core.c_path([[0], [1]], [1, 1])
    with pytest.raises(svm_core.InputError, match="at most 2,000 points"):
        svm_core.c_path(*generate("moons", 2001))
    with pytest.raises(svm_core.InputError, match="fewer points"):
        whole_path(*generate("moons", 50), seconds=0)
    with pytest.raises(svm_core.InputError, match="double precision"):
        svm_core.c_path(*generate("moons", 50, noise=3), C_range=(1, 1e30))
