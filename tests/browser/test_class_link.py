"""The dialog that makes a link for a class."""

import json

from playwright.sync_api import expect

from tests.browser.sources import SOURCES
from tests.browser.steps import addressed_points, is_site, open_scene_file, sidebar, upload
from tests.browser.test_keeping import cloud


def open_dialog(board):
    sidebar(board).get_by_role("button", name="Link for a class").click()
    return board.page.get_by_role("dialog", name="Link for a class")


def copied(dialog):
    dialog.get_by_role("button", name="Copy link").click()
    expect(dialog).to_contain_text("Link copied.")
    return dialog.page.evaluate("navigator.clipboard.readText()")


def test_copying_at_once_gives_what_was_typed_and_closing_keeps_it(visit, new_board):
    board, caption = visit("data=moons&C=3"), "<b>Why?</b> $x$ **a** & b"
    dialog = open_dialog(board)
    expect(dialog).to_contain_text("means that device" if is_site(board) else "listens only on this computer")
    dialog.get_by_text("Kernel", exact=True).click()
    dialog.get_by_role("textbox", name="Caption or question").fill(caption)
    link = copied(dialog)
    assert link == dialog.locator("code").inner_text()
    expect(dialog.get_by_role("img", name="QR code")).to_be_visible()
    student = new_board().open(link)
    expect(student.story).to_have_text(caption)
    expect(student.root.get_by_role("radio", name="RBF")).to_be_hidden()
    assert student.headline() == board.headline()

    board.page.keyboard.press("Escape")
    board.type("C", "4")
    assert copied(open_dialog(board)) == link.replace("C=3", "C=4")


def test_uploaded_points_need_consent_before_there_is_a_link(visit, new_board):
    board = visit()
    SOURCES["file"](board)
    board.settle()
    dialog = open_dialog(board)
    expect(dialog).to_contain_text("The class needs your points")
    expect(dialog.get_by_role("button", name="Copy link")).to_be_disabled()
    expect(dialog.locator("code")).to_be_hidden()
    expect(dialog.get_by_role("img", name="QR code")).to_be_hidden()
    dialog.get_by_role("switch", name="Put my data in the link").check()
    assert (addressed_points(new_board().open(copied(dialog))) == addressed_points(board)).all()
    dialog.get_by_role("switch", name="Put my data in the link").uncheck()
    expect(dialog.locator("code")).to_be_hidden()


def test_too_many_points_for_a_link_travel_as_a_file_with_the_question(visit):
    board, rows = visit(), cloud(2_000)
    upload(board, ("many.csv", "".join(f"{x},{y},{sign}\n" for x, y, sign in rows).encode()))
    board.settle()
    dialog = open_dialog(board)
    dialog.get_by_role("switch", name="Put my data in the link").check()
    expect(dialog).to_contain_text("too many points for a link")
    expect(dialog.get_by_role("button", name="Copy link")).to_be_disabled()
    dialog.get_by_role("textbox", name="Caption or question").fill("Which C?")
    with board.page.expect_download() as download:
        dialog.get_by_role("button", name="Save as a scene file").click()
    content, student = download.value.path().read_bytes(), visit()
    assert json.loads(content)["points"]["rows"] == rows
    open_scene_file(student, content)
    expect(student.story).to_have_text("Which C?")
