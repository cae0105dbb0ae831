"""A visitor's table under the other tasks, from the upload to a reload."""

from playwright.sync_api import expect

from svm_playground.scene.points import points_of
from tests.browser.steps import addressed_scene, paste, pick, sidebar, upload

TREES = "id,height,girth,age,bark,kind\n" + "".join(
    f"{k},{k % 7 + 4 * (k % 3)}.5,{k % 13}.25,{k * 7 % 23}.5,{k % 11}.75,{('ash', 'birch', 'cedar')[k % 3]}\n"
    for k in range(60)
)


def shown_points(board):
    return points_of(addressed_scene(board).data)


def switch(board, label):
    sidebar(board).locator("label:not(:has(select))", has_text=label).click()
    board.settle()


def test_all_classes_and_chosen_columns_outlast_a_reload(visit):
    board = visit()
    upload(board, ("trees.csv", TREES.encode()))
    sidebar(board).get_by_role("button", name="Use all 3 classes").click()
    expect(sidebar(board)).to_contain_text("20 ash, 20 birch and 20 cedar.")
    expect(sidebar(board).get_by_role("combobox", name="Class +1")).to_be_hidden()
    board.settle()
    switch(board, "Use more columns")
    sidebar(board).get_by_text("Choose the columns").click()
    board.settle()
    switch(board, "bark")
    assert shown_points(board).input_names == ("height", "girth", "age")

    board.open(board.page.url)
    expect(sidebar(board)).to_contain_text("Source: trees.csv")
    pick(board, "Up", "age")
    points = shown_points(board)
    assert (points.input_names, points.class_names) == (("height", "age", "girth"), ("ash", "birch", "cedar"))


def test_a_columns_name_is_shown_as_it_was_typed(visit):
    board, name = visit(), "**bark** [cm](x) $a$ _b_"
    upload(board, ("trees.csv", TREES.replace("bark", name).encode()))
    expect(sidebar(board)).to_contain_text("Source: trees.csv")
    board.settle()
    switch(board, "Use more columns")
    sidebar(board).get_by_text("Choose the columns").click()
    expect(sidebar(board).locator("details label", has_text=name)).to_be_visible()


def test_pasted_rows_without_a_label_are_fitted_by_regression(visit):
    board = visit("task=regression")
    paste(board, "price\tarea\trooms\n120\t40\t1\n185\t62\t3\n240\t81\t2\n310\t104\t4\n")
    expect(sidebar(board)).to_contain_text("4 points.")
    assert shown_points(board).axis_names == ("area", "price")
    pick(board, "Target", "rooms")
    assert shown_points(board).X[:, 1].tolist() == [1, 3, 2, 4]
