"""Looking at a fit, and changing its settings."""

import re

import pytest
from playwright.sync_api import expect

from svm_core.datasets.beyond_two import UNLABELLED
from svm_playground.scene.settings import DATA_SETS, LAYERS
from tests.browser.steps import CHARTS_BELOW, addressed_scene, colour_at, sidebar


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_it_opens_fitted_with_nothing_to_scroll_to(visit, theme):
    board = visit("kernel=rbf", color_scheme=theme)
    expect(board.figure("Certificate")).to_have_text("Optimal")
    sliders = board.root.get_by_role("slider").all()
    assert len(sliders) == 2
    for part in (board.surface, board.sentence, board.figure("Objective"), *sliders):
        expect(part).to_be_in_viewport(ratio=1)
    expect(board.page.get_by_text("Deploy")).to_have_count(0)


def test_the_picture_of_the_six_points(visit):
    board = visit("data=six-points")
    expect(board.figure("Margin width")).to_have_text("2.83")
    expect(board.root).to_contain_text("f(x) = 1/2 x₁ + 1/2 x₂ − 3")
    red, _, blue = colour_at(board, 2, 0.5)
    assert red > blue
    red, _, blue = colour_at(board, 6, 5)
    assert blue > red
    assert max(colour_at(board, 3.5, 2.5)) < 110
    assert colour_at(board, 1, 1) == [0xE8, 0x77, 0x0E]
    assert colour_at(board, 7, 3) == [0x2F, 0x7F, 0xE0]
    (x0, y0), (x1, y1) = board.pixel(0, 0), board.pixel(1, 1)
    assert x1 - x0 == pytest.approx(y0 - y1)


def test_every_thumbnail_gives_a_certified_fit(visit):
    board = visit("kernel=rbf")
    for name, title in [item for item in DATA_SETS.items() if item[0] not in UNLABELLED][1:-2]:
        sidebar(board).get_by_role("button", name=title).click()
        expect(board.page).to_have_url(re.compile(f"data={name}&"))
        expect(board.figure("Certificate")).to_have_text("Optimal")


def test_every_layer_changes_the_picture(visit):
    board = visit("n=60")
    original = board.picture()
    for name in LAYERS.values():
        switch = board.root.get_by_role("checkbox", name=name)
        switch.click()
        board.settle()
        assert board.picture() != original, name
        switch.click()
    board.settle()
    assert board.picture() == original


def test_typed_values_and_hidden_settings(visit):
    board = visit("data=moons&kernel=rbf")
    board.type("γ", "2,5")
    board.type("C", "1e3")
    board.choose("Linear")
    expect(board.root.get_by_role("textbox", name="γ")).to_be_hidden()
    board.root.get_by_role("checkbox", name="Hard margin").check()
    expect(board.sentence).to_contain_text("Not separable")
    board.root.get_by_role("checkbox", name="Hard margin").uncheck()
    board.choose("RBF")
    expect(board.root.get_by_role("textbox", name="γ")).to_have_value("2.5")
    for refused in ("-1", "abc", "1,000"):
        board.type("C", refused)
        expect(board.root).to_contain_text("Type a number from 1×10⁻⁶ to 1,000,000")
    model = addressed_scene(board).model
    assert (model.C, model.gamma, model.hard) == (1000, 2.5, False)


def test_the_hint_beside_gamma_follows_the_kernel(visit):
    board = visit("data=moons&kernel=rbf")
    for kernel, hint in [("Polynomial", "multiplies x·z"), ("RBF", "larger is more local")]:
        board.choose(kernel)
        expect(board.root.get_by_text(hint, exact=True)).to_be_visible()


def test_a_selected_field_stays_selected_when_its_value_changes(visit):
    board = visit("data=six-points")
    field = board.root.get_by_role("textbox", name="C", exact=True)
    board.type("C", "25")
    board.settle()
    field.select_text()
    board.button("Undo").dispatch_event("click")
    expect(field).to_have_value("1")
    board.page.keyboard.type("7")
    expect(field).to_have_value("7")


def test_zoom_survives_every_change(visit):
    board = visit()
    home = board.window
    board.page.mouse.move(*board.pixel(1, 1))
    board.page.mouse.wheel(0, -300)
    board.settle()
    zoomed = board.window
    assert zoomed[1] - zoomed[0] < 0.7 * (home[1] - home[0])
    board.choose("RBF")
    board.choose("Dual")
    board.type("C", "30")
    sidebar(board).get_by_role("spinbutton", name="Seed").fill("4")
    board.page.keyboard.press("Enter")
    board.page.get_by_text("Confusion matrix and ROC curve").click()
    assert addressed_scene(board).data.seed == 4
    assert board.window == pytest.approx(zoomed)
    board.button("Reset zoom").click()
    assert addressed_scene(board).view.window is None


def test_hover_table_and_selection_agree(visit):
    board = visit("data=six-points")
    board.root.get_by_text("Values at each point").click()
    rows = board.root.locator("tbody tr[aria-rowindex]")
    expect(rows.first.locator("td")).to_have_text(["4", "1/4", "0", "1", "free SV"])
    board.click(1, 3)
    expect(board.root.get_by_role("tooltip")).to_have_text(re.compile("Point 2.*α0.125ξ0y·f1kindfree SV"))
    expect(board.root.locator("tr[aria-current=true] td").first).to_have_text("2")
    for _ in range(2):
        board.button("y·f").click()
    expect(rows.first.locator("td")).to_have_text(["6", "0", "0", "2.5", "not an SV"])
    rows.first.click()
    expect(board.root.get_by_role("tooltip")).to_contain_text("Point 6")


def test_the_confusion_matrix_and_roc_curve_unfold(visit):
    board = visit()
    board.page.get_by_text("Confusion matrix and ROC curve").click()
    charts = board.page.locator(CHARTS_BELOW)
    expect(charts.last).to_contain_text("Test, area 0.9")
    assert sum(map(int, charts.nth(1).locator(".heatmap-label text").all_text_contents())) == 40


def test_a_bad_parameter_gives_a_notice_in_plain_text(visit):
    board = visit("C=<b>big</b>&data=moons")
    expect(board.root.get_by_role("alert").filter(has_text="not “<b>big</b>”")).to_be_visible()
    scene = addressed_scene(board)
    assert (scene.model.C, scene.data.data) == (1, "moons")


def test_hide_removes_controls(visit):
    board = visit("hide=data,kernel,solver")
    expect(board.root.get_by_role("radio")).to_have_count(0)
    expect(board.page.get_by_role("button", name="Moons")).to_have_count(0)
    expect(board.root.get_by_role("slider", name="C slider")).to_be_visible()


def test_a_tablet_needs_no_sideways_scrolling(visit):
    board = visit(viewport={"width": 820, "height": 1180})
    assert board.root.evaluate("root => root.scrollWidth <= root.clientWidth + 3")
    expect(board.root.get_by_role("slider", name="C slider")).to_be_in_viewport()


@pytest.mark.parametrize("data", ["penguins", "moons"])
def test_each_tick_stands_at_its_value(visit, data):
    board = visit(f"data={data}")
    for _ in range(2):
        for axis, (name, size) in enumerate([("x", "width"), ("y", "height")]):
            ticks = board.root.locator(f".svm-{name}-ticks span").all()
            assert len(ticks) >= 3
            for tick in ticks:
                value, box = float(tick.inner_text().replace("−", "-")), tick.bounding_box()
                assert box[name] + box[size] / 2 == pytest.approx(board.pixel(value, value)[axis], abs=1)
        board.button("Zoom in").click()
        board.settle()
