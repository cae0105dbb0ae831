"""An unexpected error leaves a plain sentence, the scene and its history, and a traceback in the log."""

import sys

import pytest
from playwright.sync_api import expect

from scripts.harness import Server
from svm_playground.faults import APOLOGY
from tests.browser.sources import SOURCES
from tests.browser.steps import SIX, addressed_scene, choose_tile, sidebar

# The app, with five of its parts made to fail.
BROKEN = """
import sys
from svm_playground import cli
from svm_playground.drawing import classifier
from svm_playground.panels import data
from svm_playground.session import bringing
from svm_playground.scene import actions

def fail_if(module, name, condition):
    working = getattr(module, name)
    def broken(*arguments, **named):
        if condition(*arguments):
            raise RuntimeError(f"/secret/path/{name}")
        return working(*arguments, **named)
    setattr(module, name, broken)

fail_if(classifier, "sample_field", lambda fit, *_: fit.model.C == 13)
fail_if(actions, "change_setting", lambda scene, name, value: value == 17)
fail_if(bringing, "first_reading", lambda *_: True)
fail_if(data, "sample_panel", lambda *_: True)
fail_if(bringing, "choose_data", lambda scene, name: name == "xor")
cli.main()
"""


@pytest.fixture(scope="module")
def broken():
    with Server([sys.executable, "-c", BROKEN, "--no-browser", "--port"]) as server:
        yield server


@pytest.mark.parametrize(
    ("name", "cause", "steps_back"),
    [
        ("sample_field", lambda board: board.type("C", "13"), 2),
        ("change_setting", lambda board: board.type("C", "17"), 1),
        ("first_reading", SOURCES["file"], 1),
        ("sample_panel", SOURCES["iris"], 2),
        ("choose_data", lambda board: choose_tile(board, "XOR"), 1),
    ],
)
def test_the_visitor_carries_on(new_board, broken, name, cause, steps_back):
    board = new_board().open(f"{broken.url}/?{SIX}")
    scene = addressed_scene(board)
    board.drag((4, 4), (3, 3))
    board.settle()
    cause(board)
    expect(board.page.locator("body")).to_contain_text(APOLOGY)
    board.settle()
    assert not any(words in board.page.content() for words in ("/secret", "RuntimeError", "Traceback"))
    assert f"RuntimeError: /secret/path/{name}" in broken.output()
    expect(sidebar(board).get_by_role("button", name="Link for a class")).to_be_visible()
    for _ in range(steps_back):
        board.button("Undo").click()
    assert addressed_scene(board) == scene
    expect(board.figure("Margin width")).to_have_text("2.83")
