import io
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from sklearn.model_selection import GridSearchCV, PredefinedSplit
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from svm_core import InputError
from svm_core.model_selection import stratified_folds
from svm_playground.scene.actions import apply_action
from svm_playground.scene.fitting import fit_at_rest
from svm_playground.session.frame import build_frame
from svm_playground.views.grid import grid_of, grid_values
from svm_playground.views.grid_files import csv
from svm_playground.views.grid_views import REFERENCE
from svm_playground.views.shown import show
from tests.core.test_model_selection import MEAN_RULE, OPTIMAL_B
from tests.scenes import blocks_in, drawn, edited, frame_of, linked, traces_of, words_of

MOONS = "data=moons&n=100&noise=1.4&kernel=rbf"


def finished(scene):
    while not (grid := grid_of(scene, advance=True)).is_done:
        pass
    return grid


def test_the_scores_are_those_of_a_pipeline_that_standardises_in_each_fold():
    scene = linked(f"{MOONS}&standardise=1&Cs=1,10&gammas=0.3,3")
    grid = finished(scene)
    X, y = grid.points.training_X, grid.points.training_signs
    values = {"svc__C": grid.firsts, "svc__gamma": grid.others}
    folds = PredefinedSplit(stratified_folds(y, 5, 0))
    peer = GridSearchCV(make_pipeline(StandardScaler(), SVC(tol=1e-8)), values, cv=folds).fit(X, y)
    assert grid.table("validation").ravel() == pytest.approx(peer.cv_results_["mean_test_score"])
    assert traces_of(scene.with_view(view="scores"), 2)[0]["z"] == pytest.approx(grid.table("validation"))
    table = pd.read_csv(io.StringIO(csv(grid)))
    assert table.filter(like="fold_").mean(axis=1).tolist() == pytest.approx(table["cv_accuracy"].tolist())
    assert table.query("verdict == 'best'")["cv_accuracy"].item() == pytest.approx(peer.best_score_)


def test_the_test_points_have_no_say_in_the_best_cell():
    scene = linked(MOONS)
    grid = finished(scene)
    for index in np.flatnonzero(grid.points.is_test):
        scene = edited(scene, "flip", index)
    other = finished(scene)
    assert (other.best.first, other.best.other) == (grid.best.first, grid.best.other)
    assert other.best.test == pytest.approx(1 - grid.best.test)


def test_the_corners_underfit_and_overfit():
    grid = finished(linked(MOONS))
    assert [grid.diagnosis(grid.at(*cell)) for cell in ((0, 0), (4, 4))] == ["underfits", "overfits"]


def test_neither_a_simpler_model_than_the_best_nor_an_unfinished_fit_overfits():
    grid = finished(linked(MOONS))
    worst, best = grid.at(4, 4), grid.best
    assert grid.diagnosis(replace(worst, first=best.first, other=best.other / 10)) == "underfits"
    assert grid.diagnosis(replace(worst, doubt="It ran out of time.")) == ""


def test_a_smooth_model_with_a_tiny_C_underfits_even_if_it_gets_its_own_points_right():
    grid = finished(linked("data=blobs&n=36&test=0&seed=37&kernel=rbf"))
    assert grid.at(0, 0).train == 1 and grid.diagnosis(grid.at(0, 0)) == "underfits"


def test_a_cell_opens_the_model_that_it_scored():
    scene = linked(f"{MOONS}&view=sheet&hard=1")
    score = finished(scene).at(3, 2)
    for action in next(blocks_in(frame_of(scene)["exhibit"], "sheet"))["cells"][17]["actions"]:
        scene = apply_action(scene, action)
    fit = fit_at_rest(scene)
    assert (scene.view.view, np.count_nonzero(fit.alpha)) == ("board", score.supports)
    assert 1 - fit.wrong[fit.points.is_test].mean() == pytest.approx(score.test)


def test_the_default_grid_suits_the_kernel_and_the_scale():
    assert grid_values(linked("kernel=linear"))[1] == ""
    assert grid_values(linked("kernel=poly"))[1:] == ("degree", (1, 2, 3, 4, 5))
    penguins = linked("data=penguins&kernel=rbf")
    assert grid_values(penguins)[2][2] == penguins.model.gamma == 0.034


@pytest.mark.parametrize(("rule", "table"), [("optimal", OPTIMAL_B), ("mean", MEAN_RULE)])
def test_the_preset_shows_the_reference_table(rule, table):
    grid = finished(linked(f"{REFERENCE}&rule={rule}"))
    assert grid.table("test") == pytest.approx(np.array(table), abs=0.06)
    assert grid.table("train")[1] == pytest.approx(1 if rule == "mean" else 0.51, abs=0.01)


def test_a_class_too_small_for_the_folds_is_named():
    scene = drawn([(x, 0, -1) for x in range(8)] + [(0, 3, 1), (1, 3, 1)], "view=scores")
    assert "No cross-validation" in words_of(frame_of(scene)["exhibit"]) and finished(scene).best is None


def test_too_large_a_grid_is_refused():
    with pytest.raises(InputError, match="15"):
        apply_action(linked(""), {"type": "type", "name": "Cs", "text": " ".join(map(str, range(1, 17)))})


def test_work_is_done_only_on_request_and_is_kept():
    scene = linked(f"{MOONS}&seed=77&view=sheet")
    assert build_frame(show(scene), 1.5, at_rest=False)["working"]
    assert grid_of(scene, advance=False).scores == []
    done = finished(scene)
    again = grid_of(scene.with_view(view="curves").with_model(C=3.0), advance=False)
    assert again.is_done and again.scores[0] is done.scores[0]


def test_the_path_names_its_events_and_its_end():
    scene = linked("data=six-points&view=path&C=0.3")
    words = words_of(frame_of(scene)["exhibit"])
    assert "at C = 0.25: point 4 reaches the margin from inside" in words
    assert "From C = 0.25 this is the hard margin" in words
    width, slack, supports, errors = (trace["y"][-1] for trace in traces_of(scene) if "yaxis" in trace)
    assert (width, slack, supports, errors) == pytest.approx((8**0.5, 0, 3, 0), abs=1e-9)


def test_the_next_breakpoint_is_one_click_away():
    scene, seen = linked("data=six-points&view=path&C=0.001"), []
    while actions := list(blocks_in(frame_of(scene)["exhibit"], "button"))[1]["actions"]:
        scene = apply_action(scene, actions[0])
        seen.append(words_of(frame_of(scene)["exhibit"]).split(",")[0])
    assert seen == [f"Breakpoint {k + 1} of {len(seen)}" for k in range(len(seen))] != []
