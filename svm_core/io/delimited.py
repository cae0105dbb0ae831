"""Split text into cells, at commas, semicolons, tabs, bars or whitespace."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice

from svm_core.errors import InputError
from svm_core.io.cells import is_number, trimmed
from svm_core.io.grid import Grid, Row, collect_rows
from svm_core.io.limits import SAMPLE_ROWS
from svm_core.io.wording import lines_note

_WIDE_GAP = "  "
_SEPARATORS = ("\t", ";", "|", ",", " ", _WIDE_GAP)  # the earlier wins a tie
_GAP = re.compile(r"\s{2,}|\t")
_DECLARATION = re.compile(r'"?sep=([^"\w])"?[,;\s]*', re.IGNORECASE)
# Not comments: a column named "#" or "# of rooms", and Excel's #N/A and #DIV/0!.
_COMMENT = re.compile(r"\s*(?://|#(?!\s*[,;|]|\t| of |N/A|[A-Z/0]+[!?]))[#/ ]*")
_END = "\0"  # never in the text, which would have been refused as binary
_SAMPLE_CHARACTERS = 100_000


def split_text(text: str) -> Grid:
    lines = text.split("\n")
    ends_mid_line = bool(lines[-1].strip())
    declared = _DECLARATION.fullmatch(lines[0])
    if declared:
        lines[0] = ""
    comments = _take_comments(lines) if "#" in text or "//" in text else {}
    separator = declared[1] if declared else _find_separator(lines)
    grid = collect_rows(_rows(lines, separator))
    grid.separator = separator[0]
    grid.ends_mid_line = ends_mid_line
    # NumPy's savetxt writes its header as a comment.
    if above := [line for line, comment in comments.items() if line < grid.lines[0] and comment.strip()]:
        with suppress(InputError):
            grid.commented_header = list(next(_rows([comments[above[-1]]], separator))[1])
    grid.notes += lines_note([line for line in comments if line > grid.lines[0]], "skipped: commented out")
    return grid


def split_single_column(grid: Grid) -> Grid:
    """Undo what a spreadsheet does to a CSV file with a foreign separator: it keeps each line in one cell."""
    if grid.cells.shape[1] > 1 or not re.search("[,;\t]", grid.cells[-1, 0]):
        return grid
    lines = [""] * (grid.lines[-1] + 1)
    for line, cell in zip(grid.lines.tolist(), grid.cells[:, 0].tolist(), strict=True):
        lines[line - 1] = cell.replace("\n", " ")
    return split_text("\n".join(lines))


def _take_comments(lines: list[str]) -> dict[int, str]:
    """Blank out the comment lines, and return their text by line number."""
    comments = {n: line[mark.end() :] for n, line in enumerate(lines, 1) if (mark := _COMMENT.match(line))}
    others = (line for n, line in enumerate(lines, 1) if n not in comments and line.strip())
    if len(list(islice(others, 2))) < 2 and not any(line.startswith("# ") for line in lines):
        return {}  # the rows themselves start with the mark: #1, #2, …
    for number in comments:
        lines[number - 1] = ""
    return comments


def _find_separator(lines: list[str]) -> str:
    sample: list[str] = []
    room = _SAMPLE_CHARACTERS
    for line in islice(filter(str.strip, lines), SAMPLE_ROWS):
        sample.append(line[:_SAMPLE_CHARACTERS])
        room -= len(line)
        if room < 0 and len(sample) > 5:
            break
    return max(_SEPARATORS, key=lambda separator: _merit(sample, separator))


def _merit(sample: list[str], separator: str) -> tuple[int, int]:
    """How many digits end up in numbers, in rows of one width; then how many rows have that width.

    Counting separators would not do: 1,5;2,5;a has as many commas as semicolons.
    """
    digits: Counter[int] = Counter()
    rows: Counter[int] = Counter()
    with suppress(InputError):
        for _, cells in _rows(sample, separator):
            if len(cells) >= 2:
                rows[len(cells)] += 1
                numbers = [cell for cell in cells if is_number(trimmed(cell))]
                if len(numbers) >= 2:
                    digits[len(cells)] += sum(map(str.isdigit, "".join(numbers)))
    # Only whitespace has to give rows of one width: it is also found inside the cells of other formats.
    explained = max(digits.values(), default=0) if separator[0] == " " else digits.total()
    return explained, max(rows.values(), default=0)


def _rows(lines: list[str], separator: str) -> Iterator[Row]:
    source: Iterator[str] = iter(lines)
    if separator == _WIDE_GAP:
        source, separator = (_GAP.sub("\t", line.strip()) for line in lines), "\t"
    elif separator == " ":
        source = (" ".join(line.split()) for line in lines)
    reader = csv.reader(
        chain((line + "\n" for line in source), [_END]), delimiter=separator, skipinitialspace=True
    )
    start = 1
    with suppress(csv.Error):  # a cell beyond the module's size limit
        for cells in reader:
            end = reader.line_num
            if end > len(lines):
                if end == start:
                    return
                break
            if end > start and any(_holds_rows(cell, separator, len(cells)) for cell in cells):
                break
            if cells:
                yield start, cells
            start = end + 1
    if '"' not in lines[start - 1]:
        raise InputError(f"Line {start} is too long to be a row of a table.")
    raise InputError(f"Line {start} opens a quote that it does not close. The file may be cut off.")


def _holds_rows(cell: str, separator: str, width: int) -> bool:
    """Whether a cell of several lines is really rows, swallowed between two stray quotes."""
    return any(
        len(parts := line.split(separator)) == width and sum(map(is_number, parts)) >= 2
        for line in cell.split("\n")[1:]
    )
