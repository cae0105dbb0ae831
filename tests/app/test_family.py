"""The board beyond two classes: its fits, pictures and words, against scikit-learn and each other."""

import json
from itertools import permutations
from urllib.parse import parse_qsl

import numpy as np
import pytest
from sklearn.multiclass import OneVsRestClassifier
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC, SVR, NuSVC, OneClassSVM

from svm_core import InputError
from svm_playground import readout
from svm_playground.drawing.board import draw
from svm_playground.hosts.thumbnails import THUMBNAILS
from svm_playground.scene.actions import apply_action
from svm_playground.scene.changes import change_setting, choose_data
from svm_playground.scene.document import read_file, to_document, write_file
from svm_playground.scene.fitting import fit_at_rest, fit_in_motion
from svm_playground.scene.link import brief, write_link
from svm_playground.scene.points import points_of
from svm_playground.scene.state import OwnPoints
from svm_playground.scene.task_examples import SUITED
from svm_playground.scene.task_settings import TASKS
from svm_playground.scene.tube import tube_handle
from svm_playground.session import Session
from svm_playground.session.preview import Preview
from svm_playground.session.probe import build_probe
from svm_playground.views.shown import show
from tests.scenes import blocks_in, drawn, edited, frame_of, linked, read_aloud, words_of

EXACT = {"tol": 1e-9}
LINKS = [
    "classes=5&kernel=rbf",
    "classes=4&strategy=ovr&pair=2-rest",
    "data=penguins&classes=3&all_columns=1&slice=190,4000",
    "data=iris&all_columns=1&task=nu&kernel=rbf",
    "task=nu&nu=0.3",
    "task=regression&epsilon=0.25",
    "data=penguins&task=regression&all_columns=1",
    "task=one-class&nu=0.5",
    "task=one-class&data=blobs&kernel=poly",
    "data=wave&task=classify",
]


def figures(scene):
    return {label: value for label, value, _ in readout.headline(show(scene).drawn)}


def columns(fit):
    return np.hstack([fit.points.X, fit.points.others.values])


def covered(drawing, group, places, colour=None):
    """Whether each place lies in the group's painted regions, by counting crossings."""
    left, right, bottom, top = drawing["extent"]
    x, y = ((places - (left, bottom)) / (right - left, top - bottom)).T[:, :, None]
    crossings = np.zeros(len(places), dtype=int)
    for item in drawing["field"]:
        if item["group"] == group and colour in (None, item["style"]["colour"]):
            for ring in np.split(item["path"], np.flatnonzero(np.isnan(item["path"][:, 0]))):
                (x0, y0), (x1, y1) = (ring := ring[~np.isnan(ring[:, 0])]).T, np.roll(ring, 1, axis=0).T
                with np.errstate(all="ignore"):
                    crossings += (((y0 > y) != (y1 > y)) & (x < x0 + (y - y0) / (y1 - y0) * (x1 - x0))).sum(
                        axis=1
                    )
    return crossings % 2 == 1


def scattered(drawing):
    left, right, bottom, top = drawing["window"]
    return np.random.RandomState(0).uniform((left, bottom), (right, top), (3000, 2))


@pytest.mark.parametrize(("task", "name"), [(task, name) for task in SUITED for name in SUITED[task]])
def test_every_example_is_certified(task, name):
    assert figures(linked(f"task={task}&data={name}&kernel=rbf"))["Certificate"] == "Optimal"


@pytest.mark.parametrize("name", SUITED["several"])
@pytest.mark.parametrize("classes", range(3, 11))
def test_a_generator_fills_every_class(name, classes):
    counts = np.bincount(points_of(linked(f"data={name}&classes={classes}&n=103").data).members)
    assert (len(counts), counts.sum()) == (classes, 103) and np.ptp(counts) <= 1


@pytest.mark.parametrize("data", ["penguins", "iris"])
@pytest.mark.parametrize("kernel", ["linear", "rbf"])
@pytest.mark.parametrize("strategy", ["ovo", "ovr"])
@pytest.mark.parametrize("all_columns", [0, 1])
def test_three_species_agree_with_scikit_learn(data, kernel, strategy, all_columns):
    settings = f"kernel={kernel}&strategy={strategy}&all_columns={all_columns}"
    fit = show(linked(f"data={data}&classes=3&standardise=1&{settings}")).drawn
    train = ~fit.points.is_test
    X = StandardScaler().fit(columns(fit)[train]).transform(columns(fit))
    peer = SVC(kernel=kernel, gamma=fit.model.gamma, **EXACT)
    peer = (peer if strategy == "ovo" else OneVsRestClassifier(peer)).fit(X[train], fit.points.members[train])
    assert X.shape[1] == 2 + 2 * all_columns
    # On a boundary, LIBSVM's rounding chooses.
    clear = fit.values.all(axis=1)
    assert np.sum(~clear) <= 2 and fit.predicted[clear].tolist() == peer.predict(X[clear]).tolist()


@pytest.mark.parametrize(
    "query", ["classes=4&data=checkerboard&C=100", "classes=6&data=spirals&kernel=rbf&gamma=2&seed=1"]
)
def test_the_regions_and_ties_are_those_of_the_votes(query):
    scene = linked(f"{query}&test=0")
    fit = show(scene).drawn
    drawing = draw(scene, fit, 1.5)
    places = scattered(drawing)
    peer = SVC(C=scene.model.C, kernel=scene.model.kernel, gamma=scene.model.gamma, **EXACT).fit(
        fit.points.X, fit.points.members
    )
    looks = drawing["dots"]["looks"][: scene.data.classes]
    painted = np.array([covered(drawing, "regions", places, look["style"]["colour"]) for look in looks])
    assert np.mean((painted.argmax(axis=0) == peer.predict(places)) & (painted.sum(axis=0) == 1)) > 0.995
    votes = np.sort(np.rint(peer.decision_function(places)), axis=1)
    tied = votes[:, -1] == votes[:, -2]
    assert tied.sum() > 10 and np.sum(covered(drawing, "ties", places) != tied) < 0.2 * tied.sum()
    assert build_probe(show(scene), tuple(places[tied][0]))["heading"].startswith("A tie")


def test_a_pair_is_the_two_class_fit_of_its_points():
    scene = linked("classes=4&noise=2&pair=2-3")
    on_board, alone = show(scene).drawn, show(scene.with_view(view="bias")).drawn
    taking_part = np.isin(on_board.points.members, (1, 2))
    assert alone.points.class_names == ("B", "C") and np.isnan(on_board.alpha[~taking_part]).all()
    assert on_board.f[taking_part] == pytest.approx(alone.f, abs=1e-6)
    assert on_board.slack[taking_part] == pytest.approx(alone.slack, abs=1e-6)
    assert figures(scene)["Margin width"] == figures(scene.with_view(view="bias"))["Margin width"]


def test_edits_beside_a_pair_reach_its_classes():
    scene = linked("classes=4&pair=2-4&view=bias&n=40")
    for sign in (-1, 1):
        scene = apply_action(scene, {"type": "add", "point": [sign, 0, sign]})
    assert [point.sign for point in scene.data.edits.added] == [1, 3]
    flipped = apply_action(scene, {"type": "flip", "at": [-1, 0], "index": 0})
    assert [point.sign for point in flipped.data.edits.added] == [3, 3]


def test_a_flip_goes_round_the_classes():
    scene, seen = drawn([(0, 0, -1)], "classes=3"), []
    for _ in range(3):
        scene = edited(scene, "flip", 0)
        seen.append(int(points_of(scene.data).members[0]))
    assert seen == [1, 2, 0]
    with pytest.raises(InputError, match="no class 4"):
        apply_action(scene, {"type": "add", "point": [1, 1, 3]})


def test_a_class_without_points_takes_no_part():
    scene = drawn([(0, 0, -1), (2, 0, 2), (0, 2, 4)], "classes=5")
    for strategy in ("ovo", "ovr"):
        fit = show(scene.with_model(strategy=strategy, C=100)).drawn
        assert (fit.predicted.tolist(), len(fit.parts)) == ([0, 2, 4], 3)
    assert "takes no part" in frame_of(scene)["sentence"]


def test_fewer_classes_hide_points_and_lose_none():
    scene = drawn([(0, 0, -1), (2, 0, 1), (0, 2, 4)], "classes=5")
    two = change_setting(scene, "task", "classify")
    assert len(points_of(two.data)) == 2 and change_setting(two, "task", "several").data == scene.data


def test_a_hard_margin_names_the_pair_that_overlaps():
    assert "versicolor against virginica" in frame_of(linked("data=iris&classes=3&hard=1&test=0"))["sentence"]


@pytest.mark.parametrize("kernel", ["linear", "rbf", "poly", "laplacian"])
def test_a_slice_through_a_point_gives_that_point_its_own_f(kernel):
    scene = linked(f"data=penguins&all_columns=1&kernel={kernel}")
    whole = show(scene).drawn
    for column, value in enumerate(whole.points.others.values[7], 1):
        scene = apply_action(scene, {"type": "set", "name": f"slice_{column}", "value": float(value)})
    fit = show(scene).drawn
    assert fit.grid(fit.decision, *whole.points.X[7][:, None])[0, 0] == pytest.approx(whole.f[7])
    assert (fit.kinds == whole.kinds).all() and "slice" in frame_of(scene)["sentence"]


def test_a_new_point_lies_in_the_slice_and_stays_there():
    scene = apply_action(linked("data=iris&all_columns=1"), {"type": "add", "point": [5, 1, 1]})
    scene = apply_action(scene.with_view(slice=(7.0, 2.5)), {"type": "add", "point": [5, 2, 1]})
    others = points_of(scene.with_view(slice=()).data).others
    assert others.values[-2:].tolist() == [others.centres.tolist(), [7, 2.5]]
    assert points_of(edited(scene, "erase", len(others.values) - 2).data).others.values[-1].tolist() == [
        7,
        2.5,
    ]


def test_more_columns_get_their_own_scale():
    scene = change_setting(linked("data=penguins&kernel=rbf"), "all_columns", True)
    assert scene.model.standardise and scene.model.gamma == 0.25
    assert change_setting(scene, "all_columns", False) == linked("data=penguins&kernel=rbf")


@pytest.mark.parametrize("nu", [0.15, 0.5, 1])
def test_nu_bounds_both_shares_and_has_its_c(nu):
    scene = linked(f"task=nu&nu={nu}&data=moons&kernel=rbf&test=0&hard=1")
    fit, said = show(scene).drawn, figures(scene)
    assert float(said["With slack"][:-1]) <= 100 * nu <= float(said["Support vectors"][:-1])
    if nu < 1:
        X, y = fit.points.X, fit.points.signs
        for peer in (NuSVC(nu=nu), SVC(C=fit.model.C)):
            peer.set_params(gamma=scene.model.gamma, **EXACT)
            assert fit.f == pytest.approx(peer.fit(X, y).decision_function(X), abs=1e-4)


@pytest.mark.parametrize(
    ("query", "cause"), [("nu=0.01&noise=2", "vanishes"), ("nu=0.9&balance=0.2", "infeasible")]
)
def test_a_refused_nu_offers_one_that_works(query, cause):
    scene = linked(f"task=nu&{query}")
    frame = frame_of(scene)
    assert cause in frame["sentence"] and "works" in frame["sentence"]
    mended = apply_action(scene, next(blocks_in(frame["remedies"], "button"))["actions"][0])
    assert figures(mended)["Certificate"] == "Optimal"


@pytest.mark.parametrize(
    "query", ["data=wave", "data=trend&epsilon=0", "data=penguins&all_columns=1&kernel=rbf"]
)
def test_regression_agrees_with_scikit_learn(query):
    scene = linked(f"task=regression&test=0&{query}")
    fit, model = show(scene).drawn, scene.model
    table = columns(fit)
    scaler = StandardScaler(with_mean=model.standardise, with_std=model.standardise).fit(table)
    X, targets = np.delete(scaler.transform(table), 1, axis=1), scaler.transform(table)[:, 1]
    peer = SVR(kernel=model.kernel, gamma=model.gamma, epsilon=model.epsilon, **EXACT).fit(X, targets)
    assert fit.f == pytest.approx(peer.predict(X), abs=1e-4)
    error = np.sqrt(np.mean((peer.predict(X) - targets) ** 2)) * model.scaling.y_unit
    assert float(figures(scene)["Train error"]) == pytest.approx(error, rel=5e-3)


@pytest.mark.parametrize("standardise", [0, 1])
def test_slacks_reach_the_walls_and_least_squares_is_the_usual_line(standardise):
    scene = linked(f"data=trend&test=0&epsilon=0.3&standardise={standardise}")
    fit = show(scene).drawn
    (slacks,) = (item for item in draw(scene, fit, 1.5)["under"] if item["kind"] == "segments")
    ends = fit.points.X[slacks["rows"]] + slacks["moves"]
    assert not slacks["moves"][:, 0].any()
    assert np.abs(ends[:, 1] - fit.along(ends[:, 0])) == pytest.approx(0.3 * scene.model.scaling.y_unit)
    xs = np.array([-2.0, 3.0])
    assert fit.along(xs, fit.least_squares) == pytest.approx(np.polyval(np.polyfit(*fit.points.X.T, 1), xs))


def test_the_handle_sets_epsilon_unless_that_is_hidden():
    scene = linked("data=trend&epsilon=0.2")
    x, y = tube_handle(scene, show(scene).drawn)
    drag = {"type": "handle", "name": "tube", "to": [x, y + 0.3]}
    assert apply_action(scene, drag).model.epsilon == 0.5
    assert apply_action(scene, {**drag, "to": [x, y - 9]}).model.epsilon == 0
    assert (
        frame_of(scene)["drawing"]["tags"]
        and not frame_of(scene.with_view(hide=("epsilon",)))["drawing"]["tags"]
    )
    with pytest.raises(InputError, match="keeps"):
        apply_action(scene.with_view(hide=("epsilon",)), drag)


def test_a_tube_that_holds_every_point_is_flat():
    scene = linked("data=wave&epsilon=5")
    assert (figures(scene)["Support vectors"], "flat" in frame_of(scene)["sentence"]) == ("0", True)


def test_one_class_agrees_with_scikit_learn():
    scene = linked("data=islands&gamma=1&nu=0.15&test=0")
    fit = show(scene).drawn
    peer, drawing = OneClassSVM(gamma=1, nu=0.15, **EXACT).fit(fit.points.X), draw(scene, fit, 1.5)
    assert fit.f == pytest.approx(peer.decision_function(fit.points.X), abs=1e-5)
    assert fit.wrong.mean() <= 0.15 <= np.mean(fit.alpha > 0)
    places = scattered(drawing)
    assert np.mean(covered(drawing, "regions", places) == (peer.predict(places) > 0)) > 0.998


@pytest.mark.parametrize(("first", "second"), list(permutations(TASKS, 2)))
@pytest.mark.parametrize("start", ["data=xor&hard=1&balanced=1&kernel=rbf", "data=penguins&all_columns=1"])
def test_any_task_follows_any_other(start, first, second):
    scene = linked(start)
    for task in (first, second):
        scene = edited(change_setting(scene, "task", task), "erase", 3)
        assert (frame_of(scene)["task"], figures(scene)["Certificate"]) == (task, "Optimal")
        assert linked(write_link(scene).query) == scene


def test_data_for_another_task_brings_that_task():
    assert choose_data(linked("classes=4"), "xor").data.chosen_task == "classify"
    assert choose_data(linked(""), "wave").data.task == "regression"
    assert choose_data(linked("classes=7"), "iris").data.classes == 3


@pytest.mark.parametrize("query", LINKS)
def test_links_and_files_give_the_scene_back(query):
    scene = apply_action(linked(query), {"type": "pin"})
    scene = apply_action(edited(scene, "move", 2, to=[1, 1]), {"type": "add", "point": [2, 2, 1]})
    link = write_link(scene)
    assert linked(link.query) == linked(brief(link).query) == read_file(write_file(scene).encode()) == scene
    assert frame_of(scene)["pinned"]


@pytest.mark.parametrize("query", LINKS[:-1])
def test_a_drag_shows_what_its_release_will(query):
    scene = linked(query)
    moved = edited(scene, "move", 5, to=points_of(scene.data).X.mean(axis=0).tolist())
    warm = fit_in_motion(moved, fit_at_rest(scene), 5)
    assert warm is not fit_at_rest(moved)
    assert readout.headline(warm)[:2] == readout.headline(fit_at_rest(moved))[:2]
    message = {"scene": to_document(moved), "aspect": 1.5, "actions": [{"type": "unpin"}], "probe": [1, 1]}
    reply = json.loads(Preview().answer(json.dumps(message)))
    assert reply["frame"]["fit"]["optimal"] and reply["probe"]


@pytest.mark.parametrize("change", [{"C": 5}, {"gamma": 2}, {"kernel": "linear"}, {"strategy": "ovr"}])
def test_a_slider_refits_every_part(change):
    scene = linked("classes=4&kernel=rbf&seed=11")
    warm = fit_in_motion(scene.with_model(**change), fit_at_rest(scene), 5)
    assert warm.values == pytest.approx(fit_at_rest(scene.with_model(**change)).values, abs=1e-6)


def test_a_users_names_stay_as_they_are():
    rows = np.array([(0, 0, -1), (1, 0, 1), (0, 1, 2)], dtype=float).tobytes()
    own = OwnPoints(("x", "y"), ("$α$", "b", "γ"), rows, None, ("$b$",), np.arange(3.0).tobytes())
    scene = choose_data(linked("classes=3&dual_symbol=lambda&bias_symbol=w0&view=bias"), "own", own=own)
    assert next(blocks_in(frame_of(scene)["exhibit"], "button"))["label"] == "$α$ against b"
    controls = {
        block.get("key"): block
        for block in blocks_in(frame_of(scene.with_data(all_columns=True))["controls"])
    }
    assert (controls["slice_1"]["label"], controls["pair"]["options"]["1-2"]) == ("$b$", "$α$ against b")


def test_the_tube_has_no_handle_before_a_lessons_prediction():
    frame = Session({"lesson": "regression"}).handle(None)["frame"]
    assert (frame["withheld"], frame["drawing"]["tags"]) == (True, [])


def test_the_glossary_explains_slack_as_the_task_has_it():
    sentences = [
        read_aloud(Session({"task": task}).update()["glossary"]["slack"]["sentence"])
        for task in ("nu", "regression")
    ]
    assert "dashed line" in sentences[0] and "tube" in sentences[1]


def test_two_classes_see_the_other_tasks_only_after_unfolding():
    session = Session({"data": "penguins"})
    for is_unfolded in (False, True):
        words = words_of(session.panels()["sidebar"]["data"])
        assert ("Use more columns" in words, "Use all 3 classes" in words) == (is_unfolded, is_unfolded)
        session.perform({"type": "unfold", "name": "data", "value": True})
    (task,) = (row for row in session.update()["frame"]["controls"] if row["key"] == "task")
    assert task["look"] == "extras"


def test_a_scene_file_that_would_not_open_is_not_saved():
    values = np.random.RandomState(0).randn(4000, 100)
    rows = np.column_stack([values[:, :2], np.ones(4000)]).tobytes()
    own = OwnPoints(("x", "y"), (), rows, None, tuple(map(str, range(98))), values[:, 2:].tobytes())
    with pytest.raises(InputError, match="fewer columns"):
        write_file(choose_data(linked(""), "own", own=own))


@pytest.mark.parametrize("query", ["data=penguins&classes=3", "classes=10", "classes=6&noise=3"])
def test_linear_borders_lie_on_the_parts_lines(query):
    scene = linked(query)
    fit = show(scene).drawn
    drawing = draw(scene, fit, 1.5)
    (border,) = (item["path"] for item in drawing["field"] if item["group"] == "boundary")
    left, right, bottom, top = drawing["extent"]
    places = (left, bottom) + border[~np.isnan(border[:, 0])] * (right - left, top - bottom)
    distances = np.min([np.abs(f(fit.inputs_at(places))) / np.hypot(*f.w) for f in fit.decisions], axis=0)
    # In pixels, on a plot 800 wide.
    assert distances.max() * 800 / (right - left) < 1.5


def test_a_small_table_in_large_units_gets_a_picture_and_a_tube_that_suit_it():
    area = np.linspace(500, 4000, 15)
    rows = np.column_stack([area, 150 * area + 2e4 * np.sin(area), np.ones(15)]).tobytes()
    scene = choose_data(linked("data=trend"), "own", own=OwnPoints(("area", "price"), (), rows))
    raw = change_setting(scene, "standardise", False)
    assert float(figures(scene)["Train error"].replace(",", "")) < 2e4
    assert raw.model.epsilon == pytest.approx(0.1 * scene.model.scaling.y_unit, rel=1e-3)
    for each in (scene, raw):
        left, right, bottom, top = frame_of(each)["drawing"]["window"]
        assert right - left < 6000 and top - bottom < 9e5
    assert choose_data(raw, "wave").model.epsilon == 0.3


def test_a_chosen_epsilon_outlasts_another_task():
    scene = change_setting(linked("task=regression&epsilon=0.6"), "task", "nu")
    assert change_setting(scene, "task", "regression").model.epsilon == 0.6


@pytest.mark.parametrize(
    "query", ["data=xor&classes=3", "data=blobs&task=one-class", "data=iris&task=regression"]
)
def test_every_tile_has_a_thumbnail_that_is_served(query):
    blocks = Session(dict(parse_qsl(query))).panels()["sidebar"]["data"]
    tiles = {block["thumbnail"] for block in blocks_in(blocks) if "thumbnail" in block}
    assert tiles and tiles <= set(THUMBNAILS.values())
