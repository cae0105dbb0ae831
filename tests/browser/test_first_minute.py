"""What a newcomer meets: the examples, the folds, small screens, the glossary and the notation."""

import pytest
from playwright.sync_api import expect

from svm_playground.scene.openings import opening_of
from svm_playground.session.frame import build_frame
from svm_playground.views.shown import show
from tests.browser.steps import addressed_scene, disagreements, sidebar

PHONE = {"viewport": {"width": 390, "height": 700}, "has_touch": True, "is_mobile": True}
TABLET = {"viewport": {"width": 1024, "height": 768}, "has_touch": True}
ON_ITS_SIDE = PHONE | {"viewport": {"width": 740, "height": 360}}


@pytest.fixture
def arrive(visit):
    return lambda page="", query="", **options: visit(query, page, is_newcomer=True, **options)


def controls_in_sight(board):
    return board.page.evaluate(
        """() => [...document.querySelectorAll('a[href], button, input, select, textarea, summary')]
          .filter((part) => part.checkVisibility() && part.getBoundingClientRect().width > 1).length"""
    )


def test_the_first_screen_invites_and_keeps_to_forty_controls(arrive):
    board = arrive()
    expect(board.story).to_contain_text("A support vector machine divides")
    assert controls_in_sight(board) <= 40 and board.root.locator("dt:visible").count() == 3
    plot, width = board.surface.bounding_box(), board.figure("Margin width").inner_text()
    (mark,) = build_frame(show(opening_of("")), 1.5)["marks"]
    board.drag(mark["at"], (0.4, 0.3))
    expect(board.figure("Margin width")).not_to_have_text(width)
    board.choose("RBF")
    board.choose("Dual")
    board.settle()
    expect(board.root.get_by_role("slider", name="γ slider")).to_be_in_viewport()
    assert controls_in_sight(board) <= 40 and board.surface.bounding_box() == plot
    board.button("Start lesson 1").click()
    expect(board.story).to_contain_text("Gentoo or Adélie?")


def test_back_from_the_first_lesson_leads_to_the_first_screen(arrive):
    board = arrive()
    board.button("Start lesson 1").click()
    assert addressed_scene(board).view.lesson == "penguins"
    board.page.go_back()
    expect(board.story).to_contain_text("A support vector machine divides")
    assert addressed_scene(board) == opening_of("")


def test_each_page_brings_its_example_until_the_visitor_changes_something(arrive):
    board = arrive("kernels")

    def data_on(page):
        board.page.get_by_role("link", name=page, exact=True).click()
        board.page.wait_for_url(f"**/{page.lower()}?*")
        return addressed_scene(board).data.data

    assert addressed_scene(board).data.data == "circles"
    assert data_on("Explore") == "moons"
    board.open(board.page.url)
    assert data_on("Kernels") == "circles"
    board.type("C", "3")
    board.settle()
    assert data_on("Duality") == "circles"


def test_what_is_unfolded_is_remembered_and_so_is_folding_it_again(arrive):
    board = arrive()
    shown = (
        board.button("Brush"),
        board.figure("Objective"),
        sidebar(board).get_by_role("button", name="Spirals"),
    )
    for is_open in (True, False):
        for toggle in (board.button("Tools"), board.button("More"), sidebar(board).get_by_text("More data")):
            toggle.click()
            board.settle()
        board.open(board.page.url)
        for part in shown:
            expect(part).to_be_visible(visible=is_open)
        assert not is_open or disagreements(board) == {}


def test_what_is_in_use_is_not_folded_away(arrive):
    board = arrive(query="data=spirals&kernel=rbf&gamma=9&balanced=1&standardise=1")
    expect(board.root.get_by_role("checkbox", name="Balance classes")).to_be_visible()
    expect(sidebar(board).get_by_role("button", name="Spirals")).to_be_visible()
    expect(sidebar(board).get_by_text("Standardise")).to_be_visible()
    board.surface.hover()
    board.page.mouse.wheel(0, -200)
    board.button("Reset zoom").click()
    sidebar(board).get_by_role("button", name="Draw").click()
    expect(board.button("Add")).to_have_attribute("aria-pressed", "true")
    board.button("Tools").click()
    expect(board.button("Add")).to_be_hidden()


@pytest.mark.parametrize("screen", [PHONE, TABLET, ON_ITS_SIDE], ids=["phone", "tablet", "on-its-side"])
def test_the_whole_plot_stays_in_sight_of_each_slider(arrive, screen):
    board = arrive(query="data=moons&n=40&kernel=rbf", **screen)
    expect(board.root.get_by_test_id("status")).to_contain_text("Two fingers")
    for name in ("C slider", "γ slider"):
        slider = board.root.get_by_role("slider", name=name)
        slider.evaluate("(slider) => slider.scrollIntoView({ block: 'end' })")
        expect(board.surface).to_be_in_viewport(ratio=1)
        slider.tap()
        expect(board.surface).to_be_in_viewport(ratio=1)


def test_no_label_sits_on_a_point_or_on_another(new_board, server):
    board = new_board()
    board.page.add_init_script(
        """const { fillText, fillRect } = CanvasRenderingContext2D.prototype;
        Object.assign(CanvasRenderingContext2D.prototype, {
          fillRect(...box) {
            if (this.canvas.dataset?.testid === 'picture') window.labels = [];
            fillRect.apply(this, box);
          },
          fillText(text, x, y) {
            const size = Number(this.font.match(/([\\d.]+)px/)[1]);
            window.labels?.push([text, x, y, this.measureText(text).width / 2, size / 2]);
            fillText.call(this, text, x, y);
          },
        });"""
    )
    for path in ("/", "/?v=1", "/?data=penguins", "/duality?view=beat&n=40", "/solver?view=smo&n=60"):
        board.open(server.url + path)
        plot, labels = board.surface.bounding_box(), board.page.evaluate("labels")
        places = [board.pixel(*at) for at in show(addressed_scene(board)).drawn.points.X]
        points = [["a point", x - plot["x"], y - plot["y"], 3, 3] for x, y in places]
        assert labels
        for place, (text, x, y, across, down) in enumerate(labels):
            for other, u, v, wide, tall in labels[:place] + points:
                assert abs(x - u) > across + wide or abs(y - v) > down + tall, (path, text, other)


def card(board):
    return board.root.locator(".svm-term-card")


def test_a_term_is_explained_on_hover_and_on_focus_and_leads_to_its_lesson(arrive):
    board = arrive()
    board.root.get_by_text("Support vectors", exact=True).hover()
    expect(card(board)).to_contain_text("holds the boundary in place")
    board.surface.hover()
    expect(card(board)).to_be_hidden()
    board.root.get_by_text("Train accuracy", exact=True).focus()
    board.page.keyboard.press("Tab")
    expect(card(board)).to_contain_text("The distance between the two dashed lines.")
    board.page.keyboard.press("Escape")
    expect(card(board)).to_be_hidden()
    for key in ("Tab", "Enter", "Enter"):
        board.page.keyboard.press(key)
    expect(board.story).to_contain_text("The ringed penguins")


def test_a_tap_explains_a_term_but_works_a_control(arrive):
    board = arrive(**PHONE)
    board.root.get_by_role("radio", name="RBF").tap()
    board.settle()
    expect(card(board)).to_be_hidden()
    board.root.get_by_text("Bounded SV").tap()
    expect(card(board)).to_be_in_viewport(ratio=1)
    # With no message repeated, the lesson opens only if the tap itself sends the message.
    board.page.evaluate(
        "{ const wait = setTimeout; window.setTimeout = (run, ms) => wait(run, ms > 1000 ? 1e6 : ms); } null"
    )
    card(board).get_by_role("link", name="Lesson 6, step 1").tap()
    expect(board.story).to_contain_text("KKT conditions")


def test_the_notation_changes_the_words_the_controls_and_the_link(visit):
    board = visit("data=moons&n=40&kernel=rbf&gamma=2&view=bias", "duality")
    board.root.get_by_text("Notation").click()
    for symbol in ("λ", "w₀", "σ"):
        board.choose(symbol)
    expect(board.root.get_by_role("textbox", name="σ")).to_have_value("0.5")
    expect(board.root.get_by_role("radio", name="Where w₀ comes from")).to_be_checked()
    board.type("σ", "1")
    assert addressed_scene(board).model.gamma == 0.5
    board.open(board.page.url)
    board.choose("KKT")
    board.exhibit.get_by_text("Table of points").click()
    expect(board.exhibit.get_by_role("button", name="λ")).to_be_visible()
    board.settle()
    assert "α" not in board.exhibit.text_content()


def test_the_derivation_keeps_its_earlier_lines_and_the_kkt_chart_has_room(arrive):
    board = arrive("duality")
    board.choose("KKT")
    board.settle()
    chart = board.exhibit.locator(".svm-chart").bounding_box()
    assert chart["width"] > 550 and chart["height"] > 300
    board.choose("Derivation")
    for _ in range(6):
        board.button("Step forward").click()
    lines = board.exhibit.locator(".svm-terms")
    expect(lines).to_have_count(7)
    for line in lines.all():
        expect(line).to_be_in_viewport(ratio=1)
    assert lines.last.locator("mfrac").count() == 1 and lines.last.locator("msub").count() == 10
    assert (
        lines.last.locator("[data-tone=lead]").count() == 1
        and lines.nth(5).locator("[data-tone=bad]").count() == 2
    )
