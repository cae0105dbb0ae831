"""Exercises with a feature map or a kernel that the student types."""

from playwright.sync_api import expect

from tests.browser.exercises.entering import BLANK, type_points
from tests.browser.steps import addressed_scene

FINAL = [(-1, 0, "+"), (0, 2, "+"), (0, -2, "+"), (-2, 0, "+"), (1, 0, "-"), (0, 1, "-"), (0, -1, "-")]
PHI = "φ(x) = (x₂² − 2x₁ − 1, x₁² − 2x₂ + 1)"
_MARKS = """() => {
  const traces = document.querySelector('[data-testid=exhibit] .js-plotly-plot')._fullData;
  return Object.fromEntries(traces.flatMap(({ customdata = [], x, y, marker }) =>
    customdata.map((number, i) => [number, { at: [x[i], y[i]], size: marker.size[i] ?? marker.size }])));
}"""


def squeezed(locator):
    return "".join(locator.text_content().split())


def marks(board):
    """Each point in feature space, by its number."""
    return board.page.evaluate(_MARKS)


def open_your_features(board, phi):
    board.page.get_by_role("link", name="Kernels").click()
    board.choose("Your features")
    board.settle()
    board.type("φ(x)", phi)
    board.settle()


def test_a_feature_map_from_learning_from_data(visit):
    board = visit(BLANK)
    type_points(board, FINAL)
    open_your_features(board, PHI)
    assert "w=(2,0),b=−1" in squeezed(board.exhibit)
    assert marks(board)["2"]["at"] == [3, -3]

    field = board.root.get_by_role("textbox", name="φ(x)")
    board.type("φ(x)", "x1, 2(x2")
    expect(board.exhibit.get_by_role("alert")).to_contain_text("“x1, 2►(x2”")
    expect(field).to_have_value("x1, 2(x2")
    assert addressed_scene(board).model.phi == PHI

    board.open(board.page.url)
    expect(field).to_have_value(PHI)
    assert "w=(2,0),b=−1" in squeezed(board.exhibit)


def test_one_feature_lifts_to_a_parabola(visit):
    board = visit(BLANK)
    type_points(board, [(-1, "+"), (1, "+"), (0, "-")])
    open_your_features(board, "φ(x) = (x, x²)")
    assert "w=(0,2),b=−1" in squeezed(board.exhibit)
    assert "x=±√2/2" in squeezed(board.exhibit)
    for x, alpha in ((-1, 1), (1, 1), (0, 2)):
        board.page.mouse.move(*board.pixel(x, 0))
        expect(board.root.locator(".svm-tooltip")).to_contain_text(f"α{alpha}")


def test_the_two_pictures_are_linked_and_follow_a_drag(visit):
    board = visit("data=six-points&view=space&phi=x1,x1x2&C=100", "kernels")
    x, product = marks(board)["2"]["at"]
    board.page.mouse.move(*board.pixel(x, product / x))
    board.settle()
    assert max(marks(board), key=lambda number: marks(board)[number]["size"]) == "2"

    mark = board.exhibit.locator(".scatterlayer .trace").filter(has=board.page.locator(".point")).nth(2)
    box = mark.locator(".point").first.bounding_box()
    board.page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, steps=3)
    expect(board.root.locator(".svm-tooltip")).to_contain_text("Point 4")

    board.drag((x, product / x), (2, 1.5), release=False)
    board.page.wait_for_function(f"() => Math.abs(({_MARKS})()[2].at[1] - 3) < 0.1")
    board.page.mouse.up()


def test_a_typed_kernel_on_the_playground(visit):
    board = visit(BLANK)
    type_points(board, [(1, 1, "+"), (-1, -1, "+"), (1, -1, "-"), (-1, 1, "-")])
    board.choose("Your k(x, z)")
    board.type("k(x, z)", "k = (x·z)²")
    board.settle()
    assert "f(x)=x1x2" in squeezed(board.root)
    board.type("k(x, z)", "log(x·z)")
    expect(board.root).to_contain_text("k(x, z) has no value at the points")
    board.button("Undo").click()
    expect(board.root.get_by_role("textbox", name="k(x, z)")).to_have_value("k = (x·z)²")
