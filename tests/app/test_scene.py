import numpy as np
import pytest

from svm_core import InputError
from svm_core.datasets.beyond_two import UNLABELLED
from svm_playground.scene.actions import apply_action
from svm_playground.scene.changes import change_setting, choose_data
from svm_playground.scene.fits import Kind
from svm_playground.scene.fitting import fit_at_rest, fit_in_motion
from svm_playground.scene.history import History
from svm_playground.scene.points import points_of
from svm_playground.scene.scales import home_window, to_model_space, visible_window
from svm_playground.scene.settings import DATA_SETS
from svm_playground.scene.state import Columns, Edits, Scene, Window
from tests.scenes import drawn, edited, linked, uploaded

MASS = Columns("bill_length_mm", "body_mass_g", "Gentoo", None)


def rows(scene):
    points = points_of(scene.data)
    return np.column_stack([points.X, points.signs]).tolist()


@pytest.mark.parametrize("name", [name for name in DATA_SETS if name not in ("blank", "own", *UNLABELLED)])
@pytest.mark.parametrize("kernel", ["linear", "rbf", "poly"])
def test_every_data_set_opens_certified(name, kernel):
    assert fit_at_rest(linked(f"data={name}&kernel={kernel}")).solution.certificate.gap <= 1e-8


@pytest.mark.parametrize("seed", range(5))
def test_random_edits_match_a_plain_list(seed):
    rng = np.random.RandomState(seed)
    scene = linked("n=30")
    expected = rows(scene)
    for kind in rng.choice(["add", "move", "flip", "erase"], 60).tolist():
        index, place = rng.randint(len(expected)), rng.standard_normal(2).tolist()
        if kind == "add":
            scene = apply_action(scene, {"type": "add", "point": [*place, -1]})
            expected.append([*place, -1])
            continue
        scene = edited(scene, kind, index, to=place)
        if kind == "move":
            expected[index][:2] = place
        elif kind == "flip":
            expected[index][2] *= -1
        else:
            del expected[index]
    assert rows(scene) == expected


def test_an_edit_finds_its_point_after_the_numbers_shift():
    scene = drawn([(0, 0, 1), (1, 1, 1), (2, 2, 1)])
    assert rows(apply_action(scene, {"type": "erase", "index": 0, "at": [2, 2]})) == [[0, 0, 1], [1, 1, 1]]
    assert apply_action(scene, {"type": "erase", "index": 0, "at": [5, 5]}) == scene


def test_flipping_twice_leaves_no_trace():
    assert edited(edited(Scene(), "flip", 3), "flip", 3).data.edits == Edits()


def test_edits_do_not_reshuffle_the_split():
    before = points_of(Scene().data).is_test
    after = points_of(edited(apply_action(Scene(), {"type": "add", "point": [0, 0, 1]}), "erase", 5).data)
    assert after.is_test.tolist() == [*np.delete(before, 5), False]


@pytest.mark.parametrize("kernel", ["linear", "rbf"])
def test_moving_a_point_outside_the_band_changes_nothing_even_when_standardised(kernel):
    scene = change_setting(choose_data(Scene(), "penguins", columns=MASS), "kernel", kernel)
    before = fit_at_rest(scene)
    index = int(np.argmax(np.where(before.kinds == Kind.OUTSIDE, np.abs(before.f), 0)))
    moved = edited(scene, "move", index, to=(before.points.X[index] + (0.1, 10)).tolist())
    assert moved.model == scene.model
    assert home_window(moved) == home_window(scene)
    for after in (fit_in_motion(moved, before, 10), fit_at_rest(moved)):
        assert np.delete(after.f, index) == pytest.approx(np.delete(before.f, index), abs=1e-7)
        assert (after.kinds == before.kinds).all()


def test_standardising_is_on_only_for_unequal_scales_and_uses_training_points():
    assert not choose_data(Scene(), "penguins").model.standardise
    scene = choose_data(Scene(), "penguins", columns=MASS)
    X = to_model_space(points_of(scene.data).training_X, scene.model.scaling)
    assert X.mean(axis=0) == pytest.approx([0, 0], abs=1e-12)
    assert X.std(axis=0) == pytest.approx([1, 1])
    assert scene.model.gamma == 0.5


def test_gamma_follows_the_units_and_comes_back():
    scene = change_setting(choose_data(Scene(), "penguins", columns=MASS), "gamma", 0.73)
    raw = change_setting(scene, "standardise", False)
    assert raw.model.gamma == 7.3e-7
    assert change_setting(raw, "standardise", True) == scene


def test_the_axes_have_equal_scale_where_the_model_is_fitted():
    scene = choose_data(Scene(), "penguins", columns=MASS)
    left, right, bottom, top = visible_window(scene, 1.7)
    _, _, x_unit, y_unit = scene.model.scaling
    assert (right - left) / x_unit / ((top - bottom) / y_unit) == pytest.approx(1.7)


@pytest.mark.parametrize("X", [[[1.7e9, 0.1]] * 2, [[0, 0.1], [5, 0.1]], [[1e-30, 1], [2e-30, 2]]])
def test_degenerate_data_still_has_a_window(X):
    left, right, bottom, top = visible_window(uploaded(X, [-1, 1]), 1.5)
    assert left < X[0][0] < right
    assert bottom < X[0][1] < top


def test_zoom_survives_every_setting_but_not_other_axes():
    scene = Scene().with_view(window=Window(0, 1, 0, 1))
    for name, value in {"seed": 5, "n": 50, "standardise": True, "kernel": "rbf", "test": 0.5}.items():
        scene = change_setting(scene, name, value)
    assert scene.view.window == Window(0, 1, 0, 1)
    assert choose_data(scene, "penguins").view.window is None


def test_the_board_refuses_a_point_past_the_limit():
    with pytest.raises(InputError, match="20,000"):
        apply_action(linked("n=20000"), {"type": "add", "point": [0, 0, 1]})


def test_undo_takes_back_a_whole_stroke_and_keeps_the_zoom():
    history = History(Scene())
    for k in range(3):
        history.go(apply_action(history.scene, {"type": "add", "point": [k, 0, 1]}), joins=k > 0)
    history.go(history.scene.with_view(window=Window(0, 1, 0, 1)))
    history.undo()
    assert history.scene == Scene().with_view(window=Window(0, 1, 0, 1))
    history.redo()
    assert len(history.scene.data.edits.added) == 3


def test_consent_to_share_never_passes_to_other_data():
    X = [[0, 0], [1, 1]]
    history = History(uploaded(X, [-1, 1]))
    other = uploaded(X, [1, -1]).data.own
    history.go(choose_data(history.scene, "own", own=other).with_view(share=True))
    history.undo()
    assert not history.scene.view.share
    assert not choose_data(history.scene.with_view(share=True), "own", own=other).view.share
