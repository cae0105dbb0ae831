"""Steps that several browser tests share."""

import re
from pathlib import Path
from urllib.parse import urlsplit

import numpy as np

from svm_playground.scene.points import points_of
from tests.scenes import linked

SIX = "data=six-points&C=100"
MINE = ("mine.csv", b"secret,b,label\n0,0,no\n1,0,no\n3,0,yes\n4,1,yes\n")
NARROWED = re.compile(r"1\.4[0-3]")


def addressed_scene(board):
    board.settle()
    return linked(urlsplit(board.page.url).query)


def addressed_points(board):
    points = points_of(addressed_scene(board).data)
    return np.column_stack([points.X, points.signs])


def sidebar(board):
    return board.page.get_by_test_id("stSidebar")


def send_file(board, where, file):
    if not isinstance(file, Path):
        file = {"name": file[0], "mimeType": "application/octet-stream", "buffer": file[1]}
    board.page.locator(f".st-key-{where} input[type=file]").set_input_files(file)


def upload(board, file):
    send_file(board, "bring", file)


def pick(board, label, option):
    sidebar(board).get_by_role("combobox", name=label).click()
    board.page.get_by_role("option", name=option, exact=True).click()
    board.settle()


def colour_at(board, x, y):
    """(red, green, blue) of the picture at a position in the data's units."""
    return board.root.get_by_test_id("picture").evaluate(
        """(canvas, [x, y]) => {
          const box = canvas.getBoundingClientRect();
          return [...canvas.getContext('2d').getImageData(x - box.x, y - box.y, 1, 1).data].slice(0, 3);
        }""",
        board.pixel(x, y),
    )


def count_runs(board):
    """Returns a function that gives the number of Streamlit's runs since this call."""
    board.page.evaluate(
        """() => {
          const app = document.querySelector('[data-testid=stApp]');
          window.runs = 0;
          const count = () => (window.runs += app.dataset.testScriptState === 'notRunning');
          new MutationObserver(count).observe(app, { attributeFilter: ['data-test-script-state'] });
        }"""
    )
    return lambda: board.page.evaluate("window.runs")
