"""The grid as exercises use it: on a validation set, on all rows, with ranges and with every kernel."""

import io
from contextvars import copy_context
from itertools import count

import numpy as np
import pandas as pd
import pytest
from sklearn.model_selection import GridSearchCV, PredefinedSplit
from sklearn.svm import SVC

from svm_core.interruption import interrupter
from svm_playground.scene.actions import apply_action
from svm_playground.scene.fitting import fit_at_rest
from svm_playground.scene.kernels import KERNELS
from svm_playground.scene.link import write_link
from svm_playground.scene.rbf_width import SETTABLE
from svm_playground.session.frame import build_frame
from svm_playground.views import grid_search
from svm_playground.views.catalogue import scene_to_fit
from svm_playground.views.grid import grid_of
from svm_playground.views.grid_numbers import as_typed, labels
from svm_playground.views.jobs import Job
from svm_playground.views.shown import show
from tests.app.test_explore import MOONS, finished
from tests.scenes import blocks_in, frame_of, linked, read_aloud, uploaded, words_of


def buttons(frame):
    return {block["label"]: block for block in blocks_in(read_aloud(frame["exhibit"]), "button")}


def pressed(scene, button):
    for action in button["actions"]:
        scene = apply_action(scene, action)
    return scene


def typed(scene, **texts):
    for name, text in texts.items():
        scene = apply_action(scene, {"type": "type", "name": name, "text": text})
    return scene


def keys_in(scene):
    return {block.get("key") for block in blocks_in(frame_of(scene)["exhibit"])}


@pytest.mark.parametrize("seed", range(6))
def test_without_shuffling_the_winner_is_that_of_grid_search(seed):
    scene = linked(f"{MOONS}&seed={seed}&shuffle=0&Cs=0.3,3,30&gammas=0.5,1,2&view=scores")
    grid = finished(scene)
    peer = GridSearchCV(SVC(tol=1e-9), {"C": grid.firsts, "gamma": grid.others})
    peer.fit(grid.points.training_X, grid.points.training_signs)
    assert {"C": grid.best.first, "gamma": grid.best.other} == peer.best_params_
    ties = np.isclose(peer.cv_results_["mean_test_score"], peer.best_score_).sum() - 1
    words = words_of(frame_of(scene)["exhibit"])
    assert f"ties with {ties} other" in words if ties else "ties" not in words


@pytest.mark.parametrize(("symbol", "first"), [("gamma", 0.5), ("sigma", 2)])
def test_a_tie_goes_to_the_first_cell_shown(symbol, first):
    grid = finished(linked(f"data=blobs&noise=0.2&kernel=rbf&Cs=1,10&gammas=0.5,2&rbf_symbol={symbol}"))
    assert len(grid.tied) == 4 and (grid.best.first, grid.best.other) == (1, first)


def test_the_downloaded_folds_give_the_same_scores():
    scene = linked(f"{MOONS}&Cs=1,10&gammas=0.3,3&view=scores")
    rows = pd.read_csv(io.StringIO(buttons(frame_of(scene))["Download folds"]["download"]["text"]))
    peer = GridSearchCV(SVC(tol=1e-9), {"C": [1, 10], "gamma": [0.3, 3]}, cv=PredefinedSplit(rows["fold"]))
    scores = peer.fit(rows[["x1", "x2"]], rows["y"]).cv_results_["mean_test_score"]
    assert finished(scene).table("validation").ravel() == pytest.approx(scores)


@pytest.mark.parametrize("view", ["sheet", "scores", "curves"])
def test_a_score_that_chose_is_not_called_a_test_score(view):
    scene = linked(f"{MOONS}&choose=held&view={view}")
    frame, grid = frame_of(scene), finished(scene)
    assert grid.best.test == np.max(grid.table("test")) and grid.fits_in_all == 25
    assert "no longer a test score" in words_of(frame["exhibit"])
    assert "Test accuracy" not in str(frame["exhibit"]) and "folds" not in keys_in(scene)
    assert "test" not in buttons(frame)["Download CSV"]["download"]["text"]
    opened = pressed(scene, buttons(frame)["Use the best"])
    assert (opened.model.C, opened.model.gamma) == (grid.best.first, grid.best.other)
    assert "too hopeful" in frame_of(opened)["sentence"]


def test_without_held_out_points_the_choice_is_not_offered_and_can_be_left():
    scene = linked(f"{MOONS}&test=0&view=curves")
    assert "choose" not in keys_in(scene)
    frame = frame_of(scene.with_view(choose="held"))
    assert "No validation set" in words_of(frame["exhibit"])
    assert pressed(scene.with_view(choose="held"), buttons(frame)["Use cross-validation"]) == scene


def test_all_rows_are_offered_only_in_place_of_a_sample():
    large = linked("n=900&Cs=1&view=scores")
    assert "all_rows" not in keys_in(linked("n=700&Cs=1&view=scores&all_rows=1"))
    for all_rows, rows in ((False, 600), (True, 720)):
        scene = large.with_view(all_rows=all_rows)
        assert "all_rows" in keys_in(scene)
        assert len(finished(scene_to_fit(scene)).points.training_signs) == rows
        assert ("sample" in words_of(frame_of(scene)["exhibit"])) != all_rows


def test_stop_holds_that_search_and_no_other():
    scene = linked(f"{MOONS}&seed=78&view=scores")
    stopped = pressed(scene, buttons(build_frame(show(scene), 1.5, at_rest=False))["Stop"])
    for same in (stopped, stopped.with_view(view="sheet"), linked(write_link(stopped).query)):
        frame = frame_of(same)
        assert "Stopped" in words_of(frame["exhibit"]) and "★" not in str(frame["exhibit"])
        assert grid_of(same, advance=True).fits_done == 0 and "Download CSV" not in buttons(frame)
    others = typed(stopped, Cs="1 2"), typed(stopped, folds="3"), stopped.with_data(seed=79)
    for going in (*others, pressed(stopped, buttons(frame)["Go on"])):
        assert "★ Best" in words_of(frame_of(going)["exhibit"])


def test_a_search_that_is_broken_off_goes_on_from_there():
    """A browser breaks work off whenever the visitor acts."""
    scene = linked(f"{MOONS}&seed=80&Cs=0.1,1,10&gammas=1,3")
    whole, looks = finished(scene), count(1)
    search = grid_search.Search(scene, whole.points, whole.firsts, "gamma", whole.others, whole.folds)
    job, breaks, context = Job(search.results, search.results), 0, copy_context()

    def now_and_then():
        if next(looks) % 150 == 0:
            raise KeyboardInterrupt

    context.run(interrupter.set, now_and_then)
    while not job.is_done and breaks < 100:
        try:
            context.run(job.advance)
        except KeyboardInterrupt:
            breaks += 1
    scores = [result for result in job.results if isinstance(result, grid_search.Score)]
    assert breaks > 1 and job.is_done
    assert [score.folds.tolist() for score in scores] == [score.folds.tolist() for score in whole.scores]


def test_a_fit_without_time_is_marked(monkeypatch):
    monkeypatch.setattr(grid_search, "SECONDS_AT_REST", 0)
    blocks = frame_of(linked(f"{MOONS}&seed=81&Cs=100&gammas=1,3&view=sheet"))["exhibit"]
    assert "≈ marks 2 approximate fits. The solver ran out of time." in words_of(blocks)
    assert all("≈" in cell["caption"] for cell in next(blocks_in(blocks, "sheet"))["cells"])


@pytest.mark.parametrize("kernel", KERNELS)
def test_with_every_kernel_the_best_cell_opens_the_model_that_it_scored(kernel):
    scene = linked(f"data=moons&n=50&kernel={kernel}&Cs=0.1,3&gammas=0.2,2&degrees=2,3&view=sheet")
    frame, best = frame_of(scene), finished(scene).best
    fit = fit_at_rest(pressed(scene, buttons(frame)["Use the best"]))
    assert best.predicted(np.arange(50)).tolist() == np.where(fit.f > 0, 1, -1).tolist()
    assert "double precision" not in words_of(frame["exhibit"])
    assert ("rbf_symbol" in keys_in(scene)) == (kernel == "rbf")


def test_a_setting_that_the_grid_does_not_vary_gives_another_search():
    scene = linked("data=moons&n=50&kernel=sigmoid&Cs=3&gammas=0.2")
    assert finished(scene).scores[0].picture != finished(scene.with_model(coef0=-1.0)).scores[0].picture


@pytest.mark.parametrize(
    ("text", "shown", "ends"),
    [
        ("2^-5..2^15", "2^-5..2^15", ("2⁻⁵", "2¹⁵")),
        ("2^-15, 2^-13, ..., 2^3", "2^-15..2^3", ("2⁻¹⁵", "2³")),
        ("0.01, 0.03, ..., 30", "0.01, 0.03, ..., 30", ("0.01", "30")),
        ("1 2 4 8", "1, 2, 4, 8", ("1", "8")),
        ("2^-15 0.1 1234", "2^-15, 0.1, 1234", ("2⁻¹⁵", "1,234")),
        ("1e-6 1e6", "1e-6, 1000000", ("10⁻⁶", "10⁶")),
        ("2^3.25 2^3.5", "2^3.25, 2^3.5", ("9.51", "11.3")),
    ],
)
def test_a_list_comes_back_short_and_unchanged(text, shown, ends):
    values = SETTABLE["gammas"].read_typed(text)
    assert as_typed(SETTABLE["gammas"], values) == shown
    assert (labels(values)[0], labels(values)[-1]) == ends


def test_typed_sigmas_come_back_as_typed():
    scene = typed(linked(f"{MOONS}&view=scores&rbf_symbol=sigma&Cs=1"), sigmas="0.01, 0.03, ..., 30")
    frame = frame_of(scene)
    shown = {entry["key"]: entry["shown"] for entry in blocks_in(frame["exhibit"], "entry")}
    assert shown["sigmas"] == "0.01, 0.03, ..., 30"


def test_a_cell_counts_support_vectors_as_the_board_does():
    """The few lie amid the many, so w = 0 and α is far from unique."""
    X = np.random.default_rng(0).normal(size=(220, 2)) * np.repeat([0.2, 2], [20, 200])[:, None]
    scene = uploaded(X, np.repeat([1, -1], [20, 200])).with_data(test=0.0).with_view(Cs=(0.1, 1.0))
    assert finished(scene).table("supports").max() < 50


def test_a_kernels_flaw_is_named_once():
    words = words_of(
        frame_of(linked("data=moons&n=50&kernel=sigmoid&Cs=1&gammas=1,2,3&view=sheet"))["exhibit"]
    )
    assert words.count("eigenvalue") == 1 and "3 fits that are not known to be optimal" in words
