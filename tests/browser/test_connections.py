"""Links, scene files, and a server or a channel that goes away."""

import re

import pytest
from playwright.sync_api import expect

from scripts.harness import Server
from tests.browser.steps import (
    MINE,
    NARROWED,
    SIX,
    addressed_points,
    addressed_scene,
    send_file,
    sidebar,
    upload,
)


def copied_link(board):
    board.button("Copy link").click()
    expect(board.root).to_contain_text("Link copied.")
    return board.page.evaluate("navigator.clipboard.readText()")


def test_a_reload_or_another_browser_gives_the_same_picture(visit, new_board):
    board = visit(SIX)
    board.drag((4, 4), (3, 3))
    board.button("Pin").click()
    board.choose("RBF")
    board.button("Zoom out").click()
    link = copied_link(board)
    board.settle()
    assert link == board.page.url
    picture = board.picture()
    assert new_board().open(link).picture() == picture
    assert board.open(board.page.url).picture() == picture


def test_back_and_forward_follow_the_address(visit):
    board = visit(SIX)
    board.drag((4, 4), (3, 3))
    board.settle()
    board.page.go_back()
    expect(board.figure("Margin width")).to_have_text("2.83")
    board.page.go_forward()
    expect(board.figure("Margin width")).to_have_text(NARROWED)


def test_uploaded_data_travels_by_file_and_by_link_only_on_request(visit, new_board):
    board = visit()
    upload(board, MINE)
    expect(sidebar(board)).to_contain_text("The link does not hold your uploaded points")
    other = new_board().open(board.page.url)
    expect(other.root).to_contain_text("does not hold the uploaded points")
    assert len(addressed_points(other)) == 0

    with board.page.expect_download() as download:
        board.page.get_by_role("button", name="Save scene file").click()
    saved = download.value.path().read_bytes()
    send_file(other, "scene", ("scene.json", saved))
    expect(other.root).to_contain_text("secret")
    for content, words in [
        (saved[:-9], "damaged"),
        (saved.replace(b'"version": 2', b'"version": 9'), "newer"),
    ]:
        other.settle()
        send_file(other, "scene", ("scene.json", content))
        expect(other.root).to_contain_text(words)
        assert other.picture() == board.picture()

    board.page.evaluate("navigator.clipboard.writeText('nothing yet')")
    board.button("Copy link").click()
    expect(board.root).to_contain_text("must hold your points")
    assert board.page.evaluate("navigator.clipboard.readText()") == "nothing yet"
    board.button("Put my data in the link, and copy it").click()
    expect(board.root).to_contain_text("Link copied.")
    assert (
        new_board().open(board.page.evaluate("navigator.clipboard.readText()")).picture() == board.picture()
    )


def test_a_newer_link_says_so(visit):
    expect(visit("v=3&data=moons").root).to_contain_text("made by a newer SVM Playground")


def test_with_the_channel_blocked_edits_commit_on_release(new_board, server):
    board = new_board()
    board.page.add_init_script(
        """window.WebSocket = class extends WebSocket {
          constructor(url, protocols) { super(String(url).replace('/live', '/blocked'), protocols); }
        }"""
    )
    board.open(f"{server.url}/?{SIX}")
    expect(board.root).to_contain_text("No live connection")
    board.drag((4, 4), (3, 3), release=False)
    board.page.wait_for_timeout(300)
    expect(board.figure("Margin width")).to_have_text("2.83")
    board.page.mouse.up()
    expect(board.figure("Margin width")).to_have_text(NARROWED)
    board.button("Probe").click()
    board.click(6, 5)
    expect(board.root.get_by_role("tooltip")).to_contain_text("f(x) =")
    board.button("Sweep C").click()
    expect(board.page).to_have_url(re.compile("C=1000000&"))


def test_under_a_base_path_it_carries_on_after_a_restart(new_board):
    with Server(env={"STREAMLIT_SERVER_BASE_URL_PATH": "course/svm"}) as server:
        board = new_board().open(f"{server.url}/course/svm/?{SIX}")
        board.button("Add").click()
        board.click(6, 5)
        board.settle()
        server.stop()
        expect(board.root).to_have_attribute("data-live", "false")
        board.click(7, 5)
        server.start()
        expect(board.root).to_have_attribute("data-live", "true")
        expect(board.root).to_have_attribute("aria-busy", "false", timeout=90_000)
        board.drag((4, 4), (3, 3), release=False)
        expect(board.figure("Margin width")).to_have_text(NARROWED)
        board.page.mouse.up()
        added = addressed_scene(board).data.edits.added
        assert [point.x for point in added] == pytest.approx([6, 7], abs=0.02)
        assert copied_link(board).startswith(f"{server.url}/course/svm/?")
