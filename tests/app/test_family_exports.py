"""The downloads, questions, class links and Python interface for the tasks beyond two classes and a C."""

import csv
import html
import io
import json
import re

import numpy as np
import pandas as pd
import pytest

import svm_core
import svm_playground
from svm_core import InputError
from svm_playground import readout
from svm_playground.blocks import verbatim
from svm_playground.exports.table import KIND_NAMES
from svm_playground.panels.downloads import download_buttons
from svm_playground.scene.changes import change_setting, choose_data
from svm_playground.scene.hidden import hideable
from svm_playground.scene.link import brief, read_link, write_link
from svm_playground.scene.points import points_of
from svm_playground.scene.scales import model_inputs
from svm_playground.scene.state import OwnPoints
from svm_playground.scene.task_fits import Curve, Voting
from svm_playground.session import Session
from svm_playground.session.class_link import class_link
from svm_playground.views.shown import show
from tests.app.test_exports_script import AWKWARD, run_programs
from tests.app.visits import act, bringing
from tests.scenes import downloaded, drawn, frame_of, linked, words_of

TASKS = (
    "classes=3&n=60",
    "classes=4&n=60&pair=1-3&kernel=rbf",
    "classes=3&n=60&strategy=ovr&pair=2-rest",
    "task=nu&n=60",
    "task=regression&n=60",
    "task=one-class&n=60",
    "data=iris&all_columns=1&balanced=1&standardise=1",
    "data=iris&all_columns=1&classes=3&strategy=ovr&kernel=rbf",
    "data=iris&all_columns=1&task=nu&nu=0.3&kernel=rbf",
    "data=iris&all_columns=1&task=regression&standardise=1",
    "data=iris&all_columns=1&task=one-class&standardise=1",
)
KERNELS = (
    *("linear", "poly&degree=2", "quadratic", "laplacian", "sigmoid&gamma=0.3&coef0=0.2"),
    *("features&phi=1,x1,x1^2", "typed&k_text=exp(-‖x-z‖₁/2)"),
)
BASES = ("classes=3", "task=nu&nu=0.7", "task=regression")
# Away from the origin, so that every kernel can part them from it.
CLOUD = [(*xy, 1) for xy in np.random.default_rng(1).uniform(0.2, 2, (37, 2)).tolist()]
SCRIPTS = {
    **{
        query: linked(query)
        for query in (
            *TASKS,
            *(f"{base}&n=40&kernel={kernel}" for base in BASES for kernel in KERNELS),
            "classes=3&n=40&kernel=rbf&hard=1",
            "classes=5&n=60&C=0.001",
            "task=nu&n=40&test=0&nu=1",
            "task=nu&data=number-line&kernel=features&phi=x,x^2",
            "task=one-class&n=40&nu=1",
            "task=regression&n=40&epsilon=0",
            "task=regression&n=40&epsilon=100",
            "task=regression&data=trend&n=40&C=100&standardise=1",
            "task=regression&data=penguins&standardise=0",
        )
    },
    **{f"one class, {kernel}": drawn(CLOUD, f"task=one-class&kernel={kernel}") for kernel in KERNELS},
    "a class without points": drawn([(0, 0, -1), (0, 1, -1), (3, 0, 2), (2, 4, 3), (3, 4, 3)], "classes=4"),
}


def named(name):
    """Three classes in three columns, where `name` is the first class and the last column."""
    rows = np.array([[0, 0, -1], [1, 0, -1], [4, 0, 1], [5, 1, 1], [2, 5, 2], [3, 6, 2]], dtype=float)
    own = OwnPoints(("a", "b"), (name, "q", "r"), rows.tobytes(), None, (name,), np.arange(6.0).tobytes())
    return change_setting(choose_data(linked("classes=3"), "own", own=own), "all_columns", True)


def run(*programs):
    return run_programs(
        [[program] for program in programs], "f b w predicted support difference CAPTION INPUTS CLASSES"
    )


@pytest.fixture(scope="module")
def results():
    programs = (downloaded(scene, "Python script")["text"] for scene in SCRIPTS.values())
    return dict(zip(SCRIPTS, run(*programs), strict=True))


@pytest.mark.parametrize("name", SCRIPTS)
def test_the_script_rebuilds_the_fit_and_prints_the_page_s_figures(results, name):
    result, fit = results[name], show(SCRIPTS[name].with_view(pair="none")).drawn
    f = getattr(fit, "values", fit.f)
    assert np.ravel(result["f"]) == pytest.approx(f.ravel(), abs=1e-5, rel=1e-5)
    if "predicted" in result:
        assert result["predicted"] == pytest.approx(fit.predicted, rel=1e-5, abs=1e-5)
    decisions = getattr(fit, "decisions", None) or [fit.decision]
    assert np.ravel(result["b"]) == pytest.approx([each.b for each in decisions], abs=1e-4, rel=1e-5)
    if fit.model.nu == 1:
        assert "scikit-learn cannot make this fit" in result["out"]
    else:
        assert fit.flaw or result["difference"] < 0.01
    assert f"{np.isin(fit.kinds, (1, 2)).sum()} support vectors: " in result["out"]
    for label, value, detail in readout.headline(fit):
        if label.endswith(("accuracy", "utliers", "tube", "With slack")):
            assert f"{label}: {detail.partition(',')[0]}\n" in result["out"]
        elif label.endswith(("error", "width", " C")) and value != "–":
            printed = re.search(rf"{label}: (\S+)", result["out"])[1]
            assert float(printed) == pytest.approx(float(value.replace(",", "")), rel=0.006)


def test_names_stay_text_in_the_notebook():
    cells = json.loads(downloaded(named(AWKWARD).with_view(caption=AWKWARD), "Notebook")["text"])["cells"]
    (result,) = run("\n".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"))
    assert result["CAPTION"] == result["INPUTS"][2] == result["CLASSES"][0] == AWKWARD


def test_regression_s_script_takes_half_as_many_points():
    with pytest.raises(InputError, match="at most 500 training points, not 501"):
        downloaded(linked("task=regression&n=501&test=0"), "Python script")


def table(scene):
    text = downloaded(scene, "Points, CSV")["text"].removeprefix("\ufeff")
    head, *rows = csv.reader(io.StringIO(text, newline=""))
    return dict(zip(head, zip(*rows, strict=True), strict=True))


def numbers(cells):
    return np.array([float(cell or "nan") for cell in cells])


@pytest.mark.parametrize(
    ("query", "head"),
    [
        ("task=nu", "x₁,x₂,class,y (±1),set,α,ξ,f"),
        ("task=one-class", "x₁,x₂,set,α,ξ,f,outlier"),
        ("task=regression", "x,y,set,prediction,error,α − α*,ξ"),
        (
            "classes=3",
            "x₁,x₂,class,set,predicted class,votes for A,votes for B,votes for C,"
            "f: A against B,f: A against C,f: B against C",
        ),
        (
            "classes=3&strategy=ovr&pair=2-rest",
            "x₁,x₂,class,set,predicted class,"
            "f: A against the rest,f: B against the rest,f: C against the rest,α,ξ,f",
        ),
        ("classes=3&view=bias&pair=1-2", "x₁,x₂,class,y (±1),set,α,ξ,f"),
    ],
)
def test_the_table_s_columns(query, head):
    assert ",".join(table(linked(query))) == f"point,{head},kind"


@pytest.mark.parametrize("query", TASKS)
def test_the_table_has_the_board_s_numbers(query):
    columns, fit = table(linked(query)), show(linked(query)).drawn
    points, train = fit.points, ~fit.points.is_test
    assert list(columns)[1 : 1 + len(points.input_names)] == list(points.input_names)
    for name, values in zip(
        points.axis_names + points.others.names, [*points.X.T, *points.others.values.T], strict=True
    ):
        assert np.array_equal(numbers(columns[name]), values)
    assert list(columns["kind"]) == [KIND_NAMES.get(kind, "") for kind in fit.kinds]
    for name, values in {"α": fit.alpha, "α − α*": fit.alpha, "ξ": fit.slack}.items():
        if name in columns:
            assert np.array_equal(numbers(columns[name]), np.where(train, values, np.nan), equal_nan=True)
    figures = {label: (value, detail) for label, value, detail in readout.headline(fit)}
    if isinstance(fit, Curve):
        error = numbers(columns["error"])
        assert error + numbers(columns["prediction"]) == pytest.approx(points.X[:, 1])
        assert np.sqrt(np.mean(error[train] ** 2)) == pytest.approx(
            float(figures["Train error"][0]), rel=0.006
        )
    elif not points.has_classes:
        assert figures["Outliers"][1].startswith(
            f"{np.sum(train & (np.array(columns['outlier']) == 'yes'))} of"
        )
    elif "predicted class" in columns:
        right = np.array(columns["predicted class"]) == columns["class"]
        assert figures["Train accuracy"][1] == f"{right[train].sum()} of {train.sum()}"
    else:
        right = (numbers(columns["f"]) > 0) == (numbers(columns["y (±1)"]) > 0)
        assert figures["Train accuracy"][1] == f"{right[train].sum()} of {train.sum()}"


@pytest.mark.parametrize("query", TASKS)
def test_the_table_uploads_as_the_same_points(query):
    scene = linked(query)
    text, before = downloaded(scene, "Points, CSV")["text"], points_of(scene.data)
    session = bringing(text, task=scene.data.chosen_task)
    act(session, "set", "all_columns", value=before.is_wide)
    after = points_of(session.visit.scene.data)
    assert (after.task, after.input_names) == (before.task, before.input_names)
    assert np.array_equal(after.X, before.X) and np.array_equal(after.members, before.members)


def test_the_votes_follow_from_the_parts():
    columns = table(linked("classes=3"))
    wins = sum(numbers(columns[f"f: A against {other}"]) <= 0 for other in "BC")
    assert np.array_equal(numbers(columns["votes for A"]), wins)


def test_names_stay_text_in_the_table():
    columns = table(named("=1;@x"))
    assert {"\t=1;\t@x", "votes for =1;\t@x", "f: =1;\t@x against q"} <= columns.keys()
    assert columns["class"][0] == columns["predicted class"][0] == "\t=1;\t@x"


def test_names_stay_text_beside_the_buttons():
    shown = show(named("$b$").with_view(pair="1-2"))
    note = download_buttons(shown, {"width": 960, "height": 560})[0]
    assert "$b$ against q" in note["text"] and note == verbatim(note["text"], "note")


def caption(layout):
    return html.unescape(layout["annotations"][0]["text"].replace("<br>", " "))


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ("classes=3", r"one against one · support vectors \d+ · train accuracy \d"),
        ("classes=4&pair=1-3", "A against C · .* train accuracy on all classes"),
        ("classes=3&view=bias&pair=1-2", "C = 1, A against B, of 3 classes"),
        ("classes=3&view=bias&strategy=ovr&pair=2-rest", "B against the rest, of 3 classes"),
        ("task=nu&nu=0.4", "ν = 0.4 · .* with slack .* equivalent C "),
        ("task=regression&epsilon=0.2", "ε = 0.2.* train error .* in the tube"),
        ("task=regression&kernel=sigmoid", "not proved optimal"),
        ("task=one-class", "ν = 0.1.* outliers"),
        ("data=iris&all_columns=1&slice=5.5,3", r"a slice of 4 columns.*, at [^=]+= 5.5, [^=]+= 3 ·"),
    ],
)
def test_the_figure_s_caption(query, words):
    assert re.search(words, caption(downloaded(linked(query), "Figure, SVG")["figure"]["layout"]))


@pytest.mark.parametrize("query", TASKS)
def test_there_is_no_worksheet_and_no_question(query):
    scene = linked(query)
    for label in ("Worksheet", "Answer key"):
        with pytest.raises(InputError, match="only for two classes"):
            downloaded(scene, label)
    asking = linked(f"{query}&ask=w,b&my_b=0")
    assert not show(asking).attempt.verdicts
    words = words_of(frame_of(asking)["exhibit"])
    assert "only for two classes" in words and "C = " not in words and "Leave the question" in words


@pytest.mark.parametrize(
    "query", [*TASKS, "data=wave&task=regression&kernel=linear", "task=one-class&nu=0.5"]
)
def test_a_class_link_opens_the_task_with_its_controls_hidden(query):
    scene, address = linked(query), "https://example.org/"
    hide = list(hideable(scene))
    draft = {"caption": "", "hide": hide, "ask": ["w"], "here": address, "address": address, "asFile": False}
    link, hiding = class_link(scene, draft, None), change_setting(scene, "hide", hide)
    assert link["code"] and not link["askable"] and not link["flaw"]
    assert linked(link["text"].partition("?")[2]) == hiding
    assert read_link(brief(write_link(scene)).params) == (scene, [])


@pytest.mark.parametrize("task", ["several", "nu", "regression", "one-class"])
def test_practice_is_about_two_classes_whatever_the_task_was(task):
    session = Session({})
    session.visit.enter("")
    act(session, "set", "task", value=task)
    assert session.visit.scene.data.chosen_task == task
    session.visit.enter("practice")
    for scene in (session.visit.scene, Session({"view": "practice", "task": task}).visit.scene):
        assert show(scene).drawn.points.is_plain and show(scene).is_withheld


@pytest.mark.parametrize("name", SCRIPTS)
def test_load_gives_the_core_s_own_result(name):
    scene = SCRIPTS[name]
    loaded, fit = svm_playground.load(f"?{write_link(scene).query}"), show(scene).drawn
    points, train, solution = fit.points, ~fit.points.is_test, loaded.solution
    kinds = {"classify": "Solution", "nu": "NuSolution", "several": "Multiclass", "one-class": "OneClass"}
    assert type(solution).__name__ == kinds.get(points.task, "Regression")
    X, seen = np.hstack([points.X, points.others.values])[train], model_inputs(points, fit.model)[train]
    if isinstance(fit, Curve):
        assert np.array_equal(loaded.X, np.delete(X, 1, axis=1)) and np.array_equal(loaded.y, X[:, 1])
        assert solution.predict(np.delete(seen, 1, axis=1)) == pytest.approx(fit.f[train], abs=1e-6)
    else:
        assert np.array_equal(loaded.X, X)
        assert np.array_equal(solution.predict(seen) != loaded.y, fit.wrong[train])
    if isinstance(fit, Voting) and points.task == "several":
        assert np.array_equal(loaded.y, points.members[train])
    assert caption(loaded.figure().layout).startswith(show(scene).description[:20])


RANDOM = np.random.default_rng(0)
X = RANDOM.normal(size=(60, 2)) + 3
LABELS = np.select([X[:, 0] < 2.6, X[:, 1] < 3], ["cat", "dog"], "eel")
WEIGHTS = np.tile([0, 0.5, 2], 20)


def places(figure, name):
    traces = [trace for trace in figure.data if trace.name == name and not trace.showlegend]
    xy = np.vstack([np.array([trace.x, trace.y], dtype=float).T for trace in traces])
    return xy[np.isfinite(xy).all(axis=1)]


def gaussian(A, B):
    return np.exp(-((A[:, None] - B[None]) ** 2).sum(axis=2))


@pytest.mark.parametrize("strategy", ["ovo", "ovr"])
def test_a_figure_of_several_classes(strategy):
    result = svm_core.fit_multiclass(pd.DataFrame(X, columns=["p", "q"]), LABELS, strategy=strategy)
    figure = svm_playground.figure(result)
    assert [trace.name for trace in figure.data if trace.showlegend][:3] == ["cat", "dog", "eel"]
    assert places(figure, "class 2") == pytest.approx(X[LABELS == "eel"])
    assert places(figure, "errors") == pytest.approx(X[result.predict(X) != LABELS])
    assert figure.layout.yaxis.title.text == "q"
    assert ("the rest" in caption(figure.layout)) == (strategy == "ovr")


@pytest.mark.parametrize("kernel", ["rbf", gaussian])
@pytest.mark.parametrize("weights", [None, WEIGHTS])
def test_figures_with_a_nu(kernel, weights):
    options = {"nu": 0.3, "kernel": kernel, "sample_weight": weights}
    two, one = svm_core.fit_nu(X, LABELS == "cat", **options), svm_core.fit_one_class(X, **options)
    for result, C in ((two, two.C), (one, 1)):
        figure, bounds = svm_playground.figure(result), C * (1 if weights is None else weights)
        assert result.decision_function(places(figure, "boundary")) == pytest.approx(0, abs=0.03)
        assert places(figure, "bounded") == pytest.approx(
            X[(result.alpha > 0) & np.isclose(result.alpha, bounds)]
        )
        words = caption(figure.layout)
        assert (
            "ν = 0.3" in words and "Sigmoid" not in words and ("weighted" in words) == (weights is not None)
        )


@pytest.mark.parametrize("kernel", ["linear", "rbf", "poly", gaussian])
@pytest.mark.parametrize("weights", [None, WEIGHTS])
def test_a_figure_of_a_regression(kernel, weights):
    x, t = X[:, :1], 1000 * np.sin(X[:, 0]) + 100 * X[:, 1]
    result = svm_core.fit_regression(x, t, C=500, epsilon=50, kernel=kernel, sample_weight=weights)
    figure = svm_playground.figure(result)
    curve, walls = places(figure, "boundary"), places(figure, "margins")
    assert curve[:, 1] == pytest.approx(result.predict(curve[:, :1]), abs=0.5)
    assert np.abs(walls[:, 1] - result.predict(walls[:, :1])) == pytest.approx(50, abs=0.5)
    is_bounded = (result.alpha != 0) & (np.abs(result.alpha) == 500 * (1 if weights is None else weights))
    assert places(figure, "bounded")[:, 1] == pytest.approx(t[is_bounded])
    assert np.ptp(figure.layout.xaxis.range) < 2 * np.ptp(x) and "ε = 50" in caption(figure.layout)


def test_figure_says_how_many_features_it_needs():
    with pytest.raises(InputError, match="needs one feature, and this one has 2"):
        svm_playground.figure(svm_core.fit_regression(X, X[:, 0]))
    for result in (svm_core.fit_one_class(X[:, :1]), svm_core.fit_multiclass(X[:, :1], LABELS)):
        with pytest.raises(InputError, match="two features, and this one has 1 feature"):
            svm_playground.figure(result)
