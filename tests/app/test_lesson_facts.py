"""The facts that a lesson can name, for every task."""

import math
import re
from pathlib import Path

import numpy as np
import pytest
from sklearn.linear_model import LinearRegression
from sklearn.svm import SVC, SVR, NuSVC, OneClassSVM

from svm_playground.lessons.facts import Situation, changed, read_condition
from svm_playground.lessons.measures import ANY_SCENE, FAMILY_OF
from svm_playground.scene.points import points_of
from svm_playground.views.shown import optimum_of
from tests.scenes import linked

FACTS = [*ANY_SCENE, *FAMILY_OF]
SCENES = [
    "n=40",
    "n=40&classes=3",
    "n=40&classes=3&pair=1-2",
    "n=40&classes=3&pair=2-rest&strategy=ovr&view=compare",
    "data=iris&all_columns=1",
    "data=iris&all_columns=1&task=nu",
    "data=iris&all_columns=1&task=regression&kernel=rbf",
    "n=40&task=nu",
    "n=40&task=nu&balance=0.1",
    "n=40&data=trend&test=0",
    "n=40&task=one-class",
    "data=blank&task=regression",
]


def measurer(query, changes=""):
    start = linked(query)
    scene = changed(start, changes)
    now = Situation(scene, optimum_of(scene), start)
    return lambda fact: read_condition(f"{fact} == 0").value(now)


@pytest.mark.parametrize("query", SCENES)
@pytest.mark.parametrize("start", ["n=40", "data=iris&all_columns=1&classes=3", None])
def test_a_fact_is_a_number_or_unmet_whatever_the_task_is_and_was(query, start):
    scene = linked(query)
    now = Situation(scene, optimum_of(scene), linked(start or query))
    for fact in [*FACTS, "slice_3"]:
        condition = read_condition(f"{fact.replace('[]', '[2]')} > -1e300")
        value = condition.value(now)
        assert condition.holds(now) != math.isnan(value)
        assert math.isnan(value) or not condition.unmet_need(now)


@pytest.mark.parametrize("view", ["sheet", "scores", "race", "saddle"])
def test_a_view_that_shows_no_fit_has_the_facts_of_the_board(view):
    board, other = (measurer(f"data=moons&n=40&view={name}", "C=100") for name in ("board", view))
    for fact in ("train_errors", "drift", "errors_at_lower_C"):
        assert other(fact) == board(fact) >= 0


def test_the_manual_lists_every_fact():
    manual = (Path(__file__).parents[2] / "docs/lessons.md").read_text()
    assert {fact.replace("[]", "[i]") for fact in FACTS} <= set(re.findall(r"`([^`\n]+)`", manual))


def test_the_votes_are_libsvm_s():
    query = "classes=3&n=24&test=0&noise=1.3&seed=17"
    fact, points = measurer(query), points_of(linked(query).data)
    peer = SVC(kernel="linear", tol=1e-9, decision_function_shape="ovo").fit(points.X, points.members)
    ab, ac, bc = (peer.decision_function(points.X) > 0).T
    assert [fact(f"predicted[{i + 1}]") - 1 for i in points.ids] == peer.predict(points.X).tolist()
    assert [fact(f"tied[{i + 1}]") for i in points.ids] == ((ab == bc) & (ab != ac)).tolist()
    assert (fact("svms"), fact("support_vectors")) == (3, len(peer.support_))
    assert measurer(query, "pair=1-3")("width") == pytest.approx(2 / np.linalg.norm(peer.coef_[1]), 1e-5)


def test_a_point_is_not_misplaced_in_its_own_slice():
    query = "data=penguins&classes=3&all_columns=1"
    points, fact = points_of(linked(query).data), measurer(query)
    rows = [row for row, i in enumerate(points.ids) if fact(f"misplaced[{i + 1}]")]
    assert len(rows) == fact("misplaced") > 10
    first, second = points.others.values[rows[0]]
    assert not measurer(query, f"slice_1={first}&slice_2={second}")(f"misplaced[{points.ids[rows[0]] + 1}]")


def test_nu_lies_between_its_shares_and_its_c_gives_the_same_width():
    query = "task=nu&n=50&test=0&nu=0.3"
    fact, points = measurer(query), points_of(linked(query).data)
    peer = NuSVC(kernel="linear", nu=0.3, tol=1e-9).fit(points.X, points.signs)
    assert fact("slack_share") <= 0.3 <= fact("support_share") == len(peer.support_) / 50
    assert fact("equivalent_C") == pytest.approx(np.abs(peer.dual_coef_).max(), 1e-5)
    assert measurer(query, f"task=classify&C={fact('equivalent_C')}")("width") == pytest.approx(fact("width"))


def test_the_outliers_are_libsvm_s():
    query = "task=one-class&data=islands&gamma=0.5&nu=0.2"
    fact, points = measurer(query), points_of(linked(query).data)
    outside = (
        OneClassSVM(gamma=0.5, nu=0.2, tol=1e-9).fit(points.training_X).decision_function(points.X) < -1e-5
    )
    assert fact("outliers") == outside[~points.is_test].sum()
    assert fact("test_outliers") == outside[points.is_test].sum()


def test_regression_s_errors_and_slopes_are_in_the_data_s_units():
    query = "data=trend&n=60&epsilon=0.2&standardise=1"
    fact, points = measurer(query), points_of(linked(query).data)
    centre, unit = points.training_X.mean(axis=0), points.training_X.std(axis=0)
    Z, test = (points.X - centre) / unit, points.is_test
    peers = SVR(kernel="linear", epsilon=0.2, tol=1e-9), LinearRegression()
    for peer, error, slope in zip(
        peers, ("rms_error", "squares_error"), ("slope", "squares_slope"), strict=True
    ):
        squares = (unit[1] * (peer.fit(Z[~test, :1], Z[~test, 1]).predict(Z[:, :1]) - Z[:, 1])) ** 2
        expected = (
            squares[~test].mean() ** 0.5,
            squares[test].mean() ** 0.5,
            peer.coef_.item() * unit[1] / unit[0],
        )
        assert (fact(error), fact(f"test_{error}"), fact(slope)) == pytest.approx(expected, 1e-4)
    assert fact("in_tube") == fact("points") - fact("with_slack") > 0
