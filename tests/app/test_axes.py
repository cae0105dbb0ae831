"""The axes take in every point, yet hold still during edits."""

import numpy as np
import pytest

from svm_playground.scene.actions import apply_action
from svm_playground.scene.changes import change_setting
from svm_playground.scene.hand_line import hand_line
from svm_playground.scene.link import read_link, write_link
from svm_playground.scene.points import points_of
from svm_playground.scene.scales import visible_window
from svm_playground.scene.state import Edits, Point, Window
from tests.scenes import drawn, edited, linked

RESET = {"type": "window", "window": None}
FAR = Edits(changed=((0, Point(-30, 1, -1)),), added=(Point(40, -25, 1),))


def shows_all(scene, aspect):
    left, right, bottom, top = visible_window(scene, aspect)
    x, y = points_of(scene.data).X.T
    return bool(((left < x) & (x < right) & (bottom < y) & (y < top)).all())


@pytest.mark.parametrize("aspect", [0.6, 2.0])
@pytest.mark.parametrize("data", ["blobs", "six-points"])
def test_reset_zoom_and_a_link_with_no_zoom_show_far_edits(data, aspect):
    scene = linked(f"data={data}").with_data(edits=FAR)
    assert shows_all(scene, aspect)
    assert shows_all(apply_action(scene.with_view(window=Window(0, 1, 0, 1)), RESET), aspect)


@pytest.mark.parametrize("start", [linked("data=blank"), linked(""), linked("").with_data(edits=FAR)])
def test_no_edit_moves_the_axes_and_a_narrow_screen_still_shows_it(start):
    box = visible_window(start, 3.0)
    added = apply_action(start, {"type": "add", "point": [box.right - 0.01, 0, 1]})
    moved = edited(added, "move", -1 % len(points_of(added.data)), to=[box.left + 0.01, 0.5])
    for scene in (added, moved, edited(moved, "erase", 0)):
        assert visible_window(scene, 3.0) == pytest.approx(box)
        assert shows_all(read_link(write_link(scene).params)[0], 0.6)


@pytest.mark.parametrize("x", [1, 3])
def test_two_drawn_points_fill_the_plot_when_standardised(x):
    scene = change_setting(drawn([(-x, 0, -1), (x, 0.02, 1)]), "standardise", True)
    assert shows_all(scene, 1.5) and visible_window(scene, 1.5).right < 3 * x
    assert visible_window(apply_action(scene, {"type": "revert"}), 1.5).right < 3 * x


def test_the_hand_drawn_line_ignores_edits():
    """Its settings in a link are measured against the blank board, whose half-width is 2.5."""
    line = hand_line(drawn([(40, 0, 1), (-9, 7, -1)], "across=1&up=-0.4&angle=0"))
    assert np.append(line.anchor, line.w) == pytest.approx([2.5, -1, 1.6, 0])
