"""Every way in which data reaches the board."""

import json

from tests.browser.steps import choose_tile, open_scene_file, paste, upload

ROWS = [(1, 20, "no"), (2, 10, "no"), (1.5, 15, "no"), (5, 60, "yes"), (6, 40, "yes"), (7, 55, "yes")]
SAVED = {
    "format": "svm-playground-scene",
    "version": 1,
    "settings": {"data": "own"},
    "points": {"axes": ["u", "v"], "classes": ["off", "on"], "rows": [[0, 0, -1], [1, 0, -1], [3, 2, 1]]},
}


def table(header, order=(0, 1, 2)):
    return "\n".join([header, *(",".join(str(row[at]) for at in order) for row in ROWS)]) + "\n"


def paste_a_table(board):
    paste(board, table("label,p,q", (2, 0, 1)))
    board.page.get_by_label("Rows from a spreadsheet").wait_for(state="hidden")


SOURCES = {
    "moons": lambda board: choose_tile(board, "Moons"),
    "penguins": lambda board: choose_tile(board, "Penguins"),
    "iris": lambda board: choose_tile(board, "Iris"),
    "drawing": lambda board: choose_tile(board, "Draw"),
    "file": lambda board: upload(board, ("first.csv", table("age,mass,sick").encode())),
    "reordered": lambda board: upload(board, ("second.csv", table("mass,age,sick", (1, 0, 2)).encode())),
    "pasted": paste_a_table,
    "scene file": lambda board: open_scene_file(board, json.dumps(SAVED).encode()),
}
AXES = {
    "moons": ("x₁", "x₂"),
    "penguins": ("bill_length_mm", "bill_depth_mm"),
    "iris": ("petal_length", "petal_width"),
    "drawing": ("x₁", "x₂"),
    "file": ("age", "mass"),
    "reordered": ("mass", "age"),
    "pasted": ("p", "q"),
    "scene file": ("u", "v"),
}
