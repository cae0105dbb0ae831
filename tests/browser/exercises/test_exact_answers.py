"""Exercises with exact answers, from typing the points to reading the answer."""

import re

from playwright.sync_api import expect

from svm_playground.scene.hand_line import handles
from tests.browser.exercises.entering import BLANK, pane, probe_at, type_points
from tests.browser.steps import addressed_scene, sidebar

# *An Introduction to Statistical Learning*, chapter 9.
RED_AND_BLUE = [
    (3, 4, "Red"), (2, 2, "Red"), (4, 4, "Red"), (1, 4, "Red"),
    (2, 1, "Blue"), (4, 3, "Blue"), (4, 1, "Blue"),
]  # fmt: skip
# *Learning From Data*, the final.
FINAL = [(1, 0, "-"), (0, 1, "-"), (0, -1, "-"), (-1, 0, "+"), (0, 2, "+"), (0, -2, "+"), (-2, 0, "+")]
XOR = [(1, 1, "+"), (-1, -1, "+"), (1, -1, "-"), (-1, 1, "-")]

_READ = """(root) => {
  const read = (node) => {
    if (!node.childNodes.length) return node.textContent;
    const parts = [...node.childNodes].map(read);
    if (node.localName === 'msubsup') return `${parts[0]}${parts[1]}^${parts[2]}`;
    return parts.join({ mfrac: '/', msup: '^' }[node.localName] ?? '');
  };
  return read(root).split('\\n').map((line) => line.replace(/\\s/g, ''));
}"""


def readout(board):
    """The lines beside the plot, without their spaces."""
    board.settle()
    expect(board.root.locator(".svm-formula")).to_be_visible()
    return board.root.locator(".svm-formula").evaluate(_READ)


def go(board, page, view):
    board.page.get_by_role("link", name=page, exact=True).click()
    board.settle()
    board.choose(view)
    board.settle()


def test_a_line_its_margin_and_a_trial_line(visit):
    board = visit(BLANK)
    type_points(board, RED_AND_BLUE)
    assert readout(board) == ["f(x)=−2x1+2x2+1", "w=(−2,2),b=1", "1/‖w‖=√2/4≈0.354", "2/‖w‖=√2/2≈0.707"]
    expect(board.sentence).to_contain_text(re.compile("4 points lie on the margin.*α is not unique"))
    expect(probe_at(board, "2.5, 1")).to_contain_text("= −2")

    go(board, "Duality", "Beat the solver")
    field = board.root.get_by_role("textbox", name="Your line")
    board.type("Your line", "-x1 + x2^2 = 0")
    expect(board.exhibit.get_by_role("alert")).to_contain_text("not a straight line")
    expect(field).to_have_value("-x1 + x2^2 = 0")
    board.type("Your line", "-x1 + x2 + 0.2 = 0")
    expect(board.exhibit).to_contain_text("Your line separates the classes.")
    expect(board.exhibit).to_contain_text("√2/10 ≈ 0.141, smaller than the best, √2/4 ≈ 0.354")

    board.settle()
    board.open(board.page.url)
    expect(field).to_have_value("-x1 + x2 + 0.2 = 0")
    expect(board.exhibit).to_contain_text("√2/10")

    x, y = handles(addressed_scene(board))["shift"]
    board.drag((x, y), (x, y + 1))
    expect(field).to_have_value(re.compile(r"−1 x1 \+ 1 x2 − 0\.[78]\d* = 0"))
    expect(board.exhibit).to_contain_text("does not separate")
    board.button("Show the optimum").click()
    expect(field).to_have_value("−2 x1 + 2 x2 + 1 = 0")


def test_the_sidebars_paste_takes_the_exercise_and_a_button_leads_to_the_trial_line(visit):
    board = visit()
    sidebar(board).get_by_role("button", name="Paste").click()
    board.page.locator("textarea:visible").fill("+: (1/2, 1/2), (2, 2). −: (0, 0), (−1, 0)")
    board.page.get_by_role("button", name="Use these rows").click()
    board.settle()
    board.root.get_by_role("checkbox", name="Hard margin").check()
    assert readout(board)[0] == "f(x)=2x1+2x2−1"
    board.button("Try a line of your own").click()
    expect(board.root).to_have_attribute("data-view", "beat")
    board.settle()
    board.type("Your line", "x1 + x2 = 1/2")
    expect(board.exhibit).to_contain_text("no line has a larger one")


def test_a_soft_margin_has_exact_slacks(visit):
    board = visit("data=blank")
    type_points(board, RED_AND_BLUE)
    board.type("C", "1/2")
    assert readout(board)[0] == "f(x)=−2/13x1+10/13x2−19/13"
    board.root.get_by_text("Values at each point").click()
    values = board.root.get_by_role("group", name="Values at each point").last
    expect(values.get_by_role("cell", name="16/13")).to_have_count(2)


def test_a_polynomial_is_written_out(visit):
    board = visit(BLANK)
    type_points(board, FINAL)
    board.choose("(1 + x·z)²")
    assert readout(board)[0] == "f(x)=8/9x1^2+2/3x2^2−16/9x1−5/3"


def test_xor_and_its_gram_matrix(visit):
    board = visit(BLANK)
    type_points(board, XOR)
    board.choose("(1 + x·z)²")
    assert readout(board)[0] == "f(x)=x1x2"
    expect(pane(board).get_by_role("cell", name="1/8")).to_have_count(4)

    go(board, "Kernels", "Gram matrix")
    cells = board.exhibit.get_by_role("group", name="The Gram matrix", exact=True).locator("tbody td")
    expect(cells).to_have_text(["9" if row == column else "1" for row in range(4) for column in range(4)])
