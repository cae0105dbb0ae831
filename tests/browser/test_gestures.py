"""What a gesture shows while it lasts, near the server and far from it."""

import base64
import io

import numpy as np
from PIL import Image
from playwright.sync_api import expect

from benchmarks.slow_link import slow_link
from svm_playground.scene.points import points_of
from tests.browser.steps import NARROWED, SIX
from tests.scenes import linked

MANY = "data=moons&n=600&test=0&kernel=rbf&layers=test"


def pixels(board):
    png = base64.b64decode(board.picture().partition(",")[2])
    return np.asarray(Image.open(io.BytesIO(png)).convert("RGB"), dtype=int)


def release_and_compare(board):
    """The number of pixels that the release visibly changes."""
    painted = None
    while painted != (painted := board.frames):
        board.page.wait_for_timeout(1000)
    held = pixels(board)
    board.page.mouse.up()
    board.settle()
    return int((np.abs(pixels(board) - held).max(axis=2) > 40).sum())


def test_the_layer_of_still_points_leaves_no_trace_of_one_that_moved_or_went(visit):
    board, X = visit(MANY), points_of(linked(MANY).data).X
    for start, end in ((X[X[:, 0].argmin()], (-1.7, -0.9)), (X[X[:, 0].argmax()], (1.6, 1.1))):
        board.drag(start, end, release=False)
        assert release_and_compare(board) == 0
    board.button("Erase").click()
    before = pixels(board)
    board.drag((-1, 0.4), (-0.5, 0.7), release=False)
    assert release_and_compare(board) == 0
    assert (pixels(board) != before).any()
    board.button("Move").click()
    board.drag((0, -1.3), (0.3, -1.1), release=False)
    assert release_and_compare(board) == 0


def test_far_from_the_server_requests_overlap_and_the_last_one_is_shown(new_board, server):
    board, traffic = new_board(), []

    def listen(socket):
        if socket.url.endswith("/live"):
            socket.on("framesent", lambda _: traffic.append(">"))
            socket.on("framereceived", lambda _: traffic.append("<"))

    board.page.on("websocket", listen)
    with slow_link(server.port, 0.3) as far:
        board.open(f"{far}/?{SIX}")
        expect(board.root).to_have_attribute("data-live", "true")
        for _ in range(2):
            board.drag((4, 4), (3, 3), release=False)
            expect(board.figure("Margin width")).to_have_text(NARROWED)
            board.page.mouse.up()
            board.button("Undo").click()
            expect(board.figure("Margin width")).to_have_text("2.83")
            board.settle()
    assert ">>" in "".join(traffic)
