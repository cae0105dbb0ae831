"""What the board and the views show after the second action: a replay, a correction, a remedy, a reload."""

import io

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.steps import addressed_points, addressed_scene, sidebar

SURFACE = "data=moons&n=60&kernel=rbf&view=surface&C=3&gamma=3"


def chart_pixels(board):
    board.settle()
    return np.asarray(Image.open(io.BytesIO(board.exhibit.locator(".svm-chart").screenshot())))[..., :3] / 255


def is_on_screen(board):
    left, right, bottom, top = board.window
    x, y, _ = addressed_points(board).T
    return bool(((left < x) & (x < right) & (bottom < y) & (y < top)).all())


@pytest.mark.parametrize(("query", "name"), [(SURFACE, "Terms"), ("data=circles&n=60&view=lift", "Lift")])
def test_a_flat_frame_leaves_no_trace_in_a_3d_chart(visit, query, name):
    board = visit(query, "kernels")
    before, slider = chart_pixels(board), board.root.get_by_role("slider", name=name)
    slider.press("Home")
    assert np.abs(chart_pixels(board) - before).mean() > 0.003
    board.button("Play").click()
    expect(board.button("Play")).to_have_attribute("aria-pressed", "false", timeout=40_000)
    assert np.abs(chart_pixels(board) - before).mean() < 0.001


@pytest.mark.parametrize("query", [SURFACE, "data=circles&view=lift"])
def test_a_narrow_3d_chart_keeps_its_axes(visit, query):
    pixels = chart_pixels(visit(query, "kernels", viewport={"width": 1280, "height": 800}))
    assert pixels.min() < 0.5 and pixels[:, [1, 2, 3, -4, -3, -2]].min() > 0.99


def test_a_slider_with_a_fractional_step_reaches_its_end(visit):
    board = visit("data=moons&n=15&test=0&kernel=rbf&gamma=100&view=surface&terms=0", "kernels")
    board.root.get_by_role("slider", name="Terms").press("End")
    expect(board.exhibit.locator("output")).to_have_text("15 of 15")
    board.button("Step back").click()
    expect(board.exhibit.locator("output")).to_have_text("14 of 15")


@pytest.mark.parametrize(("view", "page"), [("board", ""), ("kkt", "duality")])
def test_a_remedy_is_one_click_and_one_undo(visit, view, page):
    board = visit(f"data=iris&kernel=poly&degree=10&view={view}", page)
    before = addressed_scene(board)
    board.button("Standardise").click()
    expect(board.root.get_by_text("This fit is approximate").filter(visible=True)).to_have_count(0)
    expect(sidebar(board).get_by_label("Standardise", exact=True)).to_be_checked()
    board.button("Undo").click()
    expect(board.button("Standardise")).to_be_visible()
    assert addressed_scene(board) == before


def test_a_long_pin_caption_is_shown_whole(visit):
    board = visit("kernel=poly&balanced=1&standardise=1")
    board.button("Pin").click()
    caption = board.root.get_by_text("r = 1, balanced classes, standardised").filter(has_text="Pinned")
    assert caption.evaluate("text => text.scrollWidth <= text.clientWidth")


def test_a_fields_error_lasts_until_that_field_is_corrected(visit):
    board = visit("data=moons&n=40&kernel=rbf&Cs=1,10&gammas=1", "explore")
    alert = board.root.get_by_role("alert")
    board.type("Values of C", "1,500")
    expect(alert).to_contain_text("could be one number or a list")
    board.type("Folds", "3")
    assert addressed_scene(board).view.folds == 3
    expect(alert).to_contain_text("could be one number or a list")
    board.type("Values of C", "10 1")
    expect(alert).to_have_count(0)
    expect(board.root.get_by_role("textbox", name="Values of C")).to_have_value("1, 10")


def test_a_hidden_C_holds_in_the_grid_and_on_the_path(visit):
    board = visit("data=outlier&n=30&hide=C&caption=Why", "explore")
    board.exhibit.locator(".svm-cell").last.click()
    board.choose("Path in C")
    expect(board.exhibit).to_contain_text("α is linear in C")
    board.exhibit.get_by_role("img").click()
    scene = addressed_scene(board)
    assert (scene.model.C, scene.view.view, scene.view.caption) == (1, "path", "Why")
    expect(board.root.get_by_role("alert")).to_have_count(0)


def test_infinity_cannot_switch_on_a_hidden_hard_margin(visit):
    board = visit("hide=hard")
    board.type("C", "inf")
    expect(board.root.get_by_role("alert").filter(has_text="Type a number")).to_be_visible()
    assert not addressed_scene(board).model.hard


def test_a_double_click_adds_one_point_and_flips_it_once(visit):
    board = visit("data=blank")
    board.page.mouse.dblclick(*board.pixel(1, 0))
    assert addressed_points(board)[:, 2].tolist() == [1]
    board.button("Flip").click()
    board.page.mouse.dblclick(*board.pixel(1, 0))
    assert addressed_points(board)[:, 2].tolist() == [-1]


def test_reset_zoom_takes_in_a_far_point_and_then_holds_still(visit, new_board):
    board = visit("data=blank")
    board.button("Close the table").click()
    for _ in range(4):
        board.button("Zoom out").click()
    board.settle()
    board.click(9, 7)
    board.button("Reset zoom").click()
    board.settle()
    window = board.window
    assert is_on_screen(board) and window[3] < 9
    board.drag((9, 7), (1, 1))
    board.settle()
    assert board.window == pytest.approx(window)
    board.button("Undo").click()
    board.settle()
    assert board.window == pytest.approx(window)
    assert is_on_screen(new_board(viewport={"width": 400, "height": 800}).open(board.page.url))


def test_a_drag_along_the_iterates_stops_at_the_nearest(visit):
    board = visit("data=iris&kernel=poly&degree=6&view=iterates&problem=dual", "solver")
    chart = board.exhibit.get_by_role("img").first
    chart.click(position={"x": chart.bounding_box()["width"] - 12, "y": 100})
    assert addressed_scene(board).view.position == 30
    dot, cursor = chart.locator(".point").first.bounding_box(), chart.locator(".svm-cursor").bounding_box()
    assert dot["x"] < cursor["x"] < dot["x"] + dot["width"]
