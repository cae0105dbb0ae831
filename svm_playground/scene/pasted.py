"""Points as people copy them: from a spreadsheet, a program or a textbook."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple

from svm_core import InputError
from svm_core.class_codes import members_of
from svm_core.io.cells import as_text, folded, is_number, to_number, trimmed
from svm_core.io.layout import are_textbook_rows
from svm_core.io.points import select_points
from svm_core.io.wording import quoted_list
from svm_playground.formulas import read_number
from svm_playground.scene.schema import LARGEST_COORDINATE
from svm_playground.scene.settings import MAX_POINTS
from svm_playground.scene.state import Data
from svm_playground.scene.upload import TableFile, first_reading
from svm_playground.wording import counted, quoted

AXIS_NAMES = {1: ("x",), 2: ("x₁", "x₂")}
MAX_PASTED_LENGTH = 2_000_000
# Working out a formula is slow beside reading a decimal.
_MAX_FORMULAS = 2_000
_SMALLEST = 1e-80
_LONGEST_EXERCISE = 50_000
_EXAMPLE = "Try: Red: (3, 4), (2, 2). Blue: (2, 1)"
_TOO_MANY = f"This text has too many points: the board holds at most {MAX_POINTS:,}."
_PLAIN = str.maketrans({"−": "-", "–": "-", "—": "-", "\xa0": " ", "\u2009": " ", "\r": "\n", "\ufeff": ""})
# "Red:", "Class −1:", "+:" or "Red = {".
_HEADING = re.compile(r"(?<![^\s.,;)\]}])([^\W\d_][^\n\t:;,.()\[\]{}]{0,30}?|[+-]1?|\d) ?(?::|= ?(?=\{))")
# (3, 4) or [1/2, sqrt(2), +], with its name or its transpose. Not sqrt(2), which has no comma.
_CELL = r"(?:[^()\[\],;\n]|\([^()\[\],;\n]{0,80}\)){1,80}+"
_TUPLE = re.compile(
    rf"(?:\b[A-Za-z][\d₀-₉]{{0,3}})?[(\[]({_CELL}(?:[,;]{_CELL}){{1,8}}+)[)\]](?:\^?T\b|ᵀ|′|')?"
)
# What stands between such points and is no class: "x₁ =", "and", an arrow, brackets and stops.
_FILLER = re.compile(r"\b[A-Za-z]_?[\d₀-₉]{0,3} ?=|\band\b|->|[→()\[\]{},;:]|\.(?!\d)")
# MATLAB's [3 4 1; 2 1 -1], with or without its brackets.
_ROWS_IN_A_LINE = re.compile(r"\[?(?:\s*+[^\s;:,()\[\]]++(?:(?:, | )++[^\s;:,()\[\]]++)++ *+(?:;|\]?$)){2,}+")
_LIBSVM_ROW = re.compile(r"^[+-]?[\d.]+[ \t]+\d+:\S", re.M)
_JSON = re.compile(r'\s*[\[{]\s*[\[{"]')
# Read as a formula, 2026-11-15 would be 2000.
_DATE = re.compile(r"\d+([-/])\d+\1\d+")
_NO_CLASS = ("points", "data", "training set", "training data", "d", "s", "x")
_ROW_NUMBER = re.compile(r"^ *\d+[.\t ]+(?=[(\[])", re.M)
_AROUND_CLASS = re.compile(
    r"^(?:and )?(?:(?:class|label|y) ?=? ?(?=[+-]))?| (?:points|examples|class)$", re.I
)


class Row(NamedTuple):
    """`place` says where it stood, for a message."""

    place: str
    coordinates: Sequence[str]
    label: str


@dataclass(frozen=True)
class Pasted:
    """Each point has one or two coordinates. A label is empty where the text gives none."""

    points: list[tuple[float, ...]]
    labels: list[str]
    axis_names: Sequence[str] = ()
    notes: tuple[str, ...] = ()
    # It has lists or formulas, as a textbook does and a data file does not.
    is_handwritten: bool = False
    # Each point's values in the columns that the board does not show.
    others: Sequence[dict[str, float]] = ()


def read_coordinate(text: str) -> float:
    if not text.strip():
        raise InputError("A coordinate is missing. Type a number, such as 2, 1/3 or sqrt(2).")
    if _DATE.fullmatch(text):
        raise InputError(f"{quoted(text)} looks like a date. A coordinate is a number.")
    value = read_number(text)
    if not abs(value) <= LARGEST_COORDINATE:
        raise InputError(f"{quoted(text)} is too large: the limit is 10¹⁰⁰.")
    if 0 < abs(value) < _SMALLEST:
        raise InputError(f"{quoted(text)} is too close to 0 to be drawn: the limit is 10⁻⁸⁰.")
    return value + 0.0


def _is_coordinate(text: str) -> bool:
    with suppress(InputError):
        read_coordinate(text)
        return True
    return is_number(text)


def _plain(text: str) -> str:
    if len(text) > MAX_PASTED_LENGTH:
        raise InputError("This text is too long to paste: the limit is 2 MB. Upload it as a file.")
    text = text.replace("\r\n", "\n").translate(_PLAIN)
    if max(map(text.count, "\n:;([")) > 3 * MAX_POINTS:
        raise InputError(_TOO_MANY)
    return text


def table_lines(text: str) -> list[tuple[int, list[str]]]:
    """The text as a table: each row's line and cells."""
    return _lines(_plain(text))


def read_pasted(text: str, features: int | None = None, data: Data | None = None) -> Pasted:
    """`features` is the board's count of them, or None while it is empty. `data` has the task."""
    text = _plain(text)
    if _LIBSVM_ROW.search(text):
        return _from_wide_table(text, data)
    if is_listed := bool(_ROWS_IN_A_LINE.fullmatch(text.strip())):
        text = text.strip("[] \n").replace(";", "\n")
    names: Sequence[str] = ()
    before, *headed = _HEADING.split(text)
    if headed or _TUPLE.search(text):
        groups = [("", before), *zip(headed[::2], headed[1::2], strict=True)]
        rows = [row for heading, body in groups for row in _listed(body, heading, features)]
        rows = [row._replace(place=f"Point {i}") for i, row in enumerate(rows, 1)]
        is_listed = not _JSON.match(text)
    elif not (lines := _lines(text)):
        rows = []
    elif len(lines[0][1]) > 2 and are_textbook_rows([cells[0] for _, cells in lines[:5]]):
        names, rows = _tabled(_transposed(lines), features)
        rows, is_listed = [row._replace(place=f"Point {i}") for i, row in enumerate(rows, 1)], True
    elif max(len(cells) for _, cells in lines[:2]) > 3 and len(lines) > 1:
        return _from_wide_table(text, data)
    else:
        names, rows = _tabled(lines, features)
    return from_rows(rows, names, is_listed)


def from_rows(rows: list[Row], names: Sequence[str], is_listed: bool = False) -> Pasted:
    if not rows:
        raise InputError(f"There are no points in this text. {_EXAMPLE}")
    if len(rows) > MAX_POINTS:
        raise InputError(f"This text has {len(rows):,} points, and the board holds at most {MAX_POINTS:,}.")
    labels = [_AROUND_CLASS.sub("", trimmed(row.label)) for row in rows]
    if any(labels) and not all(labels):
        raise InputError(f"{rows[labels.index('')].place} has no class, though others have one. {_EXAMPLE}")
    has_formulas = not all(is_number(cell) for row in rows for cell in row.coordinates)
    return Pasted(_coordinates(rows), labels, names, is_handwritten=is_listed or has_formulas)


def as_data_file(text: str, has_classes: bool = True) -> str:
    """Handwritten points as CSV, since the file reader knows no lists or formulas. Other text is kept."""
    if len(text) > _LONGEST_EXERCISE:
        return text
    try:
        pasted = read_pasted(text, None if has_classes else 2)
    except InputError:
        if (heading := _HEADING.match(text.lstrip())) and text.lstrip()[heading.end() :].lstrip()[:1] == "(":
            raise
        return text
    if not pasted.is_handwritten or (has_classes and len(set(pasted.labels)) < 2):
        return text
    writer = csv.writer(file := io.StringIO())
    writer.writerow(
        [*(pasted.axis_names or AXIS_NAMES[len(pasted.points[0])]), *["class"] * any(pasted.labels)]
    )
    for point, label in zip(pasted.points, pasted.labels, strict=True):
        writer.writerow([*map(as_text, point), *filter(None, [label])])
    return file.getvalue()


def _coordinates(rows: list[Row]) -> list[tuple[float, ...]]:
    cells = {cell for row in rows for cell in row.coordinates}
    if sum(not is_number(cell) for cell in cells) > _MAX_FORMULAS:
        raise InputError(f"Over {_MAX_FORMULAS:,} of these coordinates are not plain numbers.")
    values: dict[str, float] = {}
    for place, coordinates, _ in rows:
        if (count := len(coordinates)) > 2 or count != len(rows[0].coordinates):
            wanted = "a point has one or two" if count > 2 else f"the first has {len(rows[0].coordinates)}"
            raise InputError(f"{place} has {counted(count, 'coordinate')}, and {wanted}.")
        for cell in (cell for cell in coordinates if cell not in values):
            try:
                # A comma that is left in a cell is a spreadsheet's.
                values[cell] = read_coordinate(
                    repr(to_number(cell)) if "," in cell and is_number(cell) else cell
                )
            except InputError as error:
                raise InputError(f"{place}, {quoted(cell)}: {error}") from None
    return [tuple(values[cell] for cell in row.coordinates) for row in rows]


def _listed(body: str, heading: str, features: int | None) -> Iterator[Row]:
    """The points after a heading, which names the class of those that do not name their own."""
    parts = _TUPLE.split(_ROW_NUMBER.sub("", body) if body.lstrip()[:1] == "1" else body)
    if len(parts) == 1:
        yield from _unbracketed(body, heading) if heading else ()
        return
    rest = "".join(parts[::2])
    if rest.count("(") + rest.count("[") != rest.count(")") + rest.count("]"):
        raise InputError("A bracket has no partner. Write each point like (3, 4).")
    tuples = [[cell.strip() for cell in re.split("[,;]", part)] for part in parts[1::2]]
    words = [" ".join(_FILLER.sub(" ", part).split()) for part in parts[::2]]
    for number, word in enumerate(words[1:], 1):
        if re.search(r"\d [+-]?\d", word):
            raise InputError(
                f"After {quoted(parts[2 * number - 1])}, {quoted(word)} is no point or class. "
                "Is a comma or a bracket missing?"
            )
    if " " in words[0] and not any(words[1:]):
        words[0] = ""  # The start of a sentence, or of a line of code.
    # (−1, +1), (0, −1): a sign before every second number marks it as the class.
    seconds = {cells[1] for cells in tuples}
    are_classes = not heading and (
        seconds == {"+1", "-1"} or (features == 1 and not any(words)) or not any(map(_is_coordinate, seconds))
    )
    is_led = bool(words[0]) and not words[-1]  # Red (3, 4), (2, 2) Blue (2, 1)
    for cells, before, after in zip(tuples, words, words[1:], strict=False):
        heading = before if is_led and before else heading
        last_is_class = not heading or not _is_coordinate(cells[-1]) or heading.lower() in _NO_CLASS
        if (len(cells) == 3 and last_is_class) or (len(cells) == 2 and are_classes):
            yield Row("", cells[:-1], cells[-1])
        else:
            yield Row("", cells, heading if is_led else after or heading)


def _unbracketed(body: str, heading: str) -> list[Row]:
    """Numbers of one feature, or a pair on each line below the heading."""
    is_below = body.lstrip(" ").startswith("\n")
    body = re.sub(r"[\[\]{}]|\band\b|\bx[\d₀-₉]* ?=", " ", body).strip(" \n\t.,;")
    lines = [
        list(filter(None, map(str.strip, re.split("[,;\t]" if re.search("[,;\t]", line) else " ", line))))
        for line in body.split("\n")
        if line.strip()
    ]
    if sum(map(len, lines)) > 2 * MAX_POINTS:
        raise InputError(_TOO_MANY)
    if (len(lines) > 1 or is_below) and all(len(cells) == 2 for cells in lines):
        return [Row("", cells, heading) for cells in lines]
    return [Row("", [cell], heading) for cells in lines for cell in cells]


def _lines(text: str) -> list[tuple[int, list[str]]]:
    """Each row's line and cells. The first of these marks that the text has parts the cells."""
    mark = next((mark for mark in "\t;|," if mark in text), None)
    lines = []
    for number, line in enumerate(text.split("\n"), 1):
        cells = [trimmed(cell) for cell in _cells(line.strip(" |").rstrip(",;\t"), mark)]
        is_rule = re.fullmatch(r"[-|:\s]{4,}", line)
        if any(cells) and not is_rule and not line.startswith("#"):
            lines.append((number, cells))
    return lines


def _cells(line: str, mark: str | None) -> list[str]:
    if mark and '"' in line:
        with suppress(csv.Error):
            return next(csv.reader([line], delimiter=mark))
    return line.split(mark)


def _transposed(lines: list[tuple[int, list[str]]]) -> list[tuple[int, list[str]]]:
    """Without a first row that only numbers the points."""
    rows = [cells for _, cells in lines][not folded(lines[0][1][0]).startswith("x") :]
    if len(set(map(len, rows))) > 1:
        raise InputError("This table has a point in each column, so its rows must be of one length.")
    return list(enumerate(map(list, zip(*rows, strict=True)), 1))


def _tabled(lines: list[tuple[int, list[str]]], features: int | None) -> tuple[list[str], list[Row]]:
    """The axes' names and the rows. The class is last, unless only the first column could hold it."""
    first = lines[0][1]
    header = first if len(lines) > 1 and not any(map(_is_coordinate, first[:2])) else []
    lines = lines[bool(header) :]
    width = len(lines[0][1])
    for number, cells in lines:
        if len(cells) != width:
            counts = f"{counted(len(cells), 'cell')}, and line {lines[0][0]} has {width}"
            raise InputError(f"Line {number} has {counts}.")
    firsts, lasts = ({folded(cells[at]) for _, cells in lines} for at in (0, -1))
    top = lines[0][1]
    is_first = width > 1 and _is_coordinate(top[-1]) and not _is_coordinate(top[0]) and len(firsts) <= 2
    if is_first or (width == 3 and len(firsts) <= 2 < len(lasts) and _is_coordinate(top[-1])):
        lines, lasts = [(number, [*cells[1:], cells[0]]) for number, cells in lines], firsts
        header = header[1:] + header[:1]
    are_labels = lasts in ({"-1", "1"}, {"-1", "+1"}, {"0", "1"})
    has_class = width > 2 or (
        width == 2 and (features == 1 or not _is_coordinate(lines[0][1][-1]) or (are_labels and not features))
    )
    count = width - has_class
    rows = [Row(f"Line {number}", cells[:count], "".join(cells[count:])) for number, cells in lines]
    return header[:count] if len(header) == width else [], rows


def _from_wide_table(text: str, data: Data | None) -> Pasted:
    """The file reader guesses which columns are meant."""
    file = TableFile("Pasted text", text.encode())
    upload = first_reading(file, data and replace(data, all_columns=False))
    table, choice = upload.file.table, upload.taken
    chosen = select_points(table, choice)
    if abs(chosen.X).max() > LARGEST_COORDINATE:
        raise InputError("These columns hold numbers beyond 10¹⁰⁰, which are too large to fit.")
    names = [name for name in chosen.axis_names if name]
    taken = [*names, *[table.names[choice.label]] * choice.has_classes]
    used = f"The columns used are {quoted_list(taken)}."
    if others := [name for name in table.names if name not in taken]:
        used += f" The board has at most two features, so this is left out: {quoted_list(others)}."
    labels = [chosen.class_names[k] if choice.has_classes else "" for k in members_of(chosen.signs).tolist()]
    return Pasted(list(map(tuple, chosen.X[:, : len(names)].tolist())), labels, names, (used, *chosen.notes))
