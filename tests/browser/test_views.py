"""/duality, /solver, /kernels and /explore, each from a cold link."""

import csv
from itertools import pairwise

import pytest
from playwright.sync_api import expect

from svm_playground.scene.hand_line import handles
from svm_playground.scene.pages import PAGE_VIEWS
from tests.browser.steps import addressed_scene, count_runs


@pytest.mark.parametrize("page", ["duality", "solver", "kernels", "explore"])
def test_every_view_draws_and_fits_the_screen(visit, page):
    board = visit("data=moons&n=60&kernel=rbf", page)
    for name, title in PAGE_VIEWS[page].items():
        board.choose(title)
        expect(board.root).to_have_attribute("data-view", name)
        expect(board.root).to_have_attribute("aria-busy", "false", timeout=60_000)
        assert addressed_scene(board).view.view == name
        if name == "columns":
            # The moons have no other columns.
            board.exhibit.get_by_role("button", name="Penguins, 4 columns").click()
        picture = {"derivation": "math", "loo": ".svm-terms"}.get(name, ".main-svg, canvas")
        expect(board.exhibit.locator(picture).first).to_be_visible()
        assert board.exhibit.evaluate("part => part.scrollHeight - part.clientHeight") <= 2, name


@pytest.mark.parametrize("width", [390, 1024])
@pytest.mark.parametrize("page", ["duality", "solver", "kernels", "explore"])
def test_no_sentence_is_squeezed_on_a_narrow_screen(visit, page, width):
    squeezed = """texts => texts.filter(text => {
      const em = parseFloat(getComputedStyle(text).fontSize);
      return text.clientWidth < 8 * em && text.clientHeight > 4 * em;
    }).map(text => text.textContent)"""
    board = visit("data=moons&n=60&kernel=rbf", page, viewport={"width": width, "height": 768})
    for name, title in PAGE_VIEWS[page].items():
        board.choose(title)
        expect(board.root).to_have_attribute("data-view", name)
        expect(board.root).to_have_attribute("aria-busy", "false", timeout=60_000)
        assert board.exhibit.locator(".svm-text").evaluate_all(squeezed) == [], name


def test_a_page_switch_keeps_the_edits_and_back_returns(visit):
    board = visit("data=six-points")
    board.drag((4, 4), (3, 3))
    before = addressed_scene(board)
    board.page.get_by_role("link", name="Duality").click()
    expect(board.exhibit).to_contain_text("Two different programs")
    assert addressed_scene(board) == before.with_view(view="compare")
    board.page.go_back()
    expect(board.root).to_have_attribute("data-view", "board")
    assert addressed_scene(board) == before


def test_the_total_follows_a_dragged_handle(visit):
    board = visit("data=six-points&view=beat", "duality")
    total = board.exhibit.locator("span:text-is('your total') + b")
    before = total.inner_text()
    board.drag(tuple(handles(addressed_scene(board))["shift"]), (2, 5), release=False)
    expect(total).not_to_have_text(before)
    board.page.mouse.up()
    assert handles(addressed_scene(board))["shift"] == pytest.approx([2, 5], abs=0.05)
    board.button("Show the optimum").click()
    expect(total).to_have_text("0.25")


def test_a_point_is_selected_everywhere(visit):
    board = visit("data=six-points&view=kkt", "duality")
    board.exhibit.get_by_text("Table of points").click()
    board.click(4, 4)
    expect(board.exhibit).to_contain_text("Point 4 is a free support vector")
    expect(board.exhibit.locator("tr[aria-current=true] td").first).to_have_text("4")
    board.exhibit.get_by_role("cell", name="1", exact=True).and_(board.root.locator(":first-child")).click()
    expect(board.exhibit).to_contain_text("Point 1 is not a support vector")
    board.settle()
    box = board.exhibit.locator(".point").nth(5).bounding_box()
    board.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, delay=50)
    expect(board.exhibit).to_contain_text("Point 6 is not a support vector")


@pytest.mark.parametrize(("view", "end"), [("iterates", "Converged"), ("smo", "no pair disagrees")])
def test_playback_needs_no_run_for_each_frame(visit, view, end):
    board = visit(f"n=20&noise=1.5&view={view}", "solver")
    board.button("Step forward").click()
    assert addressed_scene(board).view.position == 1
    runs, frames = count_runs(board), board.frames
    board.button("Play").click()
    expect(board.exhibit).to_contain_text(end, timeout=40_000)
    board.settle()
    assert board.frames - frames >= 4 and runs() <= 2


def test_dragging_along_the_path_moves_the_board(visit):
    board = visit("data=outlier&n=30&view=path&C=0.01", "explore")
    box, picture = board.exhibit.get_by_role("img").bounding_box(), board.picture()
    board.page.mouse.move(box["x"] + 100, box["y"] + 100)
    board.page.mouse.down()
    board.page.mouse.move(box["x"] + 0.8 * box["width"], box["y"] + 100, steps=10)
    expect(board.exhibit).to_contain_text("Breakpoint 36 of 36")
    assert board.picture() != picture
    board.page.mouse.up()
    assert addressed_scene(board).model.C > 100


def test_the_grid_is_edited_downloaded_and_opened(visit):
    board = visit("data=moons&n=60&kernel=rbf", "explore")
    board.type("Values of C", "1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16")
    expect(board.root.get_by_role("alert")).to_contain_text("15")
    board.type("Values of C", "3, 30")
    expect(board.exhibit.locator(".svm-cell")).to_have_count(10)
    board.settle()
    with board.page.expect_download() as download:
        board.button("Download CSV").click()
    assert [row["C"] for row in csv.DictReader(download.value.path().read_text().splitlines())] == [
        "3",
        "30",
    ] * 5
    board.exhibit.locator(".svm-cell").last.click()
    expect(board.root).to_have_attribute("data-view", "board")
    model = addressed_scene(board).model
    assert "/explore" not in board.page.url and (model.C, round(model.gamma, -2)) == (30, 100)


def test_the_reference_experiment_switches_its_rule(visit):
    """The counts are those that scikit-learn's SVC gives for the same points."""
    board = visit("", "explore")
    board.button("Reference experiment").click()
    training = board.exhibit.get_by_role("img", name="Training accuracy")
    expect(training.get_by_text("100.0%")).to_have_count(7)
    board.choose("Mean rule")
    board.settle()
    expect(training.get_by_text("100.0%")).to_have_count(12)


def test_long_work_shows_progress_and_does_not_hold_the_visitor(new_board, host):
    board, values = new_board(), "1,2,3,5,10,20,30,50,100,200"
    board.page.goto(
        f"{host.url}/explore?data=moons&n=750&noise=2&kernel=rbf&folds=10&Cs={values}&gammas={values}"
    )
    expect(board.exhibit.get_by_role("progressbar")).to_be_visible(timeout=60_000)
    expect(board.exhibit.locator(".svm-cell").first).to_contain_text("%")
    board.page.get_by_role("link", name="Kernels").click()
    expect(board.root).to_have_attribute("data-view", "lift")
    assert addressed_scene(board).view.view == "lift"


def test_the_small_boards_keep_within_their_cells(visit):
    board = visit("data=moons&kernel=rbf", "explore")
    overhang = "cells => cells.map(cell => cell.firstChild.clientHeight - cell.clientHeight)"
    assert max(board.exhibit.locator(".svm-cell").evaluate_all(overhang)) <= 1


@pytest.mark.parametrize(
    "grid",
    [
        "kernel=rbf",
        "kernel=rbf&Cs=1,2,3,4,5,6,7,8,9",
        "kernel=linear&Cs=0.00123456,0.0123456,0.123456,1.23456",
        "kernel=poly&degrees=1,2,3,4,5,6",
    ],
)
def test_scores_stay_off_the_small_boards_and_in_their_cells(visit, grid):
    misplaced = """cells => cells.flatMap(cell => {
      const [frame, board] = [cell, cell.firstChild].map(part => part.getBoundingClientRect());
      return [...cell.querySelectorAll("span, small")].filter(words => {
        const { left, right, top, bottom, width } = words.getBoundingClientRect();
        const isOff = left >= board.right || bottom <= board.top + 0.5;
        const isIn = left >= frame.left - 1 && right <= frame.right + 1 && top >= frame.top - 1;
        return width && !(isOff && isIn && words.checkVisibility({ visibilityProperty: true }));
      }).map(words => words.textContent);
    })"""
    board = visit(f"data=moons&n=60&{grid}", "explore")
    cells = board.exhibit.locator(".svm-cell")
    expect(cells.filter(has_text="★")).to_have_count(1, timeout=60_000)
    for width in (1366, 1024, 390, 1366):
        board.page.set_viewport_size({"width": width, "height": 768})
        board.page.wait_for_timeout(500)
        assert cells.evaluate_all(misplaced) == [], width
        names = [name.bounding_box() for name in board.exhibit.locator(".svm-column-name").all()]
        assert names and all(a["x"] + a["width"] <= b["x"] for a, b in pairwise(names)), width
