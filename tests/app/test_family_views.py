"""The views of /duality, /solver and /kernels beyond two classes in two columns."""

import json
import re

import numpy as np
import pytest
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.svm import SVC, SVR, NuSVC, OneClassSVM

from svm_playground.scene.actions import apply_action
from svm_playground.scene.changes import change_setting, choose_data
from svm_playground.scene.pages import FOR_ANY_TASK, PAGE_VIEWS
from svm_playground.scene.points import points_of
from svm_playground.scene.scales import model_inputs, model_targets
from svm_playground.scene.state import OwnPoints
from svm_playground.session import Session
from svm_playground.session.frame import build_frame
from svm_playground.views.shown import show
from svm_playground.wording import short
from tests.app.visits import act, bringing
from tests.scenes import (
    blocks_in,
    drawn,
    edited,
    frame_of,
    linked,
    traces_of,
    typeset_frame_of,
    words_of,
)

# The race takes no points from the Scene, and takes seconds.
VIEWS = [view for page in ("duality", "solver", "kernels") for view in PAGE_VIEWS[page] if view != "race"]
FOR_TWO = [view for view in VIEWS if view not in FOR_ANY_TASK]
PAIRS = [
    "classes=3&n=45&pair=1-2",
    "classes=4&n=40&strategy=ovr&pair=2-rest",
    "data=penguins&classes=3&pair=2-3",
]
TASKS = [
    "classes=3&n=45",
    "classes=10&n=60&kernel=rbf",
    "classes=3&n=45&pair=2-rest",
    "task=nu&n=40&hard=1",
    "task=regression&n=40",
    "data=trend&n=40&epsilon=0",
    "data=trend&n=40&epsilon=100",
    "task=one-class&n=40",
    "task=one-class&n=40&nu=1",
    "data=iris&all_columns=1",
    "data=iris&all_columns=1&kernel=poly&classes=3&pair=2-3",
    "data=iris&all_columns=1&task=nu",
    "data=iris&all_columns=1&task=regression",
    "data=iris&all_columns=1&task=one-class",
]
WITHOUT_A_FIT = [
    "classes=3&n=45&noise=1&hard=1&pair=1-2",
    "task=nu&n=40&balance=0.2&nu=0.9",
    "data=iris&all_columns=1&kernel=features",
    "data=iris&all_columns=1&classes=3&strategy=ovr&hard=1",
]


def exhibit(scene):
    return frame_of(scene)["exhibit"]


def buttons(scene):
    return {block["label"]: block["actions"] for block in blocks_in(exhibit(scene), "button")}


def pressed(scene, label):
    for action in buttons(scene)[label]:
        scene = apply_action(scene, action)
    return scene


def table_of(scene):
    block = next(blocks_in(exhibit(scene), "table"))
    return [dict(zip(block["header"], row, strict=True)) for row in block["rows"]]


def plotted(scene):
    """The chart's points by their numbers, with each one's colour."""
    return {
        number: (x, y, trace["marker"]["color"])
        for trace in traces_of(scene)
        for number, x, y in zip(trace.get("customdata", ()), trace["x"], trace["y"], strict=False)
    }


def places_of(scene, numbers):
    found = plotted(scene)
    return np.array([found[number][:2] for number in numbers]).T


def training(scene):
    points = points_of(scene.data)
    return points.among(~points.is_test), model_inputs(points, scene.model)[~points.is_test]


def assert_is_sound(scene):
    """It has something to say, in finite numbers, and no formula is left as source."""
    blocks = exhibit(scene)
    assert (words := words_of(blocks)).strip()
    assert not re.search(r"\b(nan|inf)\b|\$", words)
    return {block.get("tone", block["kind"]) for block in blocks_in(blocks)}


@pytest.mark.parametrize("view", VIEWS)
def test_every_view_shows_every_task_or_says_why_not(view):
    for query in [*PAIRS, *TASKS, *WITHOUT_A_FIT]:
        scene = linked(f"{query}&view={view}&point=2&position=2")
        kinds = assert_is_sound(scene)
        if view in FOR_TWO and query in TASKS:
            assert "This view is for" in words_of(exhibit(scene)) and buttons(scene), query
        elif query not in WITHOUT_A_FIT and view != "columns":
            assert kinds & {"figure", "table"} and "hint" not in kinds, query


@pytest.mark.parametrize("view", VIEWS)
def test_every_view_takes_no_points_and_a_few(view):
    rows = [(0, 0, 1), (1, 1, 1), (1, 1, -1), (-1, 0, -1)]
    pairs = ["classes=3&pair=1-2", "classes=3&pair=2-3", "classes=3&strategy=ovr&pair=3-rest"]
    for query in ["classes=3", *pairs, "task=nu", "task=regression", "task=one-class"]:
        for count in range(len(rows) + 1):
            assert_is_sound(drawn(rows[:count], query).with_view(view=view, point=1))


@pytest.mark.parametrize("view", VIEWS)
def test_every_button_does_something_that_the_page_can_show(view):
    for query in [PAIRS[0], PAIRS[1], TASKS[0], *TASKS[3:5], TASKS[10], *WITHOUT_A_FIT, "data=iris"]:
        scene = linked(f"{query}&view={view}")
        for label, actions in buttons(scene).items():
            if actions and actions[0]["type"] == "open":
                after = linked(actions[0]["query"])
            else:
                after = pressed(scene, label)
            assert after != scene, (query, label)
            assert_is_sound(after)


@pytest.mark.parametrize("view", FOR_TWO)
@pytest.mark.parametrize(
    ("pair", "minus", "plus"), [("pair=1-3", [0], 2), ("strategy=ovr&pair=2-rest", [0, 2], 1)]
)
def test_a_pair_reads_as_if_its_points_were_all_there_is(view, pair, minus, plus):
    """The third class comes last, so the points have the same numbers both ways."""
    X = np.random.RandomState(0).normal(size=(24, 2)).round(2)
    members = np.array([0, 2] * 9 + [1] * 6)
    X += 1.5 * np.column_stack([members == 1, members == 2])
    kept = np.isin(members, [*minus, plus])

    def scene_of(X, signs, names, query):
        own = OwnPoints(("a", "b"), names, np.column_stack([X, signs]).astype(float).tobytes())
        scene = choose_data(linked(query), "own", own=own)
        return scene.with_view(view=view, pair=linked(query).view.pair, point=2, position=2, line="1, 1, -1")

    several = scene_of(X, np.where(members, members, -1), ("p", "q", "r"), f"classes=3&{pair}")
    two = scene_of(X[kept], np.where(members[kept] == plus, 1, -1), ("p", "r"), "")

    def told(scene):
        blocks = [block for block in blocks_in(exhibit(scene)) if block["kind"] in ("text", "terms", "table")]
        return re.sub(r"[\d.,]+ ms", "", words_of(blocks))

    assert told(several) == told(two)


def test_the_optimum_of_a_pair_is_in_reach_of_the_line():
    scene = pressed(linked(f"{PAIRS[2]}&view=beat"), "Show the optimum")
    assert "This is the optimum" in words_of(exhibit(scene))


# Many features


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


def table_with(count, gaps=0, names=("no", "yes")):
    X = np.random.RandomState(1).normal(size=(count, 6)).round(3)
    classes = np.arange(count) % len(names)
    X[:, 5] += 3 * classes
    cells = [[*map(str, row), names[k]] for row, k in zip(X, classes, strict=True)]
    for row in cells[:gaps]:
        row[4] = ""
    return "\n".join(map(",".join, [[*"abcdef", "label"], *cells]))


def scene_in(session: Session, **settings):
    for name, value in settings.items():
        act(session, "set", name, value=value)
    return session.visit.scene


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


# KKT


def multipliers(machine, count):
    alpha = np.zeros(count)
    alpha[machine.support_] = machine.dual_coef_[0]
    return alpha


@pytest.mark.parametrize("more", ["", "&all_columns=1"])
def test_kkt_lists_the_parts_and_then_shows_the_chosen_one(more):
    scene = linked(f"data=iris&classes=3&kernel=rbf&view=kkt{more}")
    assert [row["Certificate"] for row in table_of(scene)] == ["Optimal"] * 3
    scene = pressed(scene, "versicolor against virginica")
    points, X = training(scene)
    pair = points.members > 0
    svc = SVC(gamma=scene.model.gamma, tol=1e-9).fit(X[pair], y := 2 * points.members[pair] - 3)
    margins, alpha = places_of(scene, points.ids[pair] + 1)
    assert np.allclose(margins, y * svc.decision_function(X[pair]), atol=1e-4)
    assert alpha.sum() == pytest.approx(np.abs(svc.dual_coef_).sum(), rel=1e-4)
    assert len(plotted(scene)) == pair.sum()
    assert {colour for *_, colour in plotted(scene).values()} == {"#2f7fe0", "#0a7f54"}
    assert "+1 for virginica, and −1 for versicolor" in words_of(exhibit(scene))
    bounded, bystander = points.ids[pair][alpha.argmax()] + 1, points.ids[~pair][0] + 1
    assert f"Point {bounded} is a bounded" in words_of(exhibit(scene.with_view(point=int(bounded))))
    assert "takes no part" in words_of(exhibit(scene.with_view(point=int(bystander))))


@pytest.mark.parametrize("query", ["n=60&kernel=rbf", "data=iris&all_columns=1&kernel=rbf"])
def test_kkt_for_nu_uses_the_equivalent_c(query):
    scene = linked(f"{query}&task=nu&nu=0.3&C=77&view=kkt")
    points, X = training(scene)
    svc = NuSVC(nu=0.3, gamma=scene.model.gamma, tol=1e-9).fit(X, points.signs)
    expected, alpha = np.abs(multipliers(svc, len(X))), places_of(scene, points.ids + 1)[1]
    assert np.allclose(alpha, expected, atol=2e-3 * expected.max())
    words = words_of(exhibit(scene.with_view(point=int(points.ids[alpha.argmax()] + 1))))
    assert f"= {short(alpha.sum(), 4)}" in words and f"0.3 × {len(X)} × {short(alpha.max(), 4)}" in words
    assert f"α + β = {short(alpha.max())} + 0 = {short(alpha.max())}" in words and "a bounded" in words


def test_kkt_for_regression_has_the_tubes_steps_and_each_kind_of_point():
    scene = linked("task=regression&n=60&C=2&epsilon=0.15&view=kkt")
    points, X = training(scene)
    svr = SVR(C=2, epsilon=0.15, gamma=scene.model.gamma, tol=1e-9).fit(X, points.X[:, 1])
    r, alpha = places_of(scene, points.ids + 1)
    assert np.allclose(r, points.X[:, 1] - svr.predict(X), atol=1e-4)
    assert np.allclose(alpha, multipliers(svr, len(X)), atol=0.02)
    steps = traces_of(scene)[0]
    assert steps["x"][1:-1].tolist() == [-0.15, -0.15, 0.15, 0.15]
    assert steps["y"].tolist() == [-2, -2, 0, 0, 2, 2]
    cases = {
        "inside the tube": alpha == 0,
        "outside the tube or on the upper wall": alpha == 2,
        "outside the tube or on the lower wall": alpha == -2,
        "it is on the upper wall": (alpha > 0) & (alpha < 2),
        "it is on the lower wall": (alpha < 0) & (alpha > -2),
    }
    for case, rows in cases.items():
        at = np.flatnonzero(rows)[0]
        words = words_of(exhibit(scene.with_view(point=int(points.ids[at] + 1))))
        heading, feasible, products = words[words.index("Point ") :].splitlines()[:3]
        assert case in heading and feasible.endswith(f"= {short(max(abs(r[at]), 0.15))}")
        assert re.fullmatch(r".* = 0, and .* = 0", products)


def test_kkt_for_one_class_plots_alpha_against_f():
    scene = linked("task=one-class&n=60&nu=0.2&view=kkt")
    points, X = training(scene)
    machine = OneClassSVM(nu=0.2, gamma=scene.model.gamma, tol=1e-9).fit(X)
    f, alpha = places_of(scene, points.ids + 1)
    assert np.allclose([f, alpha], [machine.decision_function(X), multipliers(machine, len(X))], atol=1e-3)
    words = words_of(exhibit(scene.with_view(point=int(points.ids[f.argmin()] + 1))))
    assert "α = 1, so f ≤ 0" in words and f"βξ = 0 × {short(-f.min())} = 0" in words
    assert f"= {short(0.2 * len(X), 4)}, which" in words


def test_class_names_stay_text():
    session = bringing(table_with(60, names=("$a$", "<b>x", "$c$")))
    scene = scene_in(session, task="several", view="kkt")
    names = [row[0] for row in next(blocks_in(typeset_frame_of(scene)["exhibit"], "table"))["rows"]]
    assert "$a$ against $c$" in names and set(buttons(scene)) == set(names)
    layout = next(blocks_in(exhibit(scene.with_view(view="gram")), "figure"))["figure"]["layout"]
    assert len(ticks := layout["xaxis"]["ticktext"]) == 3 and "<" not in "".join(ticks)


# Gram


@pytest.mark.parametrize(
    "query", ["data=iris&classes=3&all_columns=1", "task=regression&n=50", "task=one-class&n=50", "classes=7"]
)
def test_the_gram_matrix_is_of_all_inputs_in_order(query):
    scene = linked(f"{query}&kernel=rbf&view=gram")
    points, X = training(scene)
    order = sorted(range(len(X)), key=lambda i: (points.members[i], points.X[i, 0]))
    X = X[:, :1] if points.task == "regression" else X
    assert np.allclose(traces_of(scene)[0]["z"], rbf_kernel(X[order], gamma=scene.model.gamma), atol=1e-6)
    layout = next(blocks_in(exhibit(scene), "figure"))["figure"]["layout"]
    borders = {shape["x0"] + 0.5 for shape in layout["shapes"] if shape["x0"] == shape["x1"]}
    assert borders == set(np.cumsum(np.bincount(points.members))[:-1])
    assert ("between classes" in words_of(exhibit(scene))) == points.has_classes


@pytest.mark.parametrize(("query", "rank"), [("data=iris&all_columns=1", 4), ("data=trend", 1)])
def test_the_linear_rank_counts_the_inputs(query, rank):
    words = words_of(exhibit(linked(f"{query}&view=gram")))
    assert f"rank {rank} at most" in words and f"numerical rank {rank} of" in words


def test_the_printed_matrix_of_regression_leaves_the_target_out():
    scene = drawn([(1, 5, 1), (2, 7, 1)], "task=regression&kernel=linear&view=gram")
    assert [list(row.values()) for row in table_of(scene)] == [["1", "1", "2"], ["2", "2", "4"]]
    assert "Every entry is exact" in words_of(exhibit(scene))
