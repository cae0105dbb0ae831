"""Turn the bytes of a file, or of pasted text, into a table."""

import math
import re
from collections import Counter
from dataclasses import replace
from pathlib import PurePath

import charset_normalizer

from svm_core.errors import InputError
from svm_core.io.column import Column
from svm_core.io.delimited import split_single_column, split_text
from svm_core.io.excel import is_workbook, read_sheets
from svm_core.io.grid import Body, collect_rows
from svm_core.io.layout import find_body
from svm_core.io.libsvm import is_libsvm, read_libsvm
from svm_core.io.limits import MAX_FILE_BYTES, MEGABYTE
from svm_core.io.options import ReadOptions
from svm_core.io.wording import quoted

_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]
_CONTROL_CHARACTER = re.compile(r"[\x00-\x08\x0e-\x19]")
_INVISIBLE = "\ufeff\u200b\u200e\u200f\x1a"
_OTHER_FORMATS = {
    "a PDF document": re.compile(rb"%PDF-"),
    "a compressed archive": re.compile(rb"\x1f\x8b|BZh\d1AY|\xfd7zXZ|7z\xbc\xaf|Rar!\x1a"),
    "an image": re.compile(rb"\x89PNG|\xff\xd8\xff|GIF8[79]a"),
    "JSON or a list in brackets": re.compile(rb'\s*(\{\s*"|\[\s*[\[{])'),
    "a web page or XML": re.compile(rb"\s*<(\?xml|!doctype|html|table)", re.IGNORECASE),
    "a rich-text document": re.compile(rb"\{\\rtf"),
}
_ADVICE = "Use CSV, TSV, plain text, Excel or LIBSVM."


class Table:
    """The data rows of a file. What is asked about a column is worked out once."""

    def __init__(self, body: Body) -> None:
        self.names = _unique_names(body.names)
        self.given_names = tuple(body.names)
        self.columns = tuple(Column(cells) for cells in body.columns)
        self.lines = body.lines
        self.row_count = len(body.lines)
        self.notes = tuple(body.notes)
        self.declared_label = body.label
        self.sheets: tuple[str, ...] = ()
        self.sheet: str | None = None

        # A column that leaves its decimal mark open follows the others, or else the custom of the separator.
        proven = set().union(*(column.proven_marks for column in self.columns))
        usual = min(proven) if len(proven) == 1 else "," if body.separator == ";" else "."
        for column in self.columns:
            column.decimal = min(column.proven_marks) if len(column.proven_marks) == 1 else usual
            if not proven and not any("," in cell for cell in column.distinct):
                column.decimal = "."
        self.may_use_decimal_comma = "," in proven or body.separator == ";"

    def preview(self, rows: int) -> dict[str, list[str]]:
        first = range(min(rows, self.row_count))
        return {
            name: list(map(column.cell, first)) for name, column in zip(self.names, self.columns, strict=True)
        }

    def numeric_columns(self) -> list[int]:
        """The columns that can be a feature."""
        return [at for at, column in enumerate(self.columns) if column.is_numeric]

    def label_columns(self) -> list[int]:
        """The columns that can be the label."""
        return [at for at, column in enumerate(self.columns) if column.class_count >= 2]

    def class_counts(self, column: int) -> dict[str, int]:
        """The rows in each class, with spellings merged. Numbers sort by value, and text ignoring case."""
        return dict(self.columns[column].classes.counts)


def read_table(content: bytes, name: str = "", options: ReadOptions = ReadOptions()) -> Table:  # noqa: B008
    """The content decides the format. `name` only helps to explain a refusal."""
    if len(content) > MAX_FILE_BYTES:
        raise InputError(f"The file is larger than the limit of {MAX_FILE_BYTES // MEGABYTE} MB.")
    if is_workbook(content):
        return _best_sheet(content)
    text = _decode(content, name)
    return Table(read_libsvm(text) if is_libsvm(text) else find_body(split_single_column(split_text(text))))


def _decode(content: bytes, name: str) -> str:
    for kind, signature in _OTHER_FORMATS.items():
        if signature.match(content):
            raise InputError(f"The file is {kind}, not a table of text. {_ADVICE}")
    # Its judgement of prose misleads on numbers and symbols. With that switched off, the first
    # encoding in which the whole file is valid wins.
    match = charset_normalizer.from_bytes(
        content,
        cp_isolation=_ENCODINGS,
        steps=1,
        chunk_size=1,
        threshold=math.inf,
        preemptive_behaviour=False,
    ).best()
    if match is None or _CONTROL_CHARACTER.search(text := str(match)):
        if PurePath(name).suffix.lower() in (".xls", ".xlsx"):
            raise InputError("The file is named like an Excel file, but it is damaged or other binary data.")
        raise InputError(f"The file is binary, cut off, or text in an encoding other than UTF-8. {_ADVICE}")
    for character in _INVISIBLE:
        text = text.replace(character, "")
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def _best_sheet(content: bytes) -> Table:
    """The first sheet with two features and a label; failing that, the one with the most rows."""
    tables, refusals = [], []
    for position, (name, rows) in enumerate(read_sheets(content)):
        if not rows:
            continue
        try:
            body = find_body(split_single_column(collect_rows(rows)))
        except InputError as refusal:
            refusals.append(refusal)
            continue
        notes = [f"The table was read from the sheet {quoted(name)}."] if position else []
        table = Table(replace(body, notes=notes + body.notes))
        numeric = set(table.numeric_columns())
        if table.row_count > 2 and any(len(numeric - {label}) >= 2 for label in table.label_columns()):
            return table
        tables.append(table)
    if tables:
        return max(tables, key=lambda table: table.row_count)
    raise refusals[0] if refusals else InputError("The workbook is empty: no visible sheet has any cells.")


def _unique_names(given: list[str]) -> tuple[str, ...]:
    typed = set(given)
    copies: Counter[str] = Counter()
    names: dict[str, None] = {}
    for position, text in enumerate(given, 1):
        name = stem = text or f"column {position}"
        while name in names or (name != text and name in typed):
            copies[stem] += 1
            name = f"{stem} ({copies[stem] + 1})"
        names[name] = None
    return tuple(names)
