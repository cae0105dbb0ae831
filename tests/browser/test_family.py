"""Several classes, more columns, ν, regression and one class, as someone at the screen uses them."""

import numpy as np
import pytest
from playwright.sync_api import expect

from svm_playground.drawing.styles import COLOURS
from tests.browser.steps import addressed_points, addressed_scene, colour_at, touch

PENGUINS = "data=penguins&classes=3"


def menu(board, name):
    return board.root.get_by_role("combobox", name=name, exact=True)


def in_view(board, across, up):
    """The place at these shares of the plot's width and height."""
    left, right, bottom, top = board.window
    return left + across * (right - left), bottom + up * (top - bottom)


def expect_a_new_fit(board, frames):
    expect(board.root).not_to_have_attribute("data-frame", str(frames))


@pytest.mark.parametrize("query", ["classes=3", "task=nu", "task=regression", "task=one-class"])
def test_a_point_is_added_dragged_erased_and_kept(visit, query):
    board = visit(query)
    before, start, end = addressed_points(board), in_view(board, 0.06, 0.9), in_view(board, 0.12, 0.8)
    board.button("Add").click()
    board.click(*start)
    assert addressed_points(board)[-1] == pytest.approx([*start, 1], abs=0.03)

    address, frames = board.page.url, board.frames
    board.drag(start, end, release=False)
    expect_a_new_fit(board, frames)
    assert board.page.url == address
    board.page.mouse.up()
    moved, headline = addressed_points(board), board.headline()
    assert moved[-1] == pytest.approx([*end, 1], abs=0.03)

    board.button("Erase").click()
    board.click(*end)
    assert np.array_equal(addressed_points(board), before)
    board.button("Undo").click()
    assert np.array_equal(addressed_points(board), moved)
    assert board.open(board.page.url).headline() == headline


def test_ten_classes_are_picked_and_flipped_round(visit):
    board = visit("data=blank&classes=10")
    classes = board.root.get_by_role("group", name="Class to add").get_by_role("button")
    expect(classes).to_have_count(10)
    classes.last.click()
    board.click(-1, 0)
    board.page.mouse.click(*board.pixel(0, 1), button="right")
    classes.nth(2).click()
    board.surface.press("c")
    board.click(1, 0)
    assert addressed_points(board)[:, 2].tolist() == [9, -1, 3]
    assert "#" + bytes(colour_at(board, 1, 0)).hex() == COLOURS[3]
    board.button("Flip").click()
    for place in [(-1, 0), (0, 1), (1, 0)]:
        board.click(*place)
    assert addressed_points(board)[:, 2].tolist() == [-1, 1, 4]


def test_points_without_classes_are_typed_in_two_cells(visit):
    board = visit("data=blank&task=regression")
    board.root.get_by_role("textbox", name="of a new point").first.click()
    for text, key in [("1", "Tab"), ("2", "Tab"), ("3", "Enter"), ("1/2", "Enter")]:
        board.page.keyboard.type(text)
        board.page.keyboard.press(key)
    assert addressed_points(board)[:, :2].tolist() == [[1, 2], [3, 0.5]]
    expect(board.root.get_by_role("columnheader")).to_have_count(5)
    expect(board.root.get_by_role("columnheader", name="α − α*")).to_be_visible()
    for name in ("Flip", "Swap"):
        expect(board.button(name)).to_be_hidden()


def test_the_tools_follow_the_task_and_back_returns(visit):
    board = visit("classes=3")
    classes = board.root.get_by_role("group", name="Class to add").get_by_role("button")
    board.button("Flip").click()
    headlines = [board.headline()]
    for task, count in [("Regression", 0), ("One class", 0), ("ν-SVM", 2)]:
        menu(board, "Task").select_option(label=task)
        board.settle()
        expect(classes).to_have_count(count)
        expect(board.button("Flip" if count else "Move")).to_have_attribute("aria-pressed", "true")
        headlines.append(board.headline())
    assert len(set(headlines)) == 4
    board.page.go_back()
    expect(menu(board, "Task")).to_have_value("one-class")
    board.settle()
    assert board.headline() == headlines[2]


def test_the_probe_counts_votes_and_a_pair_shows_its_margin(visit):
    board = visit(PENGUINS)
    board.button("Probe").click()
    board.page.mouse.move(*board.pixel(*in_view(board, 0.5, 0.5)))
    for species in ("Adelie", "Chinstrap", "Gentoo"):
        expect(board.root.locator(".svm-tooltip")).to_contain_text(species)
    expect(board.figure("Margin width")).to_be_hidden()
    menu(board, "Pair").select_option("1-3")
    assert addressed_scene(board).view.pair == "1-3"
    expect(board.figure("Margin width")).to_be_visible()


def test_the_tube_follows_its_handle_and_its_slider(visit):
    board = visit("task=regression&epsilon=0.2", has_touch=True)
    x, y = handle_pixel(board)
    frames = board.frames
    board.page.mouse.move(x, y)
    board.page.mouse.down()
    board.page.mouse.move(x, y - 40, steps=4)
    expect_a_new_fit(board, frames)
    board.page.mouse.up()
    wide = addressed_scene(board).model.epsilon
    assert wide > 0.3
    x, y = handle_pixel(board)
    touch(board, *([(x, y + step)] for step in (0, 12, 24)))
    narrower = addressed_scene(board).model.epsilon
    assert narrower < wide
    board.root.get_by_role("slider", name="ε slider").press("PageUp")
    assert addressed_scene(board).model.epsilon > narrower


def handle_pixel(board):
    """The middle of the only shape in the accent's colour that is 13 pixels wide and 25 high."""
    return board.root.get_by_test_id("picture").evaluate(
        """(canvas) => {
          const { width, height } = canvas, box = canvas.getBoundingClientRect();
          const { data } = canvas.getContext('2d').getImageData(0, 0, width, height);
          const pixels = new Uint32Array(data.buffer);
          const isAccent = (i, dx, dy) => pixels[i + dx + dy * width] === 0xffd9466b;
          const i = pixels.findIndex((_, i) =>
            isAccent(i, 0, 0) &&
            [-1, 1].every((s) => isAccent(i, 5 * s, 0) && !isAccent(i, 8 * s, 0) && isAccent(i, 0, 11 * s)));
          return [box.x + (i % width), box.y + Math.floor(i / width)];
        }"""
    )


def test_a_slice_slider_moves_the_picture_and_not_the_fit(visit):
    board = visit("data=iris&all_columns=1")
    accuracy, picture, frames = board.figure("Train accuracy").inner_text(), board.picture(), board.frames
    sliders = board.root.locator("[data-look=slice]").get_by_role("slider")
    expect(sliders).to_have_count(2)
    sliders.first.hover()
    board.page.mouse.down()
    box = sliders.first.bounding_box()
    board.page.mouse.move(box["x"] + box["width"], box["y"], steps=4)
    expect_a_new_fit(board, frames)
    board.page.mouse.up()
    assert len(addressed_scene(board).view.slice) == 2
    assert board.picture() != picture
    expect(board.figure("Train accuracy")).to_have_text(accuracy)


def test_plotly_draws_each_task(visit):
    board = visit(f"{PENGUINS}&plot=plotly")
    legend = board.root.locator(".svm-stage .legend")
    expect(legend).to_contain_text("Gentoo")
    for task, word in [("Regression", "Tube"), ("One class", "Outlier")]:
        menu(board, "Task").select_option(label=task)
        expect(legend).to_contain_text(word, ignore_case=True)
        expect(board.button("Plotly")).to_have_attribute("aria-pressed", "true")


def test_add_moves_into_a_newly_picked_pair_and_can_leave_it(visit):
    board = visit("classes=4&pair=1-3")
    board.button("Add").click()
    expect(board.button("Add class A")).to_have_attribute("aria-pressed", "true")
    board.button("Add class D").click()
    board.click(*in_view(board, 0.06, 0.9))
    assert addressed_points(board)[-1, 2] == 3
    for pair, name in [("2-4", "D"), ("2-3", "B")]:
        menu(board, "Pair").select_option(pair)
        board.settle()
        expect(board.button(f"Add class {name}")).to_have_attribute("aria-pressed", "true")


def test_tall_controls_beside_a_view_leave_room_for_the_plot(visit):
    board = visit("view=columns&data=iris&classes=3&all_columns=1", "kernels")
    assert board.surface.bounding_box()["height"] > 240


def test_a_long_sentence_is_read_whole_beside_the_table(visit):
    board = visit(f"{PENGUINS}&all_columns=1&pair=1-2")
    board.button("Table").click()
    board.settle()
    shown, needed = board.sentence.evaluate("(box) => [box.clientHeight, box.scrollHeight]")
    assert shown == needed > 44


def test_the_details_of_the_figures_are_not_cut_off(visit):
    board = visit("task=nu")
    cut = board.root.locator(".svm-headline dd").evaluate_all(
        "(lines) => lines.map((line) => line.scrollWidth > line.clientWidth)"
    )
    assert cut
    assert not any(cut)


def test_the_typed_probe_of_ten_classes_is_in_sight(visit):
    board = visit("data=blobs&classes=10&strategy=ovr&probe=0,0")
    expect(board.root.get_by_test_id("probe")).to_be_in_viewport(ratio=1)
