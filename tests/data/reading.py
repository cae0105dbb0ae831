"""The eight points that most tests of the file reader expect, and short ways to read them."""

import io
from pathlib import Path

import numpy as np
import openpyxl

from svm_core.io.choice import guess
from svm_core.io.points import select_points
from svm_core.io.table import read_table

UPLOADS = Path(__file__).parent / "uploads"
UPLOADS_2 = Path(__file__).parent / "uploads-2"
OLD_WORKBOOK = Path(__file__).parent / "workbooks" / "second-sheet.xls"

POINTS = [
    [1.5, 2.25],
    [2.5, 1.75],
    [0.75, 3.5],
    [3.25, 0.5],
    [5.5, 6.25],
    [6.75, 4.5],
    [4.25, 7.5],
    [7.5, 5.75],
]
SIGNS = [-1] * 4 + [1] * 4
HEADER = ["study", "sleep", "result"]
ROWS = [[x, y, "pass" if sign > 0 else "fail"] for (x, y), sign in zip(POINTS, SIGNS, strict=True)]


def rows(template="{x},{y},{label}"):
    """The eight points as lines of text. `n` counts from 1, and `bit` is the label as 0 or 1."""
    return "".join(
        template.format(x=x, y=y, label=label, n=n, bit=int(label == "pass")) + "\n"
        for n, (x, y, label) in enumerate(ROWS, 1)
    )


CLEAN = "study,sleep,result\n" + rows()


def table_of(content):
    return read_table(content.encode() if isinstance(content, str) else content)


def select(content):
    table = table_of(content)
    return select_points(table, guess(table))


def guessed_names(content):
    table = table_of(content)
    choice = guess(table)
    return table.names[choice.x], table.names[choice.y], table.names[choice.label]


def assert_eight_points(selection):
    np.testing.assert_array_equal(selection.X, POINTS)
    assert selection.signs.tolist() == SIGNS


def workbook(*sheets, edit=lambda book: None):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for number, sheet_rows in enumerate(sheets, 1):
        sheet = book.create_sheet(f"Sheet{number}")
        for row in sheet_rows:
            sheet.append(row)
    edit(book)
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()
