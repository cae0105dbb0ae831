"""Typing, pasting and snapping exact points."""

import math

import pytest
from playwright.sync_api import expect

from tests.browser.exercises.entering import (
    BLANK,
    cell,
    open_table,
    pane,
    paste_points,
    probe_at,
    swap_classes,
    table_rows,
    type_points,
)
from tests.browser.steps import addressed_points, addressed_scene, choose_tile, colour_at

ISL = "Red: (3, 4), (2, 2), (4, 4), (1, 4). Blue: (2, 1), (4, 3), (4, 1)"


def test_fast_typing_loses_nothing_and_a_bad_row_waits_to_be_corrected(visit):
    board = visit("", is_newcomer=True)
    choose_tile(board, "Draw")
    cell(board, "x").click()
    for text in ("1/3", "sqrt(2)", "+", "5", "oops", "-"):
        board.page.keyboard.type(text)
        board.page.keyboard.press("Tab")
    board.page.keyboard.type("".join(f"{k}\n-{k}\n\n" for k in range(1, 31)))
    rows = table_rows(board)
    assert rows == [["1/3", "√2", "+1"], *([str(k), f"−{k}", "−1"] for k in range(1, 31))]
    expect(cell(board, "x")).to_be_focused()
    expect(cell(board, "x")).to_be_in_viewport()
    expect(pane(board).get_by_role("alert").filter(has_text="x₂")).to_be_visible()
    refused = pane(board).get_by_label("x₂ of a point not yet added")
    expect(refused).to_have_value("oops")
    refused.fill("2^-5")
    refused.press("Enter")
    points = addressed_points(board).tolist()
    assert (points[0], points[-1], len(points)) == ([1 / 3, math.sqrt(2), 1], [5, 1 / 32, -1], 32)
    expect(cell(board, "x")).to_be_focused()


def test_an_empty_class_repeats_that_of_a_refused_row_too(visit):
    board = visit(BLANK)
    type_points(board, [(1, 1, "+"), (5, "oops", "-")])
    type_points(board, [(2, 2, "")])
    assert table_rows(board) == [["1", "1", "+1"], ["2", "2", "−1"]]


def test_edit_undo_paste_reload_and_other_data(visit):
    board = visit(BLANK)
    paste_points(board, ISL)
    swap_classes(board)
    expect(board.root.get_by_test_id("classes")).to_contain_text("Red (+1)")
    reading, rows = probe_at(board, "2.5, 1"), table_rows(board)
    expect(reading).to_have_text("f(2.5, 1) = −2: class Blue (−1)")

    cell(board, "y", 5).click()
    board.page.keyboard.type("1/0\n")
    expect(cell(board, "y", 5)).to_have_attribute("aria-invalid", "true")
    assert table_rows(board)[4] == ["2", "1/0", "Blue"] and addressed_points(board)[4, 1] == 1
    cell(board, "y", 5).click()
    board.page.keyboard.type("1/3\n")
    assert table_rows(board)[4] == ["2", "1/3", "Blue"]
    expect(cell(board, "class", 5)).to_be_focused()
    board.button("Delete point 1").click()
    assert table_rows(board)[0] == rows[1]
    cell(board, "x").click()
    for _ in range(2):
        board.page.keyboard.press("Control+z")
    assert table_rows(board) == rows

    paste_points(board, "Green: (0, 0), (1, 1)")
    expect(pane(board).get_by_role("alert").first).to_contain_text("“Green” would be a third class")
    expect(pane(board).get_by_label("Points as text")).to_have_value("Green: (0, 0), (1, 1)")
    board.button("Replace all").click()
    assert table_rows(board) == [["0", "0", "Green"], ["1", "1", "Green"]]
    board.button("Undo").click()
    board.settle()

    board.open(board.page.url)
    assert table_rows(board) == rows
    expect(reading).to_have_text("f(2.5, 1) = −2: class Blue (−1)")
    choose_tile(board, "Moons")
    expect(pane(board)).to_be_hidden()
    paste_points(board, "+: (9, 9). −: (8, 7)")
    assert len(addressed_points(board)) == 202 and board.window[1] > 9
    board.button("Keep only the pasted points").click()
    assert table_rows(board) == [["9", "9", "+1"], ["8", "7", "−1"]]


def test_adding_dragging_and_the_arrows_snap(visit):
    board = visit(BLANK)
    between = colour_at(board, 1, 0.5)
    pane(board).get_by_label("Snap").check()
    board.settle()
    assert {tuple(colour_at(board, 1 + dx, 0.5)) for dx in (-0.005, 0, 0.005)} != {tuple(between)}
    board.click(0.8, 1.3)
    board.click(-1.2, -0.1)
    board.settle()
    board.drag((1, 1), (1.9, -0.8))
    assert addressed_points(board).tolist() == [[2, -1, 1], [-1, 0, 1]]
    board.surface.press("n")
    for key in ("ArrowLeft", "ArrowUp", "ArrowLeft"):
        board.surface.press(key)
    assert addressed_points(board)[0].tolist() == [0, 0, 1]
    for _ in range(3):
        board.button("Zoom in").click()
    board.settle()
    board.click(0.31, 0.29)
    assert addressed_points(board)[-1].tolist() == [0.3, 0.3, 1]
    board.button("Close the table").click()
    board.button("Snap").click()
    assert not addressed_scene(board).view.snap


def test_a_number_line_on_an_inner_page(visit):
    board = visit(f"{BLANK}&kernel=rbf&view=kkt", "duality")
    type_points(board, [(-1, "+"), (1, "+"), (0, "-")])
    assert table_rows(board) == [["−1", "+1"], ["1", "+1"], ["0", "−1"]]
    expect(board.root.locator(".svm-y-ticks")).to_be_hidden()
    board.drag((1, 0), (1.2, 0.5))
    x, y, _ = addressed_points(board)[1]
    assert abs(x - 1.2) < 0.05 and y == 0
    expect(probe_at(board, "0")).to_contain_text("f(0) = −1: class −1")


def test_a_locked_page_shows_its_points_and_keeps_them(visit):
    board = visit("data=six-points&hide=tools")
    board.button("Table of points").click()
    assert len(table_rows(board)) == 6
    expect(cell(board, "x", 1)).not_to_be_editable()
    expect(cell(board, "x")).to_be_hidden()
    expect(pane(board).get_by_role("button")).to_have_count(1)


def test_many_points_have_few_rows(visit):
    board = visit("data=blobs&n=19999&noise=0.3")
    open_table(board)
    type_points(board, [("1/7", 0, "+")])
    rows = table_rows(board)
    assert len(rows) == 50 and rows[-1] == ["1/7", "0", "+1"]
    pane(board).locator(".svm-point-table").evaluate("(box) => { box.scrollTop = box.scrollHeight / 2; }")
    expect(cell(board, "x", 10_005)).to_be_in_viewport()


def test_a_phone_shows_the_plot_above_the_row_being_typed(visit):
    board = visit(BLANK, viewport={"width": 375, "height": 667}, has_touch=True)
    type_points(board, [(k, k % 3, "+-"[k > 4]) for k in range(10)])
    plot, row = board.surface.bounding_box(), cell(board, "x").bounding_box()
    assert plot["y"] >= 0 and plot["y"] + plot["height"] <= row["y"] <= 667 - row["height"]
    assert board.page.evaluate("document.documentElement.scrollWidth") <= 375 and len(table_rows(board)) == 10


@pytest.mark.parametrize(("page", "query"), [("", ""), ("kernels", "&view=gram")])
def test_the_tools_keep_to_one_line_on_a_projector(visit, page, query):
    board = visit(BLANK + query, page)
    paste_points(board, ISL)
    board.button("Close the table").click()
    expect(pane(board)).to_be_hidden()
    assert board.root.locator(".svm-toolbar").bounding_box()["height"] < 40
