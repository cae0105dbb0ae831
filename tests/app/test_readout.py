"""An exercise's answers as the page gives them: f, w, b, the margins, the Gram matrix and a typed line."""

import numpy as np
import pytest

from svm_core import InputError
from svm_playground.readout import formula
from svm_playground.readout.places import crossings
from svm_playground.scene.actions import apply_action
from svm_playground.scene.changes import choose_data
from svm_playground.scene.fitting import fit_at_rest
from svm_playground.scene.hand_line import handles, line_text
from svm_playground.scene.scales import holds, shown_window
from svm_playground.scene.typed_line import read_line
from svm_playground.typesetting import formula_mistakes
from svm_playground.typesetting.notation import USUAL
from svm_playground.views.shown import show
from svm_playground.wording import short
from tests.app.test_exact import FINAL, ISLR, XOR
from tests.scenes import blocks_in, drawn, frame_of, linked, opened, uploaded, words_of

THREE = [(1, 1, -1), (2, 0, -1), (2, 3, 1)]
ZAKI = [
    (3.5, 4.25, 1), (4, 3, 1), (4, 4, 1), (4.5, 1.75, 1), (4.9, 4.5, 1), (5, 4, 1), (5.5, 2.5, 1),
    (5.5, 3.5, 1), (0.5, 1.5, -1), (1, 2.5, -1), (1.25, 0.5, -1), (1.5, 1.5, -1), (2, 2, -1), (2.5, 0.75, -1),
]  # fmt: skip


def on_a_line(xs, signs, **model):
    return uploaded(np.column_stack([xs, np.zeros(len(xs))]), signs, ("x", "")).with_model(**model)


def typed(scene, text):
    return apply_action(scene, {"type": "type", "name": "line", "text": text})


@pytest.mark.parametrize(
    ("scene", "answers"),
    [
        (drawn(ISLR, "hard=1"), ["w = (−2, 2)", "b = 1", "1/‖w‖ = √2/4 ≈ 0.354", "2/‖w‖ = √2/2 ≈ 0.707"]),
        (drawn(ISLR, "hard=1"), ["4 points lie on the margin", "α is not unique"]),
        (drawn(ISLR, "C=0.5"), ["w = (−2/13, 10/13) ≈ (−0.154, 0.769)", "b = −19/13 ≈ −1.46"]),
        (drawn(FINAL, "hard=1&kernel=quadratic"), ["f(x) = 8/9 x₁² + 2/3 x₂² − 16/9 x₁ − 5/3."]),
        (drawn(XOR, "hard=1&kernel=quadratic"), ["f(x) = x₁x₂."]),
        (drawn(THREE, "hard=1"), ["w = (2/5, 4/5)", "b = −11/5", "2/‖w‖ = √5"]),
        (drawn(ZAKI, "hard=1"), ["w = (5/6, 1/3)", "b = −10/3", "5 points lie on the margin"]),
        (drawn([(0, 0, -1), (1, 0, 1), (2.5, 0, 1)], "C=0.5"), ["b = 1/8 = 0.125", "from −1/4 to 1/2"]),
        (drawn(XOR, "hard=1&kernel=poly&degree=2&gamma=1&standardise=1"), ["f(x) = x₁x₂."]),
        (
            on_a_line([-1, 1, 0], [1, 1, -1], kernel="quadratic", hard=True),
            ["2 x² − 1", "x = ±√2/2 ≈ ±0.707"],
        ),
        (on_a_line([0, 3], [-1, 1], hard=True), ["f(x) = 2/3 x − 1", "w = 2/3", "x = 3/2 = 1.5"]),
        (
            drawn(FINAL, "hard=1&kernel=features&phi=x2^2-2x1-1, x1^2-2x2%2B1"),
            ["w = (2, 0)", "b = −1", "2 x₂² − 4"],
        ),
        (
            drawn(XOR, "hard=1&kernel=features&phi=1, √2x1, √2x2, x1^2, x2^2, √2x1x2"),
            ["(0, 0, 0, 0, 0, √2/2)"],
        ),
        (drawn(FINAL, "hard=1&kernel=typed&k_text=(1%2Bx.z)^2"), ["f(x) = 8/9 x₁² + 2/3 x₂²"]),
        (drawn(XOR, "hard=1&kernel=typed&k_text=1/(1%2B‖x-z‖^2)"), ["2/‖w‖ = 4√10/15"]),
        (
            on_a_line([-1, 1, 0], [1, 1, -1], kernel="features", phi="x, x^2", hard=True),
            ["w = (0, 2)", "±√2/2"],
        ),
        (
            on_a_line([-1, 1, 0], [1, 1, -1], kernel="features", phi="|x|", hard=True),
            ["w = 2", "x = −0.5, x = 0.5"],
        ),
        (linked("data=moons&kernel=poly&degree=7"), ["(36 terms)"]),
    ],
)
def test_answers(scene, answers):
    description = frame_of(scene)["description"]
    assert [answer for answer in answers if answer not in description] == []
    assert not any(formula_mistakes(" ".join(formula(fit_at_rest(scene), USUAL))))
    assert "\\" not in description


def test_a_point_off_by_a_hair_leaves_decimals_alone():
    rows = [(x, y + 1e-9 * (place == 1), sign) for place, (x, y, sign) in enumerate(ISLR)]
    frame = frame_of(drawn(rows, "hard=1"))
    assert "1/‖w‖ = 0.354" in frame["description"]
    assert "√" not in frame["description"] + str(frame["headline"])


def test_a_kernel_with_no_feature_space_has_no_margin_width():
    frame = frame_of(linked("n=30&kernel=sigmoid"))
    figures = {tile["label"]: tile["value"] for tile in frame["headline"]}
    assert (figures["Margin width"], figures["Objective"], figures["Certificate"]) == ("–", "–", "Stationary")
    assert "‖w‖" not in "".join(frame["formula"])


def test_a_boundary_on_a_number_line_is_where_f_is_zero():
    fit = fit_at_rest(on_a_line([-2, -1, 0, 1, 2.5], [1, -1, 1, -1, 1], kernel="rbf", hard=True))
    places = np.array(crossings(fit))
    assert len(places) == 4 and fit.on_grid(places, np.zeros(1)) == pytest.approx(0, abs=1e-7)


def gram_rows(scene):
    (table,) = blocks_in(frame_of(scene.with_view(view="gram"))["exhibit"], "table")
    return table["rows"]


def test_a_small_gram_matrix_is_printed_in_the_order_of_the_points():
    assert gram_rows(drawn([(1 / 3, 0, 1), (0, 2**0.5, -1), (1.2, 1, 1)])) == [
        ["1", "1/9", "0", "2/5"],
        ["2", "0", "2", "√2"],
        ["3", "2/5", "√2", "2.44"],
    ]
    assert gram_rows(drawn([(1, 0, 1), (0, 0, -1)], "kernel=rbf&gamma=1"))[0] == ["1", "1", "0.368"]


def test_the_gram_view_gives_a_negative_eigenvalue():
    scene = drawn([(1, 0, 1), (0, 1, -1)], "kernel=poly&degree=1&gamma=1&coef0=-2&view=gram")
    assert "negative eigenvalue −3" in words_of(frame_of(scene)["exhibit"])


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        ("-x1 + x2 + 0.2 = 0", (-1, 1, 0.2)),
        ("x2 = x1 - 0.5", (-1, 1, 0.5)),
        ("y = 2x + 1", (-2, 1, -1)),
        ("−2, 2, 1/3", (-2, 2, 1 / 3)),
        ("(1, 2), -3", (1, 2, -3)),
        ("f(x) = (x₁ + 3(x₂ − 1))/2", (0.5, 1.5, -1.5)),
        ("X1 = 2", (1, 0, -2)),
        ("1 0 √2", (1, 0, 2**0.5)),
    ],
)
def test_ways_to_type_a_line(text, numbers):
    assert read_line(text) == numbers


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("y = x^2", "not a straight line"),
        ("x1 x2 = 1", "not a straight line"),
        ("1/x = y", "not a straight"),
        ("0, 0, 1", "w = 0"),
        ("x = x", "w = 0"),
        ("1, 2", "three numbers"),
        ("x3 = 1", "not known"),
        ("y = 2x +", "missing"),
        ("1e200 x = 1", "too large"),
        ("1e-200, 0, 0", "too small"),
    ],
)
def test_what_is_no_line_is_refused(text, reason):
    with pytest.raises(InputError, match=reason):
        typed(linked("view=beat"), text)
    scene, notices = opened(f"view=beat&line={text.replace('+', '%2B')}")
    assert scene.view.line == "" and len(notices) == 1


@pytest.mark.parametrize("query", ["hard=1", "C=0.5"])
@pytest.mark.parametrize(
    ("text", "words"),
    [
        (
            "-x1 + x2 + 0.2 = 0",
            ["separates the classes.", "√2/10 ≈ 0.141, smaller than the best, √2/4 ≈ 0.354"],
        ),
        ("x1 - x2 = 0.2", ["flip every sign", "√2/10"]),
        ("x2 = x1 - 0.5", ["√2/4 ≈ 0.354, and no line has a larger one"]),
        ("x2 = x1 - 0.5000001", ["smaller than the best"]),
        ("x2 = x1", ["does not separate", "2 points on the line"]),
        ("y = 2.5", ["2 points on the wrong side", "slacks sum to 3."]),
    ],
)
def test_a_typed_line_is_judged(query, text, words):
    said = words_of(frame_of(typed(drawn(ISLR, f"{query}&view=beat"), text))["exhibit"])
    assert [part for part in words if part not in said] == []


def test_a_typed_line_is_in_the_users_units():
    line = show(typed(linked("data=penguins&standardise=1&view=beat"), "y = 0.5x - 4")).drawn
    assert line.f == pytest.approx(line.points.X @ [-0.5, 1] + 4)


@pytest.mark.parametrize("start", [typed(linked("view=beat"), "1, -2, 3"), linked("view=beat&line=1,-2,3")])
def test_handles_and_sliders_go_on_from_a_typed_line(start):
    to = (handles(start)["shift"] + [1, 0]).tolist()
    moved = apply_action(start, {"type": "handle", "name": "shift", "to": to})
    assert line_text(moved) == "1 x1 − 2 x2 + 2 = 0"
    assert show(typed(start, line_text(moved))).drawn.f == pytest.approx(show(moved).drawn.f)
    doubled = apply_action(start, {"type": "set", "name": "scale", "value": 2 * moved.view.scale})
    assert line_text(doubled) == "2 x1 − 4 x2 + 6 = 0"


def test_other_data_gets_a_line_that_is_in_view():
    scene = choose_data(typed(linked("view=beat"), "y = x"), "penguins")
    assert holds(shown_window(scene), handles(scene)["shift"])


def test_a_line_on_a_number_line_is_a_place():
    scene = on_a_line([0, 3], [-1, 1], hard=True).with_view(view="beat")
    assert "x2" not in line_text(scene) and "turn" not in handles(scene)
    assert "margin is 1, smaller than the best, 3/2" in words_of(frame_of(typed(scene, "x = 1"))["exhibit"])
    with pytest.raises(InputError, match="one feature"):
        typed(scene, "y = x")


@pytest.mark.parametrize(("C", "terms"), [(1, 2), (1e6, 1)])
def test_an_objective_too_long_for_its_place_is_given_as_one_number(C, terms):
    scene = linked(f"data=moons&noise=2&kernel=rbf&C={C:g}".replace("+", ""))
    (shown,) = (tile["value"] for tile in frame_of(scene)["headline"] if tile["label"] == "Objective")
    assert len(shown.split(" + ")) == terms
    assert terms == 2 or shown == short(fit_at_rest(scene).solution.certificate.primal)
