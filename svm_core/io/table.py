"""Turn the bytes of a file, or of pasted text, into a table."""

import math
import re
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from copy import copy
from functools import cache
from pathlib import PurePath

import numpy as np

from svm_core.errors import InputError
from svm_core.io.binary import open_binary
from svm_core.io.choice import guess
from svm_core.io.column import NO_CLASS, Column
from svm_core.io.delimited import split_single_column, split_text
from svm_core.io.grid import Body, Sheet, Source
from svm_core.io.layout import find_body
from svm_core.io.libsvm import is_libsvm, read_libsvm
from svm_core.io.limits import MAX_FILE_BYTES, MEGABYTE
from svm_core.io.options import Guesses, ReadOptions
from svm_core.io.structured import is_arff, open_json, read_arff
from svm_core.io.wording import quoted

_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]
_CONTROL_CHARACTER = re.compile(r"[\x00-\x08\x0e-\x19]")
_INVISIBLE = "\ufeff\u200b\u200e\u200f\x1a"
_OTHER_FORMATS = {
    "a PDF document": re.compile(rb"%PDF-"),
    "a compressed archive": re.compile(rb"\x1f\x8b|BZh\d1AY|\xfd7zXZ|7z\xbc\xaf|Rar!\x1a"),
    "an image": re.compile(rb"\x89PNG|\xff\xd8\xff|GIF8[79]a"),
    "a Python pickle": re.compile(rb"\x80[\x02-\x05]"),
    "a web page or XML": re.compile(rb"\s*<(\?xml|!doctype|html|table)", re.IGNORECASE),
    "a rich-text document": re.compile(rb"\{\\rtf"),
}
_AS_GUESSED = ReadOptions()
_ADVICE = "Save the table as CSV."
_BINARY_SUFFIXES = (".xls", ".xlsx", ".ods", ".mat", ".npy", ".npz", ".parquet")


class Table:
    """The data rows of a file. What is asked about a column is worked out once."""

    def __init__(self, body: Body, guesses: Guesses) -> None:
        self.names = _unique_names(body.names)
        self.given_names = tuple(body.names)
        self.columns = tuple(Column(cells, at, guesses.overruled) for at, cells in enumerate(body.columns))
        self.lines = body.lines
        self.row_count = len(body.lines)
        self.notes = tuple(body.notes)
        self.declared_label = body.label
        self.separator = body.separator
        self.guesses = tuple(guesses.met.values())  # about its rows; each column has its own about classes
        self.sheets: tuple[str, ...] = ()  # those on offer; empty where there is no choice
        self.sheet: str | None = None
        self.read_sheet: Callable[[str], Table]  # one of `sheets`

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

    def only(self, kept: Sequence[int]) -> "Table":
        """The same rows, with these columns."""
        table = copy(self)
        table.names = tuple(self.names[at] for at in kept)
        table.given_names = tuple(self.given_names[at] for at in kept)
        table.columns = tuple(self.columns[at] for at in kept)
        table.declared_label = kept.index(self.declared_label) if self.declared_label in kept else None
        return table

    def numeric_columns(self) -> list[int]:
        """The columns that can be a feature."""
        return [at for at, column in enumerate(self.columns) if column.is_numeric]

    def label_columns(self) -> list[int]:
        """The columns that can be the label."""
        return [at for at, column in enumerate(self.columns) if column.class_count >= 2]

    def class_counts(self, column: int) -> dict[str, int]:
        """The rows in each class, with spellings merged. Numbers sort by value, and text ignoring case."""
        return dict(self.columns[column].classes.counts)


def read_table(content: bytes, name: str = "", options: ReadOptions = _AS_GUESSED) -> Table:
    """The content decides the format. `name` only helps to explain a refusal."""
    if len(content) > MAX_FILE_BYTES:
        raise InputError(f"The file is larger than the limit of {MAX_FILE_BYTES // MEGABYTE} MB.")
    source = open_binary(content, options.sheet) or _open_text(_decode(content, name))
    sheet, table, mended = _best_sheet(source, options.sheet)
    if options.overruled:
        guesses = Guesses(mended ^ options.overruled)
        table = Table(source.sheets[sheet](guesses), guesses)
    table.sheet = sheet or None
    if source.loss:
        table.notes = (source.loss, *table.notes)
    if len(source.sheets) > 1:
        table.sheet, table.sheets = sheet, tuple(source.sheets)
        table.read_sheet = cache(lambda name: _read_sheet(source.sheets[name])[0])
        table.notes = (f"The table was read from the {source.noun} {quoted(sheet)}.", *table.notes)
    return table


def _open_text(text: str) -> Source:
    if text.startswith("# Created by Octave") and text.count("# name:") > 1:
        raise InputError(
            "The file is in Octave's text format. In Octave, save it again with save -v7 data.mat."
        )

    def read(guesses: Guesses) -> Body:
        if is_arff(text):
            return read_arff(text)
        if is_libsvm(text):
            return read_libsvm(text)
        return find_body(split_single_column(split_text(text, guesses), guesses), guesses)

    return open_json(text) or Source({"": read})


def _decode(content: bytes, name: str) -> str:
    for kind, signature in _OTHER_FORMATS.items():
        if signature.match(content):
            raise InputError(f"The file is {kind}, not a table of text. {_ADVICE}")
    import charset_normalizer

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
        if (suffix := PurePath(name).suffix.lower()) in _BINARY_SUFFIXES:
            raise InputError(f"The file's name ends in {suffix}, but it is damaged or other binary data.")
        raise InputError(f"The file is binary, cut off, or text in an encoding other than UTF-8. {_ADVICE}")
    for character in _INVISIBLE:
        text = text.replace(character, "")
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def _best_sheet(source: Source, wanted: str | None) -> tuple[str, Table, frozenset[str]]:
    """The wanted sheet, or the first that gives points; failing that, the one with the most rows."""
    readings, refusals = [], []
    for name in [wanted] if wanted in source.sheets else source.sheets:
        try:
            table, mended = _read_sheet(source.sheets[name])
        except InputError as refusal:
            refusals.append(refusal)
            continue
        if table.row_count > 2 and _gives_points(table):
            return name, table, mended
        readings.append((name, table, mended))
    if source.loss and not any(_gives_points(table) for _, table, _ in readings):
        raise InputError(source.loss)
    if not readings:
        raise refusals[0]
    return max(readings, key=lambda reading: (_gives_points(reading[1]), reading[1].row_count))


def _read_sheet(sheet: Sheet) -> tuple[Table, frozenset[str]]:
    """The table, and any guess that had to be reversed: the user sees no switch until a file reads."""
    usual = Guesses(frozenset())
    try:
        outcome: Table | InputError = Table(sheet(usual), usual)
    except InputError as refusal:
        outcome = refusal
    if isinstance(outcome, InputError) or not _gives_points(outcome):
        for key in usual.met:
            other = Guesses(frozenset({key}))
            with suppress(InputError):
                if _gives_points(table := Table(sheet(other), other)):
                    return table, other.overruled
    if isinstance(outcome, InputError):
        raise outcome
    return outcome, frozenset()


def _gives_points(table: Table) -> bool:
    try:
        choice = guess(table)
    except InputError:
        return False
    whole = np.isfinite([table.columns[at].numbers for at in choice.features]).all(axis=0)
    return len(set(table.columns[choice.label].classes.of_row[whole].tolist()) - {NO_CLASS}) >= 2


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
