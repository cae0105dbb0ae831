"""Explore's grid for several classes, more columns, ν, regression and one class."""

import io

import numpy as np
import pandas as pd
import pytest
from sklearn.compose import TransformedTargetRegressor
from sklearn.model_selection import GridSearchCV, PredefinedSplit, cross_val_score
from sklearn.multiclass import OneVsRestClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC, SVR, NuSVC, OneClassSVM

from svm_core import InputError
from svm_playground.scene.changes import change_setting
from svm_playground.scene.fits import Kind
from svm_playground.scene.fitting import fit_at_rest
from svm_playground.scene.link import write_link
from svm_playground.session.frame import build_frame
from svm_playground.views.grid import grid_of
from svm_playground.views.grid_search import Score, Search
from svm_playground.views.shown import show
from tests.app.test_explore import finished
from tests.app.test_grid_search import buttons, keys_in, pressed, typed
from tests.scenes import blocks_in, drawn, edited, frame_of, linked, traces_of, words_of

SMALL = "kernel=rbf&Cs=0.5,20&nus=0.2,0.4&gammas=0.3,2&view=scores"
SEVERAL = "classes=4&n=100&noise=2"
NU = "task=nu&data=moons&n=100&noise=1.6"
REGRESSION = "task=regression&n=80"
WIDE = "data=iris&all_columns=1&standardise=1"
SCORED = [
    SEVERAL,
    f"{SEVERAL}&strategy=ovr",
    NU,
    REGRESSION,
    WIDE,
    f"{WIDE}&classes=3",
    f"{WIDE}&task=nu",
    f"{WIDE}&task=regression",
]
VIEWS = ["sheet", "scores", "curves"]


def words_in(scene):
    return words_of(frame_of(scene)["exhibit"])


def cells_in(scene):
    return next(blocks_in(frame_of(scene.with_view(view="sheet"))["exhibit"], "sheet"))["cells"]


def file_of(scene, label):
    text = buttons(frame_of(scene))[label]["download"]["text"]
    return pd.read_csv(io.StringIO(text))


def peer_of(scene, first, gamma):
    model, task, shared = scene.model, scene.data.chosen_task, {"gamma": gamma, "tol": 1e-9}
    if task == "regression":
        peer = SVR(C=first, epsilon=model.epsilon, **shared)
    elif task == "nu":
        peer = NuSVC(nu=first, **shared)
    else:
        peer = SVC(C=first, class_weight="balanced" if model.balanced else None, **shared)
        peer = OneVsRestClassifier(peer) if model.strategy == "ovr" else peer
    if not model.standardise:
        return peer
    peer = make_pipeline(StandardScaler(), peer)
    return TransformedTargetRegressor(peer, transformer=StandardScaler()) if task == "regression" else peer


@pytest.mark.parametrize(
    "query",
    [
        *SCORED,
        f"{SEVERAL}&standardise=1",
        f"{REGRESSION}&standardise=1&epsilon=0.3",
        f"{REGRESSION}&epsilon=0",
        "data=iris&all_columns=1&standardise=0&balanced=1",
    ],
)
def test_each_fold_scores_as_in_scikit_learn_on_the_downloaded_folds(query):
    scene = linked(f"{query}&{SMALL}")
    rows, grid = file_of(scene, "Download folds"), finished(scene)
    X, y = rows.filter(regex=r"x\d"), rows["y"]
    assert X.shape[1] == len(grid.points.input_names) and len(grid.scores) == 4
    for score in grid.scores:
        peer = peer_of(scene, score.first, score.other)
        folds = cross_val_score(peer, X, y, cv=PredefinedSplit(rows["fold"]))
        assert score.folds == pytest.approx(folds, abs=1e-4) and not score.doubt
        assert score.validation == pytest.approx(folds.mean(), abs=1e-4)
        assert score.train == pytest.approx(peer.fit(X, y).score(X, y), abs=1e-4)


@pytest.mark.parametrize(("query", "peer"), [(SEVERAL, SVC), (NU, NuSVC), (REGRESSION, SVR)])
def test_without_shuffling_the_winner_is_that_of_grid_search(query, peer):
    scene = linked(f"{query}&{SMALL}&shuffle=0")
    rows, grid = file_of(scene, "Download folds"), finished(scene)
    cells = [{grid.first: [first], "gamma": grid.others} for first in grid.firsts]
    search = GridSearchCV(peer(tol=1e-9), cells)
    search.fit(rows.filter(regex=r"x\d"), rows["y"])
    scores, table = search.cv_results_["mean_test_score"], file_of(scene, "Download CSV")
    assert traces_of(scene, 2)[0]["z"].ravel() == pytest.approx(scores, abs=1e-4)
    best = table.query("verdict == 'best'").iloc[0]
    assert best["cv_r2" if peer is SVR else "cv_accuracy"] == pytest.approx(search.best_score_, abs=1e-4)
    assert scores[grid.in_rows.index(grid.best)] == pytest.approx(search.best_score_)


@pytest.mark.parametrize("query", [*SCORED, f"{SEVERAL}&pair=1-3", f"{NU}&hard=1&balanced=1"])
def test_the_best_cell_opens_the_model_that_it_scored(query):
    scene = linked(f"{query}&{SMALL}")
    grid, opened = finished(scene), pressed(scene, buttons(frame_of(scene))["Use the best"])
    fit, best = show(opened).drawn, grid.best
    assert (opened.view.view, opened.setting(grid.first), opened.model.gamma) == (
        "board",
        best.first,
        best.other,
    )
    assert np.isin(fit.kinds, (Kind.FREE, Kind.BOUNDED)).sum() == best.supports
    if fit.points.has_classes:
        wrong = best.predicted(np.arange(len(fit.points))) != fit.points.signs
        assert wrong.tolist() == fit.wrong.tolist()
        assert best.test == pytest.approx(1 - wrong[fit.points.is_test].mean())
    else:
        targets, guesses = (each[fit.points.is_test] for each in (fit.points.X[:, 1], fit.predicted))
        assert best.test == pytest.approx(1 - np.mean((targets - guesses) ** 2) / targets.var())


def test_the_small_boards_show_all_ten_classes_whatever_pair_is_picked():
    scene = linked("classes=10&n=100&pair=1-2&Cs=10&view=sheet&colour=predicted&seed=5")
    sheet, best = next(blocks_in(frame_of(scene)["exhibit"], "sheet")), finished(scene).best
    assert (
        len({item["style"]["colour"] for item in best.picture["field"][:-1]}) == len(sheet["markers"]) == 10
    )
    assert set(best.predicted(np.arange(100))) == {-1, *range(1, 10)}


def test_the_test_points_have_no_say_in_a_regression():
    scene = linked(f"{REGRESSION}&{SMALL}&standardise=1")
    grid = finished(scene)
    index = np.flatnonzero(grid.points.is_test)[0]
    other = finished(edited(scene, "move", index, to=[30.0, 40.0]))
    assert other.table("validation").tolist() == grid.table("validation").tolist()
    assert other.best.test < grid.best.test


@pytest.mark.parametrize("query", ["classes=3&data=spirals&n=120", NU, REGRESSION])
def test_the_corners_underfit_and_overfit(query):
    grid = finished(linked(f"{query}&kernel=rbf&Cs=0.01,100&nus=0.2,0.9&gammas=0.01,1,3000"))
    simple, flexible = (1, 0) if grid.first == "nu" else (0, 1)
    verdicts = [grid.diagnosis(grid.at(*cell)) for cell in ((simple, 0), (flexible, 2))]
    assert verdicts == ["underfits", "overfits"]


@pytest.mark.parametrize("view", VIEWS)
def test_a_nu_that_does_not_work_has_no_score_and_is_explained(view):
    scene = linked(f"task=nu&data=moons&n=100&noise=2&balance=0.3&nus=0.01,0.5,0.9&view={view}")
    grid, words, table = finished(scene), words_in(scene), file_of(scene, "Download CSV")
    assert grid.best.first == 0.5 and grid.tied == [grid.best]
    assert "∅ marks 2 cells without a score" in words
    assert "ν = 0.9 is infeasible" in words and "At ν = 0.01 the margin vanishes" in words
    assert table["verdict"].tolist() == ["no fit", "best", "no fit"]
    assert table["cv_accuracy"].notna().tolist() == table["certified"].tolist() == [False, True, False]
    refused = pressed(scene, cells_in(scene)[2])
    assert "infeasible" in frame_of(refused)["sentence"]


def test_a_nu_that_only_a_fold_refuses_has_a_picture_but_is_never_best():
    rows = [(x, 0, -1) for x in range(6)] + [(x, 3, 1) for x in range(3)]
    scene = drawn(rows, "task=nu&folds=2&nus=0.66&view=sheet")
    (score,), words = finished(scene).scores, words_in(scene)
    assert score.picture and score.train == 1 and np.isnan(score.validation)
    assert "No cell has a score" in words and "One fold has no fit. ν = 0.66 is infeasible" in words


def test_the_list_of_nu_is_typed_checked_and_kept_in_the_link():
    scene = typed(linked(f"{NU}&view=sheet"), nus="0.4, 0.5, ..., 0.7")
    assert finished(linked(write_link(scene).query)).firsts == pytest.approx((0.4, 0.5, 0.6, 0.7))
    assert "nus" in keys_in(scene) and "Cs" not in keys_in(scene)
    assert "nus" not in write_link(linked("view=sheet")).query
    with pytest.raises(InputError, match="to 1"):
        typed(scene, nus="0.5, 2")


@pytest.mark.parametrize("view", VIEWS)
def test_regression_speaks_of_r_squared_and_of_no_classes(view):
    scene = linked(f"{REGRESSION}&{SMALL}").with_view(view=view, colour="predicted", rule="mean")
    exhibit = frame_of(scene)["exhibit"]
    assert f"at R² = {finished(scene).best.validation:.3f}" in words_of(exhibit)
    assert "accuracy" not in str(exhibit).lower() and "mean rule" not in str(exhibit)
    assert not {"rule", "colour"} & keys_in(scene)
    assert set(file_of(scene, "Download CSV")["rule_for_b"]) == {"optimal"}


def test_a_level_target_scores_as_in_scikit_learn():
    scene = drawn([(x, 0.3, 1) for x in range(10)], "task=regression&Cs=1&view=scores")
    assert finished(scene).best.folds.tolist() == [1] * 5


def test_too_few_points_for_the_folds_are_named_with_the_folds_that_work():
    few = drawn([(x, x % 3, 1) for x in range(7)], "task=regression&view=scores")
    rows = [(x, k, sign) for k, sign in enumerate((-1, 1, 2)) for x in range(9 - 3 * k)]
    rare = drawn(rows, "classes=4&view=scores")
    for scene, words in (
        (few, "The data has 7 training points"),
        (rare, "The smallest class has 3 training"),
    ):
        assert words in words_in(scene)
        assert "★ Best" in words_in(pressed(scene, buttons(frame_of(scene))["Use 3 folds"]))


@pytest.mark.parametrize("view", VIEWS)
def test_one_class_has_outliers_but_no_best_cell(view):
    scene = linked(f"task=one-class&n=100&{SMALL}&choose=held").with_view(view=view)
    grid, table = finished(scene), file_of(scene, "Download CSV")
    assert grid.best is None and "One class has no score" in words_in(scene)
    assert not {"folds", "choose", "shuffle"} & keys_in(scene) and grid.fits_in_all == 4
    X, is_test = grid.points.X, grid.points.is_test
    for cell in table.itertuples():
        peer = OneClassSVM(nu=cell.nu, gamma=cell.gamma, tol=1e-9).fit(X[~is_test])
        assert cell.test_outliers == pytest.approx(np.mean(peer.predict(X[is_test]) < 0))
        assert cell.train_outliers <= cell.nu
    opened = pressed(scene, cells_in(scene)[3])
    assert (opened.model.nu, opened.model.gamma) == (0.4, 2) and "hopeful" not in frame_of(opened)["sentence"]


@pytest.mark.parametrize("query", [SEVERAL, NU, REGRESSION, WIDE])
def test_a_board_that_the_validation_set_chose_says_so(query):
    scene = linked(f"{query}&{SMALL}&choose=held&rule=mean")
    assert finished(scene).best.test == finished(scene).table("test").max()
    opened = pressed(scene, buttons(frame_of(scene))["Use the best"])
    assert "too hopeful" in frame_of(opened)["sentence"]
    assert "too hopeful" not in frame_of(opened.with_model(gamma=0.77))["sentence"]


@pytest.mark.parametrize(
    ("query", "idle", "acting"),
    [
        (SEVERAL, {"C": 7.0, "pair": "1-2", "nu": 0.3, "rule": "mean"}, {"strategy": "ovr"}),
        (NU, {"nu": 0.3, "C": 7.0, "balanced": True}, {"folds": 3}),
        (REGRESSION, {"C": 7.0, "strategy": "ovr"}, {"epsilon": 0.4}),
        (WIDE, {"C": 7.0}, {"slice": (1.0, 1.0)}),
    ],
)
def test_only_a_setting_that_acts_starts_another_search(query, idle, acting):
    scene = linked(f"{query}&{SMALL}")
    first = finished(scene).scores[0]
    assert grid_of(scene.with_settings(**idle), advance=False).scores[0] is first
    assert finished(scene.with_settings(**acting)).scores[0] is not first


def test_a_stopped_search_does_not_hold_that_of_another_task():
    scene = linked(f"data=penguins&seed=91&{SMALL}&task=regression")
    stopped = pressed(scene, buttons(build_frame(show(scene), 1.5, at_rest=False))["Stop"])
    assert "Stopped" in words_in(stopped) and grid_of(stopped, advance=True).fits_done == 0
    assert "★ Best" in words_in(change_setting(stopped, "task", "several"))
    assert "★ Best" in words_in(pressed(stopped, buttons(frame_of(stopped))["Go on"]))


@pytest.mark.parametrize("query", [SEVERAL, NU, REGRESSION])
def test_a_search_goes_on_from_the_middle_of_a_sweep(query):
    scene = linked(f"{query}&{SMALL}")
    whole = finished(scene)
    search = Search(scene, whole.points, whole.firsts, "gamma", whole.others, whole.folds)
    results = []
    while result := next(search.results(results), None):
        results.append(result)
    folds = [result.folds for result in results if isinstance(result, Score)]
    assert np.array(folds) == pytest.approx(np.array([score.folds for score in whole.scores]))


def test_a_kernel_that_cannot_take_the_columns_says_so_once():
    words = words_in(linked(f"{WIDE}&kernel=typed&view=scores"))
    assert words.count("knows only the board's columns") == 1 and "No cell has a score" in words


@pytest.mark.parametrize(("strategy", "pair"), [("ovo", "1-2"), ("ovr", "3-rest")])
@pytest.mark.parametrize("view", ["path", "loo", "others"])
def test_the_views_for_two_classes_show_the_picked_pair(view, strategy, pair):
    scene = linked(f"classes=3&n=60&noise=2&strategy={strategy}&view={view}")
    assert "for two classes only" in words_in(scene)
    picked = scene.with_view(pair=pair)
    part = fit_at_rest(picked).seen_in(picked)
    assert "for two classes only" not in words_in(picked)
    assert show(picked).optimum.w == pytest.approx(part.decision.w)
