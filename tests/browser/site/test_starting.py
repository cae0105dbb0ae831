"""The site before Python is ready, and when Python fails or is busy."""

import re

import pytest
from playwright.sync_api import expect

from svm_playground.lessons.shelf import lesson_files
from svm_playground.scene.pages import PAGE_VIEWS
from tests.browser.sources import SOURCES
from tests.browser.steps import SIX, addressed_points, addressed_scene, disagreements, sidebar

pytestmark = pytest.mark.site
WASM = "**/parts/wasm-*"


def before_python(board, address):
    """Opens the address, and returns a function that lets Python load."""
    held = []
    board.page.context.route(WASM, lambda route: held.append(route), times=1)
    with board.page.expect_request(WASM):
        board.page.goto(address)
    expect(board.root).to_have_attribute("data-frame", re.compile("[1-9]"))

    def let_load():
        held[0].continue_()
        board.settle()

    return let_load


def failure(board):
    return board.page.locator("#failure")


def test_every_bare_page_and_first_step_is_drawn_without_python(new_board, site):
    board = new_board()
    board.page.context.route(WASM, lambda route: None)
    addresses = [*PAGE_VIEWS, *(f"lessons?lesson={name}" for name in lesson_files())]
    for address in [*addresses, "lessons?lesson=slack&step=1", "?embed=1"]:
        board.page.goto(f"{site.url}/{address}")
        expect(board.root).to_have_attribute("data-frame", re.compile("[1-9]"))
        expect(board.page.get_by_role("progressbar", name="Loading")).to_be_visible()
        expect(board.root).to_have_attribute("aria-busy", "true")


@pytest.mark.parametrize("address", ["", "lessons?lesson=penguins"])
def test_python_then_shows_the_same(new_board, site, address):
    board = new_board()
    let_load = before_python(board, f"{site.url}/{address}")
    board.page.wait_for_timeout(300)
    early = board.root.inner_text(), board.window
    let_load()
    assert (board.root.inner_text(), board.window) == early


def test_early_clicks_are_kept_in_order(new_board, site):
    board = new_board()
    let_load = before_python(board, site.url)
    SOURCES["file"](board)
    board.choose("RBF")
    board.page.get_by_role("link", name="Kernels").click()
    board.type("C", "7")
    let_load()
    scene = addressed_scene(board)
    assert (scene.data.data, scene.model.kernel, scene.model.C, scene.view.view) == ("own", "rbf", 7, "lift")
    assert "/kernels?" in board.page.url and disagreements(board) == {}


def test_a_failed_start_says_so_and_another_try_keeps_the_clicks(new_board, site):
    board = new_board()
    board.page.context.route(WASM, lambda route: route.abort("connectionreset"), times=1)
    board.page.goto(site.url)
    expect(failure(board)).to_contain_text("Python could not be loaded")
    board.button("Add").click()
    board.click(3, -2)
    failure(board).get_by_role("button", name="Try again").click()
    assert addressed_points(board)[-1] == pytest.approx([3, -2, 1], abs=0.02)
    expect(failure(board)).to_be_hidden()


def test_a_missing_script_says_so(browser, site):
    with browser.new_context() as context:
        context.route("**/web/store.js", lambda route: route.abort())
        page = context.new_page()
        page.goto(site.url)
        expect(page.get_by_role("alert")).to_contain_text("could not be loaded")
        context.unroute_all()
        page.get_by_role("button", name="Try again").click()
        expect(page.get_by_test_id("board")).to_be_visible()


def test_a_worker_that_dies_is_noticed_and_the_upload_and_edits_stay(new_board, site):
    board = new_board().open(site.url)
    SOURCES["file"](board)
    board.settle()
    board.drag((5, 60), (4, 50))
    scene = addressed_scene(board)
    board.page.workers[0].evaluate("setTimeout(() => close())")
    board.choose("RBF")
    expect(failure(board)).to_contain_text("Python has stopped answering. Your scene is kept.")
    failure(board).get_by_role("button", name="Try again").click()
    assert addressed_scene(board) == scene.with_model(kernel="rbf")
    expect(sidebar(board)).to_contain_text("first.csv")
    board.drag((4, 50), (5, 60), release=False)
    expect(board.root).to_have_attribute("data-live", "true")


def test_a_reader_that_cannot_be_fetched_is_fetched_at_the_next_try(new_board, site):
    board = new_board().open(f"{site.url}/?{SIX}")
    board.page.context.route("**/charset_normalizer-*", lambda route: route.abort("connectionreset"), times=1)
    SOURCES["file"](board)
    expect(sidebar(board).get_by_role("alert")).to_contain_text("Check the connection")
    SOURCES["file"](board)
    expect(sidebar(board)).to_contain_text("Source: first.csv")
