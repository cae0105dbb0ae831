"""Open the formats that are not text: workbooks, MATLAB, NumPy and Parquet."""

import io
import re
import zipfile
from functools import partial
from typing import Any

import numpy as np

from svm_core.errors import InputError
from svm_core.io import native
from svm_core.io.cells import as_text
from svm_core.io.delimited import split_single_column
from svm_core.io.grid import Body, Source, collect_rows
from svm_core.io.isolated import run_isolated
from svm_core.io.layout import find_body
from svm_core.io.limits import MAX_UNPACKED_BYTES, MEGABYTE
from svm_core.io.nested import find_tables
from svm_core.io.options import Guesses
from svm_core.io.wording import locked, refusing_damage, too_large

# Version 4 has no signature, but starts with five small numbers: type, rows, columns, complex, name length.
_MATLAB = re.compile(
    rb"MATLAB 5\.0 MAT-file|.{124}\x00\x01IM|[\x00-\x34]\0\0\0.{8}\0{4}[^\0]\0\0\0[A-Za-z]", re.S
)
_WORKBOOK_PARTS = {"xl/workbook.xml": ".xlsx", "xl/workbook.bin": ".xlsb", "content.xml": ".ods"}
# Calamine reads such a cell as empty, so the cause has to be found in the XML of Excel or of ODS.
_BARE_FORMULA = re.compile(
    rb'<c(?![^<>]*t="str")[^<>]*><f[^<>]*(?:/>|>[^<]*</f>)(?:<v ?/>|<v></v>)?</c>'
    rb"|<table:table-cell(?![^<>]*value-type)(?=[^<>]*:formula=)[^<>]*(?:/>|></)"
)
_NO_RESULTS = (
    "The workbook has formulas with no stored result, so their cells are empty. "
    "Open it in a spreadsheet program and save it again."
)
_NO_PICKLES = (
    "An array of Python objects was not read, because loading it could run code. "
    "Save it with astype(float) or astype(str)."
)
_NO_OBJECTS = (
    "A MATLAB table, string, categorical or other object cannot be read. "
    "Save plain matrices, or use writetable to make a CSV file."
)


def open_binary(content: bytes, sheet: str | None) -> Source | None:
    """None if the file is in none of these formats."""
    if content.startswith(b"PK\x03\x04"):
        return _open_zip(content, sheet)
    if content.startswith(b"\xd0\xcf\x11\xe0"):
        if "EncryptedPackage".encode("utf-16-le") in content:  # an .xlsx file, wrapped in the old format
            raise locked("workbook")
        return _open_workbook(content, ".xls", sheet)
    if content.startswith(b"\x93NUMPY"):
        return _open_numpy({"": content})
    if content.startswith(b"PAR1\x15"):
        (columns,), _ = run_isolated(
            native.parquet, content, "Parquet file", ".parquet", most_bytes=MAX_UNPACKED_BYTES
        )
        return find_tables(columns)
    if content[124:128] == b"\0\2IM":
        raise InputError(
            "The file is in MATLAB's format 7.3, which cannot be read. "
            "In MATLAB, save it again with save('data.mat', '-v7')."
        )
    if _MATLAB.match(content):
        (variables,), _ = run_isolated(
            native.matlab, content, "MATLAB file", ".mat", most_bytes=MAX_UNPACKED_BYTES
        )
        return find_tables(variables, _NO_OBJECTS if None in variables.values() else "")
    return None


def _open_zip(content: bytes, sheet: str | None) -> Source:
    with refusing_damage("file"), zipfile.ZipFile(io.BytesIO(content)) as archive:
        # The declared sizes can be trusted: zipfile never unpacks more than a member declares.
        if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise InputError(
                f"The file unpacks to more than the limit of {MAX_UNPACKED_BYTES // MEGABYTE} MB."
            )
        names = dict.fromkeys(archive.namelist())
        if all(name.endswith(".npy") for name in names):
            return _open_numpy({name.removesuffix(".npy"): archive.read(name) for name in names})
        suffix = next((suffix for part, suffix in _WORKBOOK_PARTS.items() if part in names), "")
        if not suffix or ("mimetype" in names and b"sheet" not in archive.read("mimetype")):
            raise InputError(
                "The file is a zip archive or another program's document, not a workbook. "
                "Unpack it, or save the table as .xlsx or CSV."
            )
        sheets = (archive.read(name) for name in names if name.startswith(("xl/worksheets/", "content.xml")))
        bare = any((b"<f" in xml or b":formula" in xml) and _BARE_FORMULA.search(xml) for xml in sheets)
    return _open_workbook(content, suffix, sheet, _NO_RESULTS if bare else "")


def _open_workbook(content: bytes, suffix: str, first: str | None, loss: str = "") -> Source:
    (names, *sheets), refusal = run_isolated(native.workbook, content, "workbook", suffix, first=first)
    rows = dict(sheets)

    def read(name: str, guesses: Guesses) -> Body:
        if rows.get(name) is None:
            raise too_large() if name in rows else refusal
        grid = collect_rows((line, list(map(as_text, row))) for line, row in rows[name])
        return find_body(split_single_column(grid, guesses), guesses)

    filled = {name: partial(read, name) for name in names if rows.get(name) != []}
    if not filled:
        raise InputError(loss or "The workbook is empty: no visible sheet has any cells.")
    return Source(dict(filled), "sheet", loss)


def _open_numpy(files: dict[str, bytes]) -> Source:
    arrays: dict[str, Any] = {}
    with refusing_damage("NumPy file"):
        for name, content in files.items():
            try:
                arrays[name] = np.lib.format.read_array(io.BytesIO(content), allow_pickle=False)
            except ValueError as error:
                if "allow_pickle=False" not in str(error):
                    raise
    return find_tables(arrays, _NO_PICKLES if len(arrays) < len(files) else "")
