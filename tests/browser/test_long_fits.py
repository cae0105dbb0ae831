"""A long fit is shown on its way, can be stopped, and gives way to any change."""

from playwright.sync_api import expect

from tests.browser.steps import addressed_scene, sidebar

# Its RBF fit uses all the time that a fit has.
LONG = "data=checkerboard&n=16000&noise=3&C=100000&gamma=100&solver=smo"


def test_a_link_to_a_long_fit_can_be_watched_stopped_and_left(new_board, host):
    board = new_board()
    board.page.goto(f"{host.url}/?{LONG}&kernel=rbf")
    waiting, interim = board.root.get_by_test_id("waiting"), board.root.get_by_test_id("interim")
    expect(waiting.get_by_text("Boundary so far")).to_be_visible(timeout=60_000)
    board.button("Stop").click()
    expect(board.sentence).to_contain_text("You stopped")
    expect(board.figure("Certificate")).to_have_text("–")
    expect(interim).to_be_visible()
    assert board.frames == 0

    board.button("Solve again").dblclick()
    expect(waiting.get_by_role("status")).to_contain_text("Solving")
    sidebar(board).get_by_role("button", name="Six points").click()
    expect(board.figure("Certificate")).to_have_text("Optimal")
    expect(interim).to_be_hidden()
    expect(waiting.get_by_role("status")).to_be_empty()
    assert addressed_scene(board).data.data == "six-points"


def test_figures_are_marked_as_old_until_a_change_is_answered(new_board, server):
    board, held = new_board(), []

    def hold_back(socket):
        other = socket.connect_to_server()
        socket.on_message(lambda message: held.append((other, message)) if held else other.send(message))

    board.page.route_web_socket("**/_stcore/stream", hold_back)
    board.open(f"{server.url}/?n=3001")
    status = board.root.get_by_test_id("waiting").get_by_role("status")
    held.append(None)
    board.type("C", "3")
    expect(status).to_contain_text("old")
    expect(board.root.locator(".svm-headline")).to_have_css("filter", "grayscale(1)")
    other, message = held[-1]
    held.clear()
    other.send(message)
    expect(status).to_be_empty()
    expect(board.root.locator(".svm-headline")).to_have_css("filter", "none")
