"""Putting an exercise's points on the board, as a student does."""

from playwright.sync_api import expect

BLANK = "data=blank&hard=1"


def pane(board):
    return board.root.get_by_role("region", name="Table of points")


def open_table(board):
    """It is open by itself on the Playground's blank board. Elsewhere, Tools must be unfolded."""
    if not pane(board).is_visible():
        board.button("Table").click()
    expect(pane(board)).to_be_visible()
    return pane(board)


def cell(board, column, number=None):
    """`column` is "x", "y" or "class". Without a number, it is of the empty last row."""
    whose = f"point {number}" if number else "a new point"
    return pane(board).locator(f"input[data-column={column}][aria-label$=' of {whose}']")


def table_rows(board):
    """The texts of the points' rows, as lists."""
    board.settle()
    return (
        pane(board)
        .locator("tr[aria-rowindex]")
        .evaluate_all(
            """(rows) => rows.map((row) =>
              [...row.querySelectorAll('input')].filter((f) => f.offsetParent).map((f) => f.value))"""
        )
    )


def type_points(board, rows):
    """Rows such as (3, "1/2", "Red"), or (−1, "+") for one feature. The first name typed becomes +1."""
    open_table(board)
    if len(rows[0]) == 2 and cell(board, "y").is_visible():
        pane(board).get_by_role("checkbox", name="One feature").check()
        expect(cell(board, "y")).to_be_hidden()
    cell(board, "x").click()
    board.page.keyboard.type("".join(f"{text}\n" for row in rows for text in row))
    board.settle()


def paste_points(board, text):
    """Such as "Red: (3, 4), (2, 2). Blue: (2, 1)". Blue is +1, as in a file, until `swap_classes`."""
    open_table(board)
    cell(board, "x").click()
    board.page.evaluate("(text) => navigator.clipboard.writeText(text)", text)
    board.page.keyboard.press("ControlOrMeta+v")
    board.settle()


def swap_classes(board):
    board.button("Swap").click()
    board.settle()


def probe_at(board, text):
    """Returns the reading, such as "f(2.5, 1) = −2: class Blue (−1)"."""
    board.type("Probe at", text)
    board.settle()
    return board.root.get_by_test_id("probe")
