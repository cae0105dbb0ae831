import io
import zipfile
from datetime import date

import pytest
from openpyxl.styles import Font

from svm_core import InputError
from svm_core.io.limits import MAX_UNPACKED_BYTES, MEGABYTE
from tests.data.reading import HEADER, OLD_WORKBOOK, ROWS, assert_eight_points, select, table_of, workbook

TABLE = [HEADER, *ROWS]


def rewritten(content, old, new):
    result = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as source, zipfile.ZipFile(result, "w") as target:
        assert old in source.read("xl/worksheets/sheet1.xml")
        for name in source.namelist():
            target.writestr(name, source.read(name).replace(old, new))
    return result.getvalue()


@pytest.mark.parametrize(
    "sheets",
    [
        [TABLE],
        [ROWS],
        [[["Exam results"], [], *([None, None, *row] for row in TABLE), [], [None, "Total", 32, 32]]],
        [[], [["Read me"], ["Version", 2]], TABLE],
        [[["class", "mean", "sd"], ["fail", 2.0, 1.1], ["pass", 6.0, 1.4]], TABLE],
        [[HEADER, *([str(x).replace(".", ","), y, label] for x, y, label in ROWS)]],
        [[["taken", *HEADER], *([date(2024, 1, day), *row] for day, row in enumerate(ROWS, 1))]],
        [[[*HEADER, None, "Checked by"], [*ROWS[0], None, "Ann"], *ROWS[1:]]],
        [[[",".join(map(str, row))] for row in TABLE]],
    ],
    ids=[
        "plain",
        "no header",
        "offset",
        "third sheet",
        "after a summary",
        "text",
        "dates",
        "aside",
        "csv in column A",
    ],
)
def test_forms(sheets):
    assert_eight_points(select(workbook(*sheets)))


def test_a_hidden_sheet_is_passed_over():
    def hide_first(book):
        book.active = 1
        book.worksheets[0].sheet_state = "hidden"

    assert_eight_points(select(workbook([HEADER, *ROWS[2:]], TABLE, edit=hide_first)))


def test_a_stored_number_is_never_ambiguous():
    selection = select(workbook([HEADER, [1.234, "2,5", "a"], [2.125, "3,5", "b"]]))
    assert (selection.X.tolist(), selection.notes) == ([[1.234, 2.5], [2.125, 3.5]], ())


def test_the_old_format_with_dates_truth_values_and_errors():
    content = OLD_WORKBOOK.read_bytes()
    selection = select(content)
    assert_eight_points(selection)
    assert selection.class_names == ("FALSE", "TRUE")
    assert selection.notes == (
        "The table was read from the sheet “Marks”.",
        "Line 12 was left out: no value in “study”.",
    )
    assert table_of(content).preview(1)["taken"] == ["2024-01-01"]


@pytest.mark.parametrize("declared", [b"A1:XFD1048576", b"A1:A1"])
def test_the_declared_size_is_ignored(declared):
    assert_eight_points(select(rewritten(workbook(TABLE), b"A1:C9", declared)))


def test_formatting_in_a_far_cell_does_not_widen_the_table():
    def format_far_cell(book):
        book.active["XFD2"].font = Font(bold=True)

    assert table_of(workbook([HEADER, *ROWS * 100], edit=format_far_cell)).names == tuple(HEADER)


def test_an_impossible_row_number_is_refused():
    with pytest.raises(InputError, match="too large"):
        table_of(rewritten(workbook(TABLE), b'<row r="9"', b'<row r="99999999999"'))


def test_the_unpacked_size_is_limited():
    content = io.BytesIO(workbook(TABLE))
    with (
        zipfile.ZipFile(content, "a", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("padding", "w") as member,
    ):
        for _ in range(MAX_UNPACKED_BYTES // MEGABYTE):
            member.write(bytes(MEGABYTE))
    with pytest.raises(InputError, match="unpacks to more than the limit of 200 MB"):
        table_of(content.getvalue())


def test_formulas_without_stored_results_are_named():
    with pytest.raises(InputError, match="“result” is empty"):
        select(workbook([HEADER, *([x, y, "=A2>4"] for x, y, _ in ROWS)]))
