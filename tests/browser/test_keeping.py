"""A reload, a closed tab and a restart lose nothing."""

import json

import numpy as np
import pytest
from playwright.sync_api import expect

from scripts.harness import Server
from svm_playground.scene.openings import opening_of
from tests.browser.sources import SAVED, SOURCES
from tests.browser.steps import (
    addressed_points,
    addressed_scene,
    choose_tile,
    disagreements,
    open_scene_file,
    pick,
    sidebar,
    upload,
)


def cloud(count):
    rng = np.random.RandomState(0)
    signs = np.arange(count) % 2 * 2 - 1
    return np.column_stack([rng.randn(count) + 3 * signs, rng.randn(count), signs]).tolist()


def with_an_edited_upload(board):
    SOURCES["file"](board)
    board.settle()
    sidebar(board).get_by_text("Standardise", exact=True).click()
    board.settle()
    board.drag((5, 60), (4, 50))
    scene = addressed_scene(board)
    assert scene.model.standardise and scene.data.edits.changed
    return scene


def kept_work(board):
    sidebar(board).get_by_role("button", name="Kept work").click()
    return board.page.get_by_role("dialog", name="Work kept in this browser")


def test_an_upload_comes_back_with_its_edits_and_its_table(visit, new_board, host):
    board = visit()
    scene, picture = with_an_edited_upload(board), board.picture()
    address = board.page.url
    board.open(address)
    assert addressed_scene(board) == scene and board.picture() == picture
    expect(board.button("Undo")).to_be_disabled()

    later = new_board(beside=board)
    board.page.close()
    later.open(host.url)
    assert addressed_scene(later) == scene and later.picture() == picture
    pick(later, "Across", "mass")
    assert disagreements(later) == {}
    assert addressed_scene(later.open(address.replace("&C=1&", "&C=7&"))) == scene.with_model(C=7)


def test_own_data_waits_behind_its_tile_after_a_reload(visit, host):
    board = visit()
    scene = with_an_edited_upload(board)
    choose_tile(board, "Moons")
    assert addressed_scene(board.open(board.page.url)).data.data == "moons"
    assert addressed_scene(board.open(host.url)).data.data == "moons"
    board.button("Start afresh").click()
    assert addressed_scene(board) == opening_of("")
    choose_tile(board, "Your data")
    assert addressed_scene(board) == scene.with_view(layers=opening_of("").view.layers)


@pytest.mark.parametrize("source", ["upload", "drawing"])
def test_twenty_thousand_points_outlast_a_reload(visit, source):
    board, rows = visit(), cloud(20_000)
    if source == "upload":
        upload(board, ("large.csv", "".join(f"{x},{y},{sign}\n" for x, y, sign in rows).encode()))
    else:
        drawing = {"format": SAVED["format"], "version": 1, "settings": {"data": "blank"}}
        open_scene_file(board, json.dumps(drawing | {"edits": {"added": rows}}).encode())
    assert addressed_points(board).tolist() == rows
    headline = board.headline()
    assert addressed_points(board.open(board.page.url)).tolist() == rows
    assert board.headline() == headline


def test_two_tabs_keep_their_own_work(visit, new_board):
    first = visit()
    shared = with_an_edited_upload(first)
    second = new_board(beside=first).open(first.page.url)
    first.drag((1, 20), (2, 25))
    changed = addressed_scene(first)
    assert addressed_scene(second.open(second.page.url)) == shared != changed
    SOURCES["pasted"](second)
    pasted = addressed_scene(second)
    assert addressed_scene(first.open(first.page.url)) == changed
    for board in (first, second):
        choose_tile(board, "Moons")
    for board, scene in ((second, pasted), (first, changed)):
        choose_tile(board.open(board.page.url), "Your data")
        assert addressed_scene(board).data == scene.data


def test_earlier_work_is_listed_and_all_can_be_cleared(visit, host):
    board = visit()
    scene = with_an_edited_upload(board)
    SOURCES["pasted"](board)
    board.settle()
    board.open(board.page.url)
    dialog = kept_work(board)
    expect(dialog.locator("b")).to_have_text(["Pasted text: p, q", "first.csv: age, mass"])
    dialog.get_by_role("button", name="first.csv").click()
    assert addressed_scene(board) == scene
    address = board.page.url

    dialog = kept_work(board)
    dialog.get_by_role("button", name="Clear all kept work").click()
    dialog.get_by_role("button", name="Delete").click()
    expect(sidebar(board).get_by_label("Points", exact=True)).to_be_visible()
    expect(board.open(address).root).to_contain_text("does not hold the uploaded points")
    expect(sidebar(board).get_by_role("button", name="Your data")).to_be_hidden()


def test_a_link_wins_over_kept_work_and_a_bare_address_hides_nothing(visit, host):
    board = visit()
    with_an_edited_upload(board)
    board.open(f"{host.url}/?data=xor&hide=data,kernel&caption=Why")
    board.type("C", "5")
    assert addressed_scene(board).data.data == "xor"
    scene = addressed_scene(board.open(host.url))
    assert (scene.data.data, scene.model.C, scene.view.hide, scene.view.caption) == ("xor", 5, (), "")


def test_a_browser_that_keeps_nothing_says_so(new_board, host):
    board = new_board()
    board.page.add_init_script("indexedDB.open = () => { throw new DOMException('no', 'SecurityError'); }")
    SOURCES["file"](board.open(host.url))
    expect(board.root).to_contain_text("This browser cannot keep your points")
    expect(board.figure("Certificate")).to_have_text("Optimal")


def test_a_restart_keeps_the_scaling_and_one_in_mid_upload_says_so(new_board):
    with Server() as server:
        board = new_board().open(server.url)
        scene, picture = with_an_edited_upload(board), board.picture()
        address = board.page.url

        def restart(route):
            server.stop()
            server.start()
            route.fulfill(status=204)

        board.page.route("**/upload_file/**", restart, times=1)
        SOURCES["reordered"](board)
        expect(board.root).to_contain_text("upload it again", timeout=90_000)
        board.page.wait_for_url(lambda url: url != address)
        assert addressed_scene(board) == scene and board.picture() == picture
        expect(sidebar(board)).to_contain_text("first.csv")
        SOURCES["reordered"](board)
        board.settle()
        board.choose("RBF")
        assert addressed_scene(board).model.kernel == "rbf" and disagreements(board) == {}
        expect(sidebar(board)).to_contain_text("second.csv")
        assert "Traceback" not in server.output()


def test_opening_ones_own_link_does_not_replace_the_kept_file(visit, new_board):
    board = visit()
    with_an_edited_upload(board)
    sidebar(board).get_by_text("Put my data in the link").click()
    board.settle()
    later = new_board(beside=board).open(board.page.url)
    expect(kept_work(later).locator("b")).to_contain_text(["first.csv: age, mass"])
