"""The views of /duality, /solver and /kernels beyond two classes in two columns."""

import re

import numpy as np
import pytest
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.svm import SVC, SVR, NuSVC, OneClassSVM

from svm_playground.scene.changes import choose_data
from svm_playground.scene.pages import FOR_ANY_TASK, PAGE_VIEWS
from svm_playground.scene.state import OwnPoints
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
    drawn,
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
