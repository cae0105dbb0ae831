import re

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser.steps import addressed_points, addressed_scene, sidebar, touch

SIX = "data=six-points"


def test_the_fit_follows_a_drag_and_does_not_jump_on_release(visit):
    board = visit(f"{SIX}&C=100")
    address = board.page.url
    board.drag((4, 4), (3, 3), release=False)
    expect(board.figure("Margin width")).to_have_text(re.compile(r"1\.4[0-3]"))
    board.page.wait_for_timeout(400)
    assert board.page.url == address
    during = board.headline(), board.picture()
    board.page.mouse.up()
    assert addressed_points(board)[3] == pytest.approx([3, 3, 1], abs=0.02)
    assert (board.headline(), board.picture()) == during


def test_moving_a_point_outside_the_band_changes_nothing(visit):
    board = visit(SIX)
    before, frames = board.headline(), board.frames
    board.drag((5, 6), (7, 5), release=False)
    expect(board.root).not_to_have_attribute("data-frame", str(frames))
    assert board.headline() == before
    board.page.mouse.up()
    board.settle()
    assert board.headline() == before


def test_drawing_from_a_blank_board_through_one_class_and_back(visit):
    board = visit()
    sidebar(board).get_by_role("button", name="Draw").click()
    expect(board.sentence).to_contain_text("no points yet")
    board.click(1, 0)
    expect(board.sentence).to_contain_text("Add a point of class −1")
    board.button("Add class −1").click()
    board.click(-1, 0)
    expect(board.figure("Certificate")).to_have_text("Optimal")
    board.button("Flip").click()
    board.click(1, 0)
    expect(board.sentence).to_contain_text("Add a point of class +1")
    board.button("Undo").click()
    expect(board.figure("Certificate")).to_have_text("Optimal")
    board.button("Erase").click()
    board.click(-1, 0)
    assert addressed_points(board) == pytest.approx(np.array([[1, 0, 1]]), abs=0.02)


def test_a_drag_passes_through_having_no_hard_margin(visit):
    board = visit(f"{SIX}&C=inf")
    board.drag((4, 4), (1.5, 1.5), release=False)
    expect(board.sentence).to_contain_text("Not separable")
    board.page.mouse.move(*board.pixel(4, 4))
    expect(board.figure("Certificate")).to_have_text("Optimal")


def test_no_edit_is_lost_or_reordered_however_fast(visit):
    board = visit("data=blank&kernel=rbf")
    places = [(-2 + 0.5 * (k % 9), -1.5 + 0.5 * (k // 9)) for k in range(54)]
    pixels = [board.pixel(*place) for place in places]
    for k, pixel in enumerate(pixels):
        board.page.mouse.click(*pixel, button="right" if k % 2 else "left")
        if k % 10 == 9:
            board.page.keyboard.press("Control+z")
    expected = [[*place, -1 if k % 2 else 1] for k, place in enumerate(places) if k % 10 != 9]
    assert addressed_points(board) == pytest.approx(np.array(expected), abs=0.02)


def test_the_axes_hold_still_while_the_sentence_under_a_drawing_grows(visit):
    board = visit("data=blank&kernel=rbf")
    before = board.window, board.surface.bounding_box()
    for x, button in [(-2, "left"), (-1.5, "right")]:
        board.page.mouse.click(*board.pixel(x, -1.5), button=button)
    expect(board.sentence).to_contain_text("the middle is drawn")
    board.settle()
    assert (board.window, board.surface.bounding_box()) == before


def test_a_stroke_of_the_brush_or_the_eraser_undoes_as_one(visit):
    board = visit("data=blank")
    board.button("Brush").click()
    board.drag((-2, 1), (2, 1), release=False)
    for x, y in [(-2, 0), (2, -1), (-2, -1)]:
        board.page.mouse.move(*board.pixel(x, y), steps=3)
    board.page.mouse.up()
    painted = len(addressed_points(board))
    assert painted > 100
    board.button("Erase").click()
    board.drag((-2, 1), (2, 1))
    assert len(addressed_points(board)) < painted
    for keys, count in [("Control+z", painted), ("Control+z", 0), ("Control+y", painted)]:
        board.page.keyboard.press(keys)
        assert len(addressed_points(board)) == count


def test_editing_with_the_keyboard_alone(visit):
    board = visit(SIX)
    board.surface.focus()
    for key in ["n", "Delete", "n", "f", "n", "Shift+ArrowRight", "Shift+ArrowRight", "Escape"]:
        board.page.keyboard.press(key)
    board.button("Add").press("Enter")
    board.surface.focus()
    for key in ["Shift+ArrowUp", "Enter"]:
        board.page.keyboard.press(key)
    points = addressed_points(board)
    unit = board.pixel(1, 0)[0] - board.pixel(0, 0)[0]
    assert points[0].tolist() == [1, 3, 1]
    assert points[1] == pytest.approx([3 + 60 / unit, 1, -1], abs=0.02)
    assert points[-1] == pytest.approx([3 + 60 / unit, 1 + 30 / unit, 1], abs=0.02)


@pytest.mark.parametrize("tool", ["Move", "Probe"])
def test_the_tap_after_a_flick_counts(visit, tool):
    board = visit(SIX, has_touch=True)
    board.button(tool).tap()
    board.settle()
    touch(board, *([board.pixel(x, 2)] for x in (1, 2.5, 4, 5.5, 7)))
    board.button("Add").tap()
    expect(board.button("Add")).to_have_attribute("aria-pressed", "true")


def test_touch_drags_taps_and_pinches(visit):
    board = visit(SIX, has_touch=True)
    touch(board, *([board.pixel(4, y)] for y in (4, 4.5, 5)))
    board.button("Add").tap()
    touch(board, [board.pixel(6, 1)])
    points = addressed_points(board)
    assert points[[3, 6]] == pytest.approx(np.array([[4, 5, 1], [6, 1, 1]]), abs=0.02)
    before = board.window
    touch(board, *([board.pixel(3 - d, 5), board.pixel(3 + d, 5)] for d in (0.5, 0.75, 1)))
    assert len(addressed_points(board)) == 7
    assert board.window[1] - board.window[0] == pytest.approx((before[1] - before[0]) / 2, rel=0.02)


@pytest.mark.parametrize("name", ["C", "γ"])
def test_a_slider_refits_before_it_is_released(visit, name):
    board = visit("data=moons&kernel=rbf")
    width, address = board.figure("Margin width").inner_text(), board.page.url
    box = board.root.get_by_role("slider", name=f"{name} slider").bounding_box()
    board.page.mouse.move(box["x"] + 0.4 * box["width"], box["y"] + box["height"] / 2)
    board.page.mouse.down()
    board.page.mouse.move(box["x"] + 0.8 * box["width"], box["y"] + box["height"] / 2, steps=5)
    expect(board.figure("Margin width")).not_to_have_text(width)
    assert board.page.url == address
    board.page.mouse.up()
    model = addressed_scene(board).model
    assert (model.C if name == "C" else model.gamma) > 30


def test_play_sweeps_to_the_end_and_undoes_as_one(visit):
    board = visit("C=10000")
    frames = board.frames
    board.button("Sweep C").click()
    expect(board.page).to_have_url(re.compile("C=1000000&"))
    assert board.frames > frames + 2
    board.button("Undo").click()
    assert addressed_scene(board).model.C == 10_000


def test_a_pinned_boundary_stays_while_the_fit_moves_on(visit):
    board = visit("data=moons")
    board.button("Pin").click()
    board.choose("RBF")
    assert addressed_scene(board).view.ghost.model.kernel == "linear"
    expect(board.root).to_contain_text("Pinned: Linear kernel, C = 1")
    with_ghost = board.picture()
    board.button("Pin").click()
    assert addressed_scene(board).view.ghost is None
    assert board.picture() != with_ghost


def test_the_probe_shows_f_and_its_terms(visit):
    board = visit(SIX)
    board.button("Probe").click()
    board.page.mouse.move(*board.pixel(6, 5))
    # At (6, 5): f = 2.5, and point 4 gives ¼ (4, 4)·(6, 5) = 11.
    terms = r"f\(x\) = 2\.(5|49|51)class \+1point 4\+11point 3−2\.8\dpoint 2−2\.6\db−3"
    expect(board.root.get_by_role("tooltip")).to_have_text(re.compile(terms))
