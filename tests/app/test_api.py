"""`svm_playground.figure` and `svm_playground.load`."""

import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from plotly.graph_objects import Figure

import svm_core
import svm_playground
from svm_core import InputError, NotSeparableError
from svm_playground.scene.document import write_file
from svm_playground.scene.fitting import fit_at_rest
from svm_playground.scene.link import write_link
from tests.scenes import drawn, edited, linked, uploaded
from tests.test_manual import example

X = np.random.default_rng(0).normal(size=(40, 2)) + 3
Y = np.where(X.sum(axis=1) > 6, "pass", "fail")
OWN = uploaded([[0, 0], [1, 5], [3, 1]], [-1, -1, 1])
MANY = drawn([(*xy, 1) for xy in np.random.default_rng(0).random((600, 2)).tolist()])


def test_importing_the_package_loads_nothing_else():
    code = "import sys, svm_playground; print({'numpy', 'plotly', 'streamlit'} & sys.modules.keys())"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


@pytest.mark.parametrize("options", [{}, {"C": np.inf}, {"kernel": "rbf"}, {"kernel": "poly", "degree": 2}])
def test_a_solution_s_figure(options):
    solution = svm_core.fit(X, Y, **options)
    figure = svm_playground.figure(solution)
    assert isinstance(figure, Figure)
    assert [trace.name for trace in figure.data if trace.showlegend][:2] == ["fail (−1)", "pass (+1)"]
    drawn_as = {trace.name: np.column_stack([trace.x, trace.y]) for trace in figure.data}
    assert drawn_as["class 1"] == pytest.approx(X[Y == "pass"])
    assert drawn_as["free"] == pytest.approx(X[(solution.alpha > 0) & (solution.alpha < solution.bounds)])
    boundary = drawn_as["boundary"][~np.isnan(drawn_as["boundary"][:, 0])]
    assert solution.decision_function(boundary) == pytest.approx(0, abs=0.01)
    assert ("hard margin" in figure.layout.annotations[0].text) == ("C" in options)


def test_a_figure_has_a_data_frame_s_names_and_tells_of_weights():
    frame = pd.DataFrame(X, columns=["hours", "<i>sleep"])
    layout = svm_playground.figure(svm_core.fit(frame, Y, C=2, class_weight={"pass": 3})).layout
    assert (layout.xaxis.title.text, layout.yaxis.title.text) == ("hours", "&lt;i&gt;sleep")
    assert "weighted C = 2 to 6" in layout.annotations[0].text


def test_figure_says_what_it_cannot_draw():
    with pytest.raises(InputError, match="two features, and this one has 3 features"):
        svm_playground.figure(svm_core.fit(np.column_stack([X, X[:, 0]]), Y))
    with pytest.raises(InputError, match="not a ndarray"):
        svm_playground.figure(X)


@pytest.mark.parametrize("start", ["http://localhost:8501/?", "https://example.org/svm/kernels?", "?", ""])
def test_a_link_gives_the_training_points_in_the_user_s_units(start):
    scene = edited(linked("data=penguins&standardise=1&C=3&caption=Why%3F"), "flip", 4)
    loaded, fit = svm_playground.load(start + write_link(scene).query), fit_at_rest(scene)
    assert np.array_equal(loaded.X, fit.points.training_X) and loaded.X[:, 0].min() > 30
    assert np.array_equal(loaded.y, fit.points.training_signs)
    assert np.array_equal(loaded.solution.alpha, fit.solution.alpha)
    assert loaded.figure().layout.xaxis.title.text == fit.points.axis_names[0]


def test_a_bare_address_a_lesson_and_a_file(tmp_path):
    assert len(svm_playground.load("http://localhost:8501/").X) == 160
    assert len(svm_playground.load("http://localhost:8501/lessons?lesson=penguins").X) != 160
    path = tmp_path / "C=1.json"
    path.write_text(write_file(OWN), encoding="utf-8")
    for given in (path, str(path)):
        assert svm_playground.load(given).X.tolist() == [[0, 0], [1, 5], [3, 1]]


@pytest.mark.parametrize(
    ("given", "words"),
    [
        (f"?{write_link(OWN).query}", "does not hold the uploaded points"),
        (f"?{write_link(MANY).query}", "does not hold the drawn points"),
        (f"?{write_link(OWN.with_view(share=True)).query[:-9]}", "damaged"),
        ("?C=minus", "C must be"),
        ("?kernal=rbf", "not a setting"),
        ("no-such-scene.json", "cannot be read"),
        (__file__, "not a scene"),
        (None, "takes a link"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_load_refuses(given, words):
    with pytest.raises(InputError, match=words):
        svm_playground.load(given)


def test_points_without_a_fit_can_still_be_read():
    loaded = svm_playground.load("?data=xor&hard=1")
    assert loaded.X.shape == (160, 2)
    with pytest.raises(NotSeparableError, match="no straight line"):
        loaded.figure()


def test_the_manual_s_example_prints_what_it_says(capsys):
    code = example("docs/figures.md", "python")
    exec(code, {})
    assert capsys.readouterr().out.strip() == code.rpartition("#")[2].strip()


def test_a_figure_has_a_gap_where_a_kernel_function_has_no_value():
    def roots(A, B):
        if (A < 0).any():
            raise ValueError("negative")
        return np.sqrt(A) @ np.sqrt(B).T

    solution = svm_core.fit([[0, 0], [0, 1], [4, 4], [4, 1]], [0, 0, 1, 1], kernel=roots, C=10)
    traces = svm_playground.figure(solution).data
    boundary = max((trace for trace in traces if trace.legendgroup == "boundary"), key=lambda t: len(t.x))
    places = np.array([boundary.x, boundary.y], dtype=float).T
    places = places[np.isfinite(places).all(axis=1)]
    assert len(places) > 10 and places.min() >= 0
    assert np.abs(solution.decision_function(places)).max() < 0.05
