"""Split text into cells, at commas, semicolons, tabs, bars or whitespace."""

import csv
import re
from collections import Counter
from collections.abc import Container, Iterator
from contextlib import suppress
from itertools import chain, dropwhile, islice

from svm_core.errors import InputError
from svm_core.io.cells import could_be_point, is_number, is_text, trimmed
from svm_core.io.grid import Grid, Row, collect_rows
from svm_core.io.limits import SAMPLE_ROWS
from svm_core.io.options import Guesses
from svm_core.io.wording import lines_note

_WIDE_GAP = "  "
_SEPARATORS = ("\t", ";", "|", ",", " ", _WIDE_GAP)  # the earlier wins a tie
_GAP = re.compile(r"\s{2,}|\t")
_DECLARATION = re.compile(r'"?sep=([^"\w])"?[,;\s]*', re.IGNORECASE)
# Not comments: a column named "#" or "# of rooms", and Excel's #N/A and #DIV/0!.
_COMMENT = re.compile(r"\s*(?://|#(?!\s*[,;|]|\t| of |N/A|[A-Z/0]+[!?]))[#/ ]*")
# (1, 2, +), ((1, 2), +) or [1 2 0]; not an accountant's (1,234.5).
_ITEM = r"[^\s,;()\[\]]++"
_BRACKETED = re.compile(rf"\s*+[(\[]++\s*+{_ITEM}(?:[,;]?\s++{_ITEM}|[,;]{_ITEM}(?:\),|,(?!\d{{3}}[,.)])|;))")
_BRACKETS = re.compile(r"[()\[\],;]")
_END = "\0"  # never in the text, which would have been refused as binary
_SAMPLE_CHARACTERS = 100_000


def split_text(text: str, guesses: Guesses) -> Grid:
    lines = text.split("\n")
    ends_mid_line = bool(lines[-1].strip())
    declared = _DECLARATION.fullmatch(lines[0])
    if declared:
        lines[0] = ""
    if is_bracketed(text):
        lines = [",".join(filter(None, map(str.strip, _BRACKETS.split(line)))) for line in lines]
    marked: dict[int, str] = {}
    if "#" in text or "//" in text:
        marked = {n: line[mark.end() :] for n, line in enumerate(lines, 1) if (mark := _COMMENT.match(line))}
    separator = declared[1] if declared else _find_separator(lines, marked)
    kept = _marked_rows(lines, marked, separator, guesses) if marked else []

    comments: list[int] = []
    grid = collect_rows(_rows(lines, separator, marked.keys() - kept, comments))
    grid.separator = separator[0]
    grid.ends_mid_line = ends_mid_line
    # NumPy's savetxt writes its header as a comment.
    above = [marked[line] for line in comments if line < grid.lines[0] and marked[line].strip()]
    grid.commented_header = _cells(above[-1], separator) if above else []
    told = [n for n in comments if n > grid.lines[0] or could_be_point(_cells(marked[n], separator))]
    grid.notes += lines_note(told, "skipped: commented out")
    grid.notes += lines_note(kept, "read as data, in spite of the # or // in front")
    return grid


def is_bracketed(text: str) -> bool:
    """Whether the rows are written as in a textbook or a program, each in brackets."""
    sample = list(filter(str.strip, text[:_SAMPLE_CHARACTERS].split("\n")))
    rows = sum(
        bool(_BRACKETED.match(line)) and line.rstrip(",;:+-−1 ").endswith((")", "]")) for line in sample
    )
    return rows > max(1, len(sample) / 2)


def split_single_column(grid: Grid, guesses: Guesses) -> Grid:
    """Undo what a spreadsheet does to a CSV file with a foreign separator: it keeps each line in one cell."""
    if grid.cells.shape[1] > 1 or not re.search("[,;\t]", grid.cells[-1, 0]):
        return grid
    lines = [""] * (grid.lines[-1] + 1)
    for line, cell in zip(grid.lines.tolist(), grid.cells[:, 0].tolist(), strict=True):
        lines[line - 1] = cell.replace("\n", " ")
    return split_text("\n".join(lines), guesses)


def _marked_rows(lines: list[str], marked: dict[int, str], separator: str, guesses: Guesses) -> list[int]:
    """The lines that start like a comment and are read as rows, such as those of the colour #1f77b4."""
    plain = (line for n, line in enumerate(lines, 1) if n not in marked and line.strip())
    others = [row for line in islice(plain, SAMPLE_ROWS) if could_be_point(row := _cells(line, separator))]
    widths, firsts = set(map(len, others)), {row[0] for row in others}
    rows = {n: _cells(rest, separator) for n, rest in marked.items()}
    rows = {n: row for n, row in rows.items() if could_be_point(row) and (len(row) in widths or not others)}
    if not rows:
        return []
    # The mark belongs to the cell if it touches it, in a column of text that does not have the rest.
    in_cell = all(map(is_text, firsts)) and not any(
        row[0] in firsts or lines[n - 1].removesuffix(marked[n]).endswith(" ") for n, row in rows.items()
    )
    if guesses.holds("comments", "Skip rows that start with # or //", not in_cell):
        return []
    for number in () if in_cell else rows:
        lines[number - 1] = marked[number]
    return list(rows)


def _cells(line: str, separator: str) -> list[str]:
    with suppress(InputError):
        return next((list(cells) for _, cells in _rows([line], separator)), [])
    return []


def _find_separator(lines: list[str], marked: dict[int, str]) -> str:
    # Comments are prose, unless there is nothing else. One with a quote may be the end of a cell.
    below = dropwhile(lambda line: line[0] in marked or not line[1].strip(), enumerate(lines, 1))
    plain = (line for n, line in below if n not in marked or '"' in line)
    rows = list(islice(filter(str.strip, plain), SAMPLE_ROWS))
    if len(rows) < 2:
        rows = list(islice(filter(str.strip, lines), SAMPLE_ROWS))
    sample: list[str] = []
    room = _SAMPLE_CHARACTERS
    for line in rows:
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


def _rows(
    lines: list[str], separator: str, marked: Container[int] = (), comments: list[int] | None = None
) -> Iterator[Row]:
    """A `marked` line is a comment, and joins `comments`, unless it lies inside a quoted cell."""
    source: Iterator[str] = iter(lines)
    if separator == _WIDE_GAP:
        source, separator = (_GAP.sub("\t", line.strip()) for line in lines), "\t"
    elif separator == " ":
        source = (" ".join(line.split()) for line in lines)
    start = 1

    def uncommented() -> Iterator[str]:
        for number, line in enumerate(source, 1):
            if number == start and number in marked and comments is not None:
                comments.append(number)
                line = ""
            yield line + "\n"

    reader = csv.reader(chain(uncommented(), [_END]), delimiter=separator, skipinitialspace=True)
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
