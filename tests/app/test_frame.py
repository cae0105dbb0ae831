"""The numbers behind the picture."""

import xml.etree.ElementTree as ET

import numpy as np
import pytest
from sklearn.svm import SVC

from svm_playground.drawing.thumbnails import thumbnail
from svm_playground.panels.errors import confusion_chart
from svm_playground.scene.fitting import fit_at_rest
from svm_playground.scene.scales import to_model_space
from svm_playground.scene.settings import DATA_SETS
from svm_playground.scene.state import Scene
from svm_playground.session.probe import build_probe
from svm_playground.views.shown import show
from svm_playground.wording import short
from tests.scenes import drawn, frame_of, linked, uploaded

XOR = [(1, 1, 1), (-1, -1, 1), (1, -1, -1), (-1, 1, -1)]


def f_at(scene, X):
    return fit_at_rest(scene).solution.decision_function(to_model_space(np.array(X), scene.model.scaling))


def test_the_headline_matches_scikit_learn():
    scene = linked("C=3")
    points = fit_at_rest(scene).points
    X, y, test = points.X - points.X.mean(axis=0), points.signs, points.is_test
    peer = SVC(kernel="linear", C=3, tol=1e-9).fit(X[~test], y[~test])
    slack = np.maximum(0, 1 - y[~test] * peer.decision_function(X[~test])).sum()
    norm = np.linalg.norm(peer.coef_)
    figures = {tile["label"]: (tile["value"], tile["detail"]) for tile in frame_of(scene)["headline"]}
    assert figures["Train accuracy"][1] == f"{round(160 * peer.score(X[~test], y[~test]))} of 160"
    assert figures["Test accuracy"][1] == f"{round(40 * peer.score(X[test], y[test]))} of 40"
    assert figures["Margin width"][0] == short(2 / norm)
    assert figures["Support vectors"][0] == str(len(peer.support_))
    assert figures["Total slack"][0] == short(slack)
    assert figures["Objective"][0] == f"{short(norm**2 / 2)} + {short(3 * slack)}"
    assert figures["Certificate"][0] == "Optimal"


@pytest.mark.parametrize(
    ("scene", "words"),
    [
        (drawn([]), "no points yet"),
        (drawn([(0, 0, 1)]), "Add a point of class −1"),
        (drawn(XOR), "w = 0"),
        (drawn(XOR, "C=inf"), "Not separable"),
        (drawn([(0, 1, 1), (1, 0, 1), (1, 1, -1)]), "separable by a line, but C = 1 is too small"),
        (drawn([(0, 0, -1), (1, 0, 1)]), "any b from −1 to 0"),
        (drawn([(x, y, x - 1) for x in (0, 2) for y in (0, 1, 2)], "C=10"), "α is not unique"),
        (linked("data=six-points"), "also the hard margin"),
        (Scene(), "No straight line separates"),
    ],
)
def test_odd_cases_are_explained(scene, words):
    assert words in frame_of(scene)["sentence"]


@pytest.mark.parametrize("kernel", ["linear", "rbf", "poly"])
def test_the_probes_terms_sum_to_f(kernel):
    scene = linked(f"data=moons&n=30&kernel={kernel}&standardise=1")
    probe = build_probe(show(scene), [0.3, -0.2])
    assert probe["f"] == pytest.approx(f_at(scene, [[0.3, -0.2]])[0])
    assert sum(term for _, term in probe["terms"]) + probe["b"] == pytest.approx(probe["f"])
    assert {index for index, _ in probe["terms"]} == set(np.flatnonzero(fit_at_rest(scene).alpha))


def test_class_names_stay_text_in_plotly():
    fit = fit_at_rest(uploaded([[0, 0], [1, 1]], [-1, 1], classes=("<i>a</i>", "b&c")))
    ticks = confusion_chart(fit, test=False)["figure"]["layout"]["xaxis"]["ticktext"]
    assert ticks == ["&lt;i&gt;a&lt;/i&gt; (−1)", "&#98;&amp;c (+1)"]


@pytest.mark.parametrize("name", DATA_SETS)
def test_every_data_set_has_a_thumbnail(name):
    assert all(path.get("d").startswith("M") for path in ET.fromstring(thumbnail(name)))


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (0.012345, "0.0123"),
        (-45.67, "−45.7"),
        (12345, "12,300"),
        (1e6, "1,000,000"),
        (2e-8, "2×10⁻⁸"),
        (-1.234e9, "−1.23×10⁹"),
        (-0.0, "0"),
        (np.inf, "∞"),
    ],
)
def test_numbers_have_few_digits(value, text):
    assert short(value) == text
