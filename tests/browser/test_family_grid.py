"""Explore's grid in each task, as someone at the screen uses it."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import addressed_scene
from tests.browser.test_family import menu


@pytest.mark.parametrize(
    ("task", "first", "last", "words"),
    [
        ("Several classes", "C", 10, "★ Best by cross-validation: C ="),
        ("ν-SVM", "nu", 0.6, "★ Best by cross-validation: ν ="),
        ("Regression", "C", 10, "at R² ="),
        ("One class", "nu", 0.6, "One class has no score"),
    ],
)
def test_a_task_is_chosen_a_cell_is_opened_and_back_returns_to_the_grid(visit, task, first, last, words):
    board = visit("data=moons&n=40&Cs=0.5,10&nus=0.5,0.6&folds=2", "explore")
    menu(board, "Task").select_option(label=task)
    board.settle()
    expect(board.exhibit).to_contain_text(words)
    cells, searched = board.exhibit.locator(".svm-cell"), addressed_scene(board)
    labels = [cell.get_attribute("aria-label") for cell in cells.all()]

    cells.last.click()
    expect(board.root).to_have_attribute("data-view", "board")
    opened = addressed_scene(board)
    assert (opened.data, opened.setting(first)) == (searched.data, last)

    board.page.go_back()
    expect(board.exhibit).to_contain_text(words)
    board.settle()
    assert [cell.get_attribute("aria-label") for cell in cells.all()] == labels
