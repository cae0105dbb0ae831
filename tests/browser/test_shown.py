"""The probe, the pin and the downloads follow the model that a view draws."""

import pandas as pd
import pytest
from playwright.sync_api import expect

from svm_playground.views.grid_views import REFERENCE
from tests.browser.steps import sidebar


def test_the_lift_is_probed_pinned_and_saved(visit):
    board = visit("data=circles&view=lift", "kernels")
    board.button("Probe").click()
    classes = set()
    for place in ((0, 0), (1.1, 1.1)):
        board.click(*place)
        board.settle()
        classes.add("class +1" in board.root.get_by_role("tooltip").inner_text())
    assert classes == {True, False}

    sidebar(board).get_by_text("Download", exact=True).click()
    expect(sidebar(board).get_by_role("button", name="Python script")).to_be_disabled()
    with board.page.expect_download() as saved:
        sidebar(board).get_by_role("button", name="Points, CSV").click()
    rows = pd.read_csv(saved.value.path())
    assert (rows["f"] * rows["y (±1)"] > 0).mean() > 0.9


@pytest.mark.parametrize(
    ("page", "query", "words"),
    [
        ("kernels", "data=circles&view=lift", "a plane over"),
        ("duality", "view=beat", "a line drawn by hand"),
        ("solver", "view=smo&position=4", "SMO after 4 steps"),
        ("solver", "view=iterates&position=2", "iterate 2 of the primal"),
    ],
)
def test_a_pin_outlasts_the_page_and_a_reload(visit, page, query, words):
    board = visit(query, page)
    board.button("Pin").click()
    expect(board.root).to_contain_text(f"Pinned: {words}")
    board.settle()
    board.page.get_by_role("link", name="Playground").last.click()
    expect(board.root).to_have_attribute("data-view", "board")
    board.settle()
    expect(board.open(board.page.url).root).to_contain_text(f"Pinned: {words}")


def test_a_mean_rule_cell_opens_a_board_that_says_why_it_differs(visit):
    board = visit(REFERENCE.replace("scores", "sheet") + "&rule=mean", "explore")
    board.exhibit.get_by_role("button", name="C = 0.1, γ = 10:").click()
    expect(board.sentence).to_contain_text("mean rule for b, which gives 100%")
    expect(board.figure("Train accuracy")).to_have_text("51.2%")
