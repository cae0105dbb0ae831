import io
import re
import zipfile
from datetime import date

import pytest
from openpyxl.styles import Font

from svm_core import InputError
from svm_core.io.limits import MAX_UNPACKED_BYTES, MEGABYTE
from svm_core.io.options import ReadOptions
from svm_core.io.table import read_table
from tests.data.formats import FORMATS, rezipped
from tests.data.reading import (
    HEADER,
    OLD_WORKBOOK,
    ROWS,
    UPLOADS_2,
    assert_eight_points,
    select,
    table_of,
    workbook,
)

TABLE = [HEADER, *ROWS]


def rewritten(content, old, new):
    result = rezipped(content, lambda name, part: part.replace(old, new))
    assert result != rezipped(content, lambda name, part: part)
    return result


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
    with pytest.raises(InputError, match="damaged"):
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
    with pytest.raises(InputError, match="formulas with no stored result"):
        select(workbook([HEADER, *([x, y, "=A2>4"] for x, y, _ in ROWS)]))


def test_formulas_without_results_beside_a_usable_table_get_a_note():
    selection = select(workbook([[*HEADER, "sum"], *([*row, "=A2+B2"] for row in ROWS)]))
    assert_eight_points(selection)
    assert "no stored result" in selection.notes[0]


def test_a_formula_gives_its_stored_result():
    content = workbook([HEADER, ["=3/2", *ROWS[0][1:]], *ROWS[1:]])
    stored = rezipped(content, lambda name, part: re.sub(rb"</f><v ?/>|</f><v></v>", b"</f><v>1.5</v>", part))
    assert_eight_points(select(stored))
    assert select(stored).notes == ()


def test_ods_formulas_without_stored_results_are_named():
    def bare(name, part):
        cell = rb"<table:table-cell[^>]*><text:p>(fail|pass)</text:p></table:table-cell>"
        return re.sub(cell, b'<table:table-cell table:formula="of:=1"/>', part)

    with pytest.raises(InputError, match="no stored result"):
        select(rezipped(FORMATS["ods"], bare))


def test_strict_open_xml():
    content = workbook(TABLE)
    for old, new in [
        (b"spreadsheetml/2006/main", b"spreadsheetml/main"),
        (b"officeDocument/2006/relationships", b"officeDocument/relationships"),
    ]:
        content = rewritten(content, b"schemas.openxmlformats.org/" + old, b"purl.oclc.org/ooxml/" + new)
    assert_eight_points(select(content))


@pytest.mark.parametrize("cell", ["XFD1048576", "CA1048576", "M1048576"])
def test_a_far_cell_makes_its_sheet_too_large_and_spares_the_others(cell):
    def fill_far_cell(book):
        book.worksheets[-1][cell] = 1

    with pytest.raises(InputError, match=r"too large.*empty ones included"):
        table_of(workbook(TABLE, edit=fill_far_cell))
    assert_eight_points(select(workbook(TABLE, TABLE, edit=fill_far_cell)))


def test_ods_rows_that_repeat_without_end_are_refused():
    repeated = b'<table:table-row table:number-rows-repeated="900000">'
    content = rewritten(FORMATS["ods"], b"<table:table-row>", repeated)
    content = rewritten(
        content, b"<table:table-cell ", b'<table:table-cell table:number-columns-repeated="900" '
    )
    with pytest.raises(InputError, match="too large"):
        table_of(content)


def test_the_first_sheet_is_read_and_named_and_the_other_is_offered():
    content = (UPLOADS_2 / "two-sheets.xlsx").read_bytes()
    for wanted, sheet, first in [(None, "2023", "1.5"), ("2024", "2024", "11.5"), ("gone", "2023", "1.5")]:
        table = read_table(content, options=ReadOptions(sheet=wanted))
        assert (table.sheets, table.sheet, table.preview(1)["study"]) == (("2023", "2024"), sheet, [first])
        assert table.notes == (f"The table was read from the sheet “{sheet}”.",)


def test_empty_sheets_are_not_offered():
    table = table_of(workbook([], TABLE, []))
    assert (table.sheets, table.sheet, table.notes) == ((), "Sheet2", ())
