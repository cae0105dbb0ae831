"""Read the visible sheets of an Excel workbook as cells of text."""

import io
import zipfile
from collections.abc import Iterable, Iterator
from datetime import datetime

from svm_core.errors import InputError
from svm_core.io.cells import is_ambiguous
from svm_core.io.grid import Row
from svm_core.io.limits import MAX_CELLS, MAX_UNPACKED_BYTES, MEGABYTE

_XLSX_SIGNATURE = b"PK\x03\x04"
_XLS_SIGNATURE = b"\xd0\xcf\x11\xe0"
_LAST_ROW = 1_048_576

_Sheet = tuple[str, Iterable[Iterable[object]]]


def is_workbook(content: bytes) -> bool:
    return content.startswith((_XLSX_SIGNATURE, _XLS_SIGNATURE))


def read_sheets(content: bytes) -> Iterator[tuple[str, list[Row]]]:
    """Each sheet's name and rows. A sheet is only parsed when its turn comes."""
    room = MAX_CELLS
    try:
        for name, values in (
            _xlsx_sheets(content) if content.startswith(_XLSX_SIGNATURE) else _xls_sheets(content)
        ):
            rows: list[Row] = []
            for line, row in enumerate(values, 1):
                cells = list(map(_as_text, row))
                room -= len(cells) or 1
                if room < 0 or line > _LAST_ROW:
                    raise InputError(
                        f"The workbook is too large: it spans more than {MAX_CELLS:,} cells or {_LAST_ROW:,} "
                        "rows. Copy the table alone to a new workbook."
                    )
                if any(cells):
                    while not cells[-1]:  # formatting alone makes cells exist
                        cells.pop()
                    rows.append((line, cells))
            yield name, rows
    except InputError:
        raise
    except Exception as error:  # the libraries report damage through exceptions of every type
        raise InputError("The Excel file is damaged or cut off. Save it again, or save it as CSV.") from error


def _xlsx_sheets(content: bytes) -> Iterator[_Sheet]:
    import openpyxl

    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        # The declared sizes can be trusted: zipfile never unpacks more than a member declares.
        if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise InputError(
                f"The file unpacks to more than the limit of {MAX_UNPACKED_BYTES // MEGABYTE} MB."
            )
        if "xl/workbook.xml" not in archive.namelist():
            raise InputError(
                "The file is a zip archive or another program's document, not an Excel workbook. "
                "Unpack it, or save the table as .xlsx or CSV."
            )
    book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True, keep_links=False)
    for sheet in book.worksheets:
        if sheet.sheet_state == "visible":
            sheet.reset_dimensions()  # the declared size is often wrong, in either direction
            yield sheet.title, sheet.iter_rows(values_only=True)


def _xls_sheets(content: bytes) -> Iterator[_Sheet]:
    import xlrd

    if "EncryptedPackage".encode("utf-16-le") in content:
        raise InputError("The Excel file is protected by a password. Save a copy without one.")
    book = xlrd.open_workbook(file_contents=content, logfile=io.StringIO(), on_demand=True, ragged_rows=True)

    def value(cell: xlrd.sheet.Cell) -> object:
        # Dates, truth values and errors are all stored as numbers.
        if cell.ctype == xlrd.XL_CELL_DATE:
            return xlrd.xldate_as_datetime(cell.value, book.datemode)
        if cell.ctype == xlrd.XL_CELL_ERROR:
            return xlrd.error_text_from_code[cell.value]
        return bool(cell.value) if cell.ctype == xlrd.XL_CELL_BOOLEAN else cell.value

    for sheet in map(book.sheet_by_index, range(book.nsheets)):
        if not sheet.visibility:
            yield sheet.name, (map(value, row) for row in sheet.get_rows())


def _as_text(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, float):
        text = repr(value).removesuffix(".0")
        return text + "0" if is_ambiguous(text) else text  # a stored 1.234 must never pass for 1234
    return str(value).removesuffix(" 00:00:00") if isinstance(value, datetime) else str(value)
