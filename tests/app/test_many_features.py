"""The view that compares the fit on two columns with the fit on all."""

import json

import numpy as np
import pytest
from sklearn.svm import SVC, SVR

from svm_playground.scene.actions import apply_action
from svm_playground.scene.changes import change_setting
from svm_playground.scene.points import points_of
from svm_playground.scene.scales import model_inputs, model_targets
from svm_playground.session.frame import build_frame
from svm_playground.views.shown import show
from svm_playground.wording import short
from tests.app.exhibits import (
    assert_is_sound,
    buttons,
    exhibit,
    places_of,
    plotted,
    pressed,
    scene_in,
    table_of,
    table_with,
    training,
)
from tests.app.visits import bringing
from tests.scenes import (
    blocks_in,
    edited,
    frame_of,
    linked,
    traces_of,
    typeset_frame_of,
    words_of,
)


@pytest.mark.parametrize("is_on", [0, 1])
@pytest.mark.parametrize("query", ["data=iris", "data=penguins&classes=3&kernel=rbf&C=3"])
def test_the_scores_are_scikit_learns_for_the_switch_off_and_on(query, is_on):
    scene = linked(f"{query}&view=columns&all_columns={is_on}")
    rows = table_of(scene)
    assert [row["Fit on"] for row in rows] == ["2 columns", "All 4 columns"]
    for row, all_columns in zip(rows, (False, True), strict=True):
        each = change_setting(scene, "all_columns", all_columns)
        points, model = points_of(each.data), each.model
        X, y, test = model_inputs(points, model), points.members, points.is_test
        svc = SVC(kernel=model.kernel, C=model.C, gamma=model.gamma, tol=1e-9).fit(X[~test], y[~test])
        for label, chosen in (("Train accuracy", ~test), ("Test accuracy", test)):
            assert float(row[label][:-1]) == pytest.approx(100 * svc.score(X[chosen], y[chosen]), abs=0.051)
        assert row.get("γ") == (short(model.gamma) if model.kernel == "rbf" else None)
    assert ("Use more columns" in buttons(scene)) != is_on


def test_regression_compares_errors_and_plots_the_truth_against_the_prediction():
    scene = linked("data=penguins&task=regression&all_columns=1&view=columns")
    points, X = training(scene)
    scaling = scene.model.scaling
    svr = SVR(kernel="linear", tol=1e-9).fit(X, model_targets(points, scene.model))
    predicted = svr.predict(X) * scaling.y_unit + scaling.y_centre
    assert np.allclose(places_of(scene, points.ids + 1), [predicted, points.X[:, 1]], atol=1e-3)
    few, every = table_of(scene)
    assert every["Train error (RMS)"] == short(np.sqrt(np.mean((predicted - points.X[:, 1]) ** 2)))
    assert few["Fit on"] == "1 column" and float(few["Test error (RMS)"]) > float(every["Test error (RMS)"])


def test_along_w_every_distance_and_both_margins_are_true():
    scene = pressed(linked("data=iris&classes=3&all_columns=1&view=columns"), "versicolor against virginica")
    points, X = training(scene)
    pair = points.members > 0
    svc = SVC(kernel="linear", tol=1e-9).fit(X[pair], points.members[pair])
    norm, (along, across) = np.linalg.norm(svc.coef_), places_of(scene, points.ids[pair] + 1)
    assert np.allclose(along, svc.decision_function(X[pair]) / norm, atol=1e-4)
    flat = X[pair] - np.outer(X[pair] @ svc.coef_[0], svc.coef_[0]) / norm**2
    assert across.var(ddof=1) == pytest.approx(np.linalg.eigvalsh(np.cov(flat.T))[-1], rel=1e-3)
    shapes = next(blocks_in(exhibit(scene), "figure"))["figure"]["layout"]["shapes"]
    assert np.allclose([shape["x0"] for shape in shapes], np.array([0, -1, 1]) / norm, atol=1e-4)
    free, bounded, crossed, _ = traces_of(scene)[-4:]
    assert np.allclose(np.abs(free["x"]), 1 / norm, atol=1e-4)
    assert len(free["x"]) + len(bounded["x"]) == len(svc.support_)
    everyone = points_of(scene.data)
    rows = everyone.members > 0
    wrong = svc.predict(model_inputs(everyone, scene.model)[rows]) != everyone.members[rows]
    assert len(crossed["x"]) == wrong.sum() > 0
    assert set(plotted(scene)) == set(everyone.ids[rows] + 1)


def test_the_buttons_lead_from_the_playground_to_the_view_along_w():
    def way_there(query):
        controls = blocks_in(frame_of(linked(query))["controls"], "button")
        return [block["actions"][0] for block in controls if block["label"] == "Compare with fewer columns"]

    assert not way_there("data=iris") and not way_there("data=iris&all_columns=1&hide=C")
    query = "data=iris&all_columns=1&kernel=rbf"
    scene = apply_action(linked(query), *way_there(query))
    assert not list(blocks_in(exhibit(scene), "figure")) and "curved" in words_of(exhibit(scene))
    assert len(plotted(pressed(scene, "Use Linear"))) == 100


def test_data_without_other_columns_gets_examples():
    offered = buttons(linked("view=columns"))
    assert [len(table_of(linked(actions[0]["query"]))) for actions in offered.values()] == [2, 2]


def test_a_drag_refits_both_and_gives_the_same_as_on_release():
    before = linked("data=iris&all_columns=1&view=columns")
    scene = edited(before, "move", np.flatnonzero(~points_of(before.data).is_test)[0], to=[8.5, 3.5])
    live = json.loads(json.dumps(build_frame(show(scene), 1.5, at_rest=False)))["exhibit"]
    assert live == typeset_frame_of(scene)["exhibit"]
    assert all(now != then for now, then in zip(table_of(scene), table_of(before), strict=True))


def test_a_hard_margin_that_only_all_columns_allow_is_explained():
    scene = linked("data=penguins&all_columns=1&hard=1&view=columns")
    assert [row["Train accuracy"] for row in table_of(scene)] == ["–", "100%"]
    assert "2 columns: Not separable" in words_of(exhibit(scene))


@pytest.mark.parametrize("view", ["columns", "kkt", "gram"])
def test_extreme_settings_on_all_columns_are_shown_or_explained(view):
    extremes = [
        "C=1e-6",
        "C=1e6",
        "kernel=rbf&gamma=1e18",
        "kernel=rbf&gamma=1e-18",
        "kernel=sigmoid",
        "test=0",
    ]
    for task in ("task=classify", "classes=3&pair=1-2", "task=nu", "task=regression", "task=one-class"):
        for more in extremes:
            kinds = assert_is_sound(linked(f"data=iris&all_columns=1&view={view}&point=3&{task}&{more}"))
            assert kinds & {"figure", "table", "hint"}


def test_thousands_of_rows_are_all_used_and_wait_for_the_end_of_a_drag():
    scene = scene_in(bringing(table_with(3000)), all_columns=True, view="columns")
    assert len(plotted(scene)) == 3000 and not show(scene).sample
    assert build_frame(show(scene.with_model(C=0.5)), 1.5, at_rest=False)["exhibit"] is None


@pytest.mark.parametrize("task", ["task=classify", "classes=3", "task=regression"])
@pytest.mark.parametrize("name", ["penguins", "iris"])
def test_a_samples_rows_and_split_do_not_depend_on_the_switch(name, task):
    few, every = (points_of(linked(f"data={name}&{task}&all_columns={on}").data) for on in (0, 1))
    assert np.array_equal(few.X, every.X) and np.array_equal(few.is_test, every.is_test)


def test_a_file_brings_its_columns_and_both_fits_use_the_rows_that_have_them_all():
    session = bringing(table_with(100, gaps=4), test="0")
    scene = scene_in(session, view="columns")
    session.perform(*buttons(scene)["Use more columns"])
    scene = session.visit.scene
    points = points_of(scene.data)
    few, every = table_of(scene)
    assert len(points) == len(plotted(scene)) == 96 and every["Fit on"] == "All 6 columns"
    score = SVC(kernel="linear", tol=1e-9).fit(points.X, points.signs).score(points.X, points.signs)
    assert float(few["Train accuracy"][:-1]) == pytest.approx(100 * score, abs=0.051)
