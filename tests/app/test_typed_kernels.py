import numpy as np
import pytest
from sklearn.svm import SVC

from svm_playground.exports.script import python_script
from svm_playground.readout import explanation
from svm_playground.scene.actions import apply_action
from svm_playground.scene.fits import Unfitted
from svm_playground.scene.fitting import fit_at_rest
from svm_playground.scene.kernels import KERNELS
from svm_playground.scene.pages import VIEWS
from svm_playground.session.probe import build_probe
from svm_playground.views.matrices import written_out
from svm_playground.views.shown import show
from tests.scenes import (
    blocks_in,
    downloaded,
    drawn,
    edited,
    frame_of,
    linked,
    traces_of,
    uploaded,
    words_of,
)

FINAL = [(1, 0, -1), (0, 1, -1), (0, -1, -1), (-1, 0, 1), (0, 2, 1), (0, -2, 1), (-2, 0, 1)]
PHI = "φ(x) = (x₂² − 2x₁ − 1, x₁² − 2x₂ + 1)"
RIGHT_HALF = [(1, 1, -1), (2, 3, -1), (4, 1, 1), (5, 2, 1)]


def typed(scene, **formula):
    ((name, text),) = formula.items()
    scene = scene.with_model(kernel="features" if name == "phi" else "typed")
    return apply_action(scene, {"type": "type", "name": name, "text": text})


def marks_of(scene):
    """Each point's place in feature space, by its number."""
    return {
        number: [trace[axis][place] for axis in "xyz" if axis in trace]
        for trace in traces_of(scene)
        for place, number in enumerate(trace.get("customdata", []))
    }


@pytest.mark.parametrize(
    ("formula", "query"),
    [
        ({"k_text": "(1 + x·z)²"}, "kernel=quadratic"),
        ({"phi": "1, √2x1, √2x2, x1², x2², √2x1x2"}, "kernel=quadratic"),
        ({"k_text": "exp(-‖x − z‖²/2)"}, "kernel=rbf&gamma=0.5"),
        ({"k_text": "exp(-2‖x − z‖₁)"}, "kernel=laplacian&gamma=2"),
        ({"phi": "x1, x2"}, "kernel=linear"),
    ],
)
def test_a_typed_kernel_fits_as_the_built_in_one(formula, query):
    scene = linked(f"data=moons&n=80&C=5&{query}")
    own, built_in = fit_at_rest(typed(scene, **formula)), fit_at_rest(scene)
    xs, ys = np.linspace(-2, 2, 7), np.linspace(-1, 1, 5)
    assert own.solution.certificate.optimal
    assert own.f == pytest.approx(built_in.f, abs=1e-6)
    assert own.on_grid(xs, ys) == pytest.approx(built_in.on_grid(xs, ys), abs=1e-6)


def test_features_fit_as_a_linear_svm_on_their_values():
    fit = fit_at_rest(typed(linked("data=circles&n=600&test=0"), phi="sin(x1), x1x2, ‖x‖"))
    x1, x2 = fit.points.X.T
    features = np.column_stack([np.sin(x1), x1 * x2, np.hypot(x1, x2)])
    svc = SVC(kernel="linear", tol=1e-8).fit(features, fit.points.signs)
    assert fit.f == pytest.approx(svc.decision_function(features), abs=1e-4)


@pytest.mark.parametrize("formula", [{"phi": "x1^2, x2^2"}, {"k_text": "(x.z)^2"}])
def test_too_few_features_have_no_hard_margin(formula):
    fit = fit_at_rest(typed(drawn([(1, 1, 1), (-1, -1, -1), (2, 0, 1)], "hard=1"), **formula))
    assert fit.lacks == "separation"


@pytest.mark.parametrize(
    "formula", [{"phi": "log(x1), x2"}, {"k_text": "log(x1)log(z1)"}, {"k_text": "log(x1)(log(z1) + 1)"}]
)
def test_no_value_is_a_gap_in_the_picture_but_an_error_at_a_point(formula):
    scene = typed(drawn(RIGHT_HALF), **formula).with_view(layers=("shading", "regions", "boundary"))
    f = fit_at_rest(scene).on_grid(np.array([-1.0, 1.0]), np.zeros(1))
    assert np.isnan(f[0, 0]) and np.isfinite(f[0, 1])
    assert build_probe(show(scene), (-1, 0)) is None
    for view in VIEWS.keys() - {"race"}:
        frame_of(scene.with_view(view=view))
        frame_of(edited(scene, "move", 0, to=[0, 1]).with_view(view=view))
    hint = fit_at_rest(edited(scene, "move", 0, to=[0, 1])).hint
    assert "has no value at the point" in hint and "x = (0, 1)" in hint


def test_no_value_at_a_test_point_is_an_error_too():
    scene = typed(linked("data=iris"), phi="log(x1)")
    held = np.flatnonzero(fit_at_rest(scene).points.is_test)[0]
    assert "(−1, 2)" in fit_at_rest(edited(scene, "move", held, to=[-1, 2])).hint


def test_a_formula_for_one_feature_is_refused_for_two():
    line = uploaded([[1, 0], [2, 0], [4, 0]], [-1, 1, -1], ("x", ""))
    assert fit_at_rest(typed(line, k_text="min(x, z)")).solution.certificate.optimal
    assert "only one feature" in fit_at_rest(typed(drawn(RIGHT_HALF), k_text="min(x, z)")).hint


def test_a_long_kernel_on_many_points_is_refused():
    fit = fit_at_rest(typed(linked("n=20000"), k_text="exp(-‖x − z‖²/2)"))
    assert isinstance(fit, Unfitted) and "up to 4,800 training points" in fit.hint


def test_feature_space_shows_each_point_at_its_features():
    scene = typed(drawn(FINAL, "hard=1&view=space"), phi=PHI)
    assert marks_of(scene) == {
        number: [x2**2 - 2 * x1 - 1, x1**2 - 2 * x2 + 1] for number, (x1, x2, _) in enumerate(FINAL, 1)
    }
    dashes = {(round(trace["x"][0], 6), trace["line"]["dash"]) for trace in traces_of(scene)[2:5]}
    assert dashes == {(0, "dash"), (0.5, "solid"), (1, "dash")}
    assert "6, 7" in traces_of(scene)[-1]["text"]
    assert "w = (2, 0),\u2003b = −1" in words_of(frame_of(scene)["exhibit"])


@pytest.mark.parametrize("count", [1, 2, 3, 4])
@pytest.mark.parametrize("data", ["xor&n=20", "number-line"])
def test_feature_space_has_a_picture_up_to_three_features(data, count):
    scene = typed(linked(f"data={data}&test=0&view=space"), phi=",".join(["x1^2", "x1", "x1^3", "1"][:count]))
    exhibit = frame_of(scene)["exhibit"]
    assert len(list(blocks_in(exhibit, "figure" if count < 4 else "table"))) == 1
    if count < 4:
        x1 = fit_at_rest(scene).points.X[:, 0]
        assert [place[0] for _, place in sorted(marks_of(scene).items())] == pytest.approx(x1**2)


def test_the_field_is_in_the_view_even_without_a_fit_unless_it_is_hidden():
    def fields(query):
        return [block["key"] for block in blocks_in(frame_of(linked(query))["exhibit"], "entry")]

    assert fields("view=space&n=20&kernel=rbf") == fields("view=space&data=blank") == ["phi"]
    assert fields("view=space&n=20&hide=formula") == []
    assert "standardised" in words_of(frame_of(linked("view=space&data=penguins&standardise=1"))["exhibit"])


@pytest.mark.parametrize("view", ["lift", "surface"])
@pytest.mark.parametrize("data", ["moons&n=30", "number-line"])
@pytest.mark.parametrize("kernel", KERNELS)
def test_the_lift_and_the_surface_take_every_kernel(kernel, data, view):
    scene = linked(f"data={data}&kernel={kernel}&view={view}&terms=0.5")
    exhibit = frame_of(scene)["exhibit"]
    has_no_space = view == "lift" and fit_at_rest(scene).solution.problem.K.is_indefinite
    assert ("no feature space" in words_of(exhibit)) == has_no_space
    assert len(list(blocks_in(exhibit, "figure"))) == (not has_no_space)


def test_downloads_write_the_formula_from_its_tree():
    scene = typed(drawn(FINAL), phi="PHI(any text) = (X_1^2, 2^x2)")
    assert "φ(x) = (x₁², 2<sup>x₂</sup>)" in downloaded(scene, "Worksheet")["text"]
    script = downloaded(scene, "Python script")["text"]
    assert "x1 ** 2.0," in script and "any text" not in script


@pytest.mark.parametrize("formula", [{"phi": "x, x2"}, {"phi": PHI}, {"k_text": "x1 z1 + x2 z2"}])
def test_a_number_line_has_no_second_feature(formula):
    scene = typed(linked("data=number-line"), **formula)
    assert "no x₂" in fit_at_rest(scene).hint
    assert fit_at_rest(typed(scene, phi="x, x^2")).solution.certificate.optimal


def test_the_primals_matrices_hold_the_typed_features():
    problem = fit_at_rest(typed(drawn(FINAL, "hard=1"), phi=PHI)).solution.problem
    rows = [[-y * (x2**2 - 2 * x1 - 1), -y * (x1**2 - 2 * x2 + 1), -y] for x1, x2, y in FINAL]
    assert written_out(problem, "primal").G.tolist() == rows


def test_the_script_blames_asymmetry_and_no_eigenvalue():
    fit = fit_at_rest(typed(drawn(FINAL, "C=10"), k_text="x1 z2 + x.z"))
    assert "k(z, x) differ" in (script := python_script("", fit)) and "eigvalsh" not in script


@pytest.mark.parametrize("solver", ["auto", "primal", "dual", "smo"])
def test_points_on_the_boundary_are_named_and_count_as_one_class(solver):
    fit = fit_at_rest(drawn(FINAL, f"solver={solver}"))
    assert "4 points lie on the boundary, which counts as class −1." in explanation(fit)
    assert fit.wrong.tolist() == [False, False, False, False, True, True, False]
