import numpy as np
import pytest
from sklearn.model_selection import LeaveOneOut, cross_val_predict
from sklearn.svm import SVC

from svm_playground.scene.points import points_of
from svm_playground.session.frame import build_frame
from svm_playground.views.shown import content_of, show
from tests.scenes import drawn, edited, frame_of, linked, words_of

EIGHT = [(0, 0, -1), (1, 0, -1), (0, 1, -1), (4, 4, -1), (6, 6, 1), (7, 6, 1), (6, 7, 1), (9, 9, 1)]


def content(scene):
    frame_of(scene)
    return content_of(show(scene), True)


@pytest.mark.parametrize("balanced", [0, 1])
def test_the_marked_points_are_those_that_scikit_learn_gets_wrong(balanced):
    scene = linked(
        f"data=moons&n=70&noise=2&balance=0.35&kernel=rbf&gamma=2&C=5&view=loo&balanced={balanced}"
    )
    points = points_of(scene.data)
    X, y = points.training_X, points.training_signs
    peer = SVC(C=5, gamma=2, tol=1e-9, class_weight="balanced" if balanced else None)
    wrong = cross_val_predict(peer, X, y, cv=LeaveOneOut()) != y
    assert {mark.at for mark in content(scene).marks} == set(map(tuple, X[wrong].tolist()))
    words = words_of(frame_of(scene)["exhibit"])
    assert f"{wrong.sum()}/{len(y)}" in words and f"{len(peer.fit(X, y).support_)} of {len(y)}" in words


def test_a_selected_point_gets_the_boundary_without_it():
    scene = drawn(EIGHT, "hard=1&view=loo")
    assert content(scene).rivals == {}
    (rival,) = content(scene.with_view(point=4)).rivals.values()
    # The nearest points are then (6, 6) and (½, ½).
    assert (*rival.w, rival.b) == pytest.approx((2 / 11, 2 / 11, -13 / 11))
    assert "stays where it is" in words_of(frame_of(scene.with_view(point=1))["exhibit"])


def test_a_small_problem_follows_a_drag():
    scene = edited(drawn(EIGHT, "hard=1&view=loo"), "move", 3, to=[2.0, 2.0])
    assert "0/8" in words_of(build_frame(show(scene), 1.5, at_rest=False)["exhibit"])


def test_the_only_point_of_its_class_fails():
    words = words_of(frame_of(drawn(EIGHT[:3] + EIGHT[-1:], "view=loo&point=4"))["exhibit"])
    assert "1/4" in words and "counts as an error" in words


def test_a_fit_that_is_not_optimal_has_no_bound():
    scene = linked("data=moons&n=30&kernel=sigmoid&gamma=2&view=loo")
    assert np.linalg.eigvalsh(scene.model.k.matrix(*[points_of(scene.data).training_X] * 2))[0] < -0.1
    words = words_of(frame_of(scene)["exhibit"])
    assert "/24" in words and " of 24" not in words
