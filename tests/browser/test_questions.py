"""A question from the lecturer's dialog to the student's answer, and the practice page."""

from urllib.parse import urlsplit

from playwright.sync_api import expect

from svm_playground.scene.link import write_link
from tests.app.test_practice import answers
from tests.app.test_questions import TEXTBOOK
from tests.browser.steps import colour_at, sidebar
from tests.browser.test_class_link import copied, open_dialog
from tests.scenes import drawn

FIELDS = {"support": "Support vectors", "w": "w", "b": "b", "margin": "Margin width"}


def has_regions(board):
    board.settle()
    left, right, bottom, top = board.window
    places = [(left + (right - left) * share, bottom + (top - bottom) * 0.513) for share in (0.021, 0.979)]
    return any(max(rgb) - min(rgb) > 12 for rgb in (colour_at(board, *place) for place in places))


def field(board, name):
    return board.root.get_by_role("textbox", name=name, exact=True)


def go_to(board, title):
    board.page.get_by_role("link", name=title, exact=True).click()
    board.page.wait_for_url(f"**/{title.lower()}?*")
    board.settle()


def test_a_student_answers_a_lecturers_question_after_slips_and_detours(visit, new_board):
    lecturer = visit(write_link(drawn(TEXTBOOK, "hard=1")).query)
    dialog = open_dialog(lecturer)
    for part in ("w", "The margin", "α of a point"):
        dialog.get_by_role("checkbox", name=part, exact=True).check()
    dialog.get_by_label("Number of the point").fill("12")
    expect(dialog).to_contain_text("There is no training point 12")
    expect(dialog.get_by_role("button", name="Copy link")).to_be_disabled()
    dialog.get_by_label("Number of the point").fill("2")
    student = new_board().open(copied(dialog))
    lecturer.page.keyboard.press("Escape")
    assert has_regions(lecturer) and not has_regions(student)

    student.type("w", "(2, -2)")
    student.type("Margin width", "sqrt(2)/4")
    student.type("α of point 2", "3 +")
    expect(student.exhibit).to_contain_text("Check the sign")
    expect(student.exhibit).to_contain_text("from the boundary to one side")
    student.drag((2, 2), (3, 2))
    student.page.keyboard.press("Control+z")
    go_to(student, "Duality")
    student.choose("KKT")
    expect(student.exhibit).to_contain_text("This view would show the solution")
    student.settle()
    student.open(student.page.url)
    expect(field(student, "α of point 2")).to_have_value("3 +")
    sidebar(student).get_by_text("Download", exact=True).click()
    expect(sidebar(student)).to_contain_text("The solution stays hidden")
    assert not has_regions(student)

    for name, text in {"w": "-2, 2", "Margin width": "0.71", "α of point 2": "5/2"}.items():
        student.type(name, text)
    expect(student.story).to_contain_text("Every answer is right")
    assert has_regions(student)
    student.button("Leave the question").click()
    expect(student.root.get_by_role("radio", name="RBF")).to_be_visible()


def test_practice_is_reached_from_the_lessons_and_goes_on(visit):
    board = visit()
    expect(board.page.get_by_role("link", name="Practice")).to_be_hidden()
    go_to(board, "Lessons")
    board.button("Practice problems").click()
    expect(board.exhibit).to_contain_text("Problem 1")
    assert not has_regions(board) and urlsplit(board.page.url).path.endswith("/practice")
    for part, text in answers(1).items():
        name = FIELDS.get(part) or board.exhibit.get_by_role("textbox").last.get_attribute("aria-label")
        board.type(name, text)
    expect(board.exhibit).to_contain_text("Every answer is right")
    board.button("Next problem").click()
    expect(board.exhibit).to_contain_text("Problem 2")
    expect(field(board, "w")).to_have_value("")
    board.settle()
    board.page.go_back()
    expect(board.exhibit).to_contain_text("Problem 1")


def test_a_seed_opens_its_problem_and_giving_up_shows_the_working(visit):
    board = visit("seed=5", "practice")
    expect(board.exhibit).to_contain_text("Problem 5")
    field(board, "b").fill("<b>$x$")
    board.button("Show the solution").click()
    expect(board.exhibit).to_contain_text("KKT conditions")
    expect(board.exhibit).to_contain_text("✗ <b>$x$")
    assert has_regions(board)


def test_many_points_are_listed_without_their_fitted_values(visit):
    board = visit("data=blobs&n=14&test=0&ask=support")
    board.exhibit.get_by_text("The points", exact=True).click()
    table = board.exhibit.get_by_role("table")
    expect(table.get_by_role("row").nth(1)).to_contain_text("1")
    expect(table.locator("input:enabled:not([readonly])")).to_have_count(0)
    expect(table).not_to_contain_text("free")
