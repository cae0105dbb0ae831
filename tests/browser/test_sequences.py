"""One source of data after another, and then an action."""

import pytest
from playwright.sync_api import expect

from svm_playground.scene.points import points_of
from tests.browser.sources import AXES, SOURCES
from tests.browser.steps import addressed_points, addressed_scene, choose_tile, disagreements, pick, sidebar


@pytest.mark.parametrize("place", range(len(SOURCES) - 1))
def test_every_source_after_every_other(visit, place):
    """Going to each later source and back covers every ordered pair."""
    home, *later = list(SOURCES)[place:]
    board = visit("n=40")
    for step, name in enumerate([home, *(name for other in later for name in (other, home))]):
        SOURCES[name](board)
        before = addressed_scene(board).data
        assert points_of(before).axis_names == AXES[name]
        label, kernel = [("RBF", "rbf"), ("Polynomial", "poly")][addressed_scene(board).model.kernel == "rbf"]
        board.choose(label)
        after = addressed_scene(board)
        assert (after.data, after.model.kernel) == (before, kernel), (step, name)
        assert disagreements(board) == {}, (step, name)


def test_quick_undos_are_not_overruled_by_the_sidebars_old_values(visit):
    board = visit("data=penguins")
    first = addressed_scene(board)
    pick(board, "Up", "body_mass_g")
    choose_tile(board, "Iris")
    pick(board, "Across", "sepal_width")
    choose_tile(board, "Moons")
    last = addressed_scene(board)
    for keys, wanted in [("Control+z", first), ("Control+y", last)] * 4:
        for pause in (0, 60, 120, 30):
            board.page.keyboard.press(keys)
            board.page.wait_for_timeout(pause)
        assert addressed_scene(board) == wanted and disagreements(board) == {}


def test_edits_outlast_swaps_and_a_look_at_other_data(visit):
    board = visit()
    SOURCES["file"](board)
    board.settle()
    board.drag((5, 60), (4, 50))
    board.button("Add").click()
    board.click(3, 30)
    edited = addressed_points(board)
    assert len(edited) == 7 and edited[3, 0] == pytest.approx(4, abs=0.05)
    pick(board, "Class +1", "no")
    assert (addressed_points(board) == edited * [1, 1, -1]).all()
    pick(board, "Across", "mass")
    assert (addressed_points(board) == edited[:, [1, 0, 2]] * [1, 1, -1]).all()
    scene, picture = addressed_scene(board), board.picture()
    choose_tile(board, "Moons")
    assert addressed_scene(board).data.test == 0.2
    choose_tile(board, "Your data")
    assert addressed_scene(board) == scene and board.picture() == picture


def test_a_scene_file_and_a_drawing_each_get_a_tile(visit):
    board = visit()
    SOURCES["scene file"](board)
    saved = addressed_points(board)
    choose_tile(board, "Draw")
    board.click(1, 1)
    drawing = addressed_points(board)
    choose_tile(board, "Your data")
    assert (addressed_points(board) == saved).all()
    choose_tile(board, "Drawing")
    assert (addressed_points(board) == drawing).all() and len(drawing) == 1


def test_back_leads_to_an_upload_whose_address_lacks_it(visit):
    board = visit()
    SOURCES["file"](board)
    first = addressed_scene(board)
    choose_tile(board, "Iris")
    SOURCES["pasted"](board)
    board.settle()
    board.open(board.page.url)
    for axis in ("petal_length", "mass"):
        board.page.go_back()
        expect(board.root).to_contain_text(axis)
        board.settle()
    assert addressed_scene(board) == first
    expect(sidebar(board)).to_contain_text("first.csv")
    board.page.go_forward()
    expect(board.root).to_contain_text("petal_length")
