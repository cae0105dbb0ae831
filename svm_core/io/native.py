"""The calls to compiled libraries, run as a program of their own by `isolated.py`.

It takes a request on standard input, and prints what the file holds as lines of JSON. Each reader imports
only what it needs, so that it starts quickly.
"""

import json
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

TOO_LARGE, LOCKED, NO_LIBRARY = 10, 11, 12  # exit codes


def workbook(path: str, most_cells: int, first: str | None) -> Iterator[object]:
    """The names of the visible sheets; then each name with its rows, or with None if it is too large."""
    import python_calamine as calamine

    book = calamine.CalamineWorkbook.from_path(path)
    shown = (calamine.SheetTypeEnum.WorkSheet, calamine.SheetVisibleEnum.Visible)
    names = [sheet.name for sheet in book.sheets_metadata if (sheet.typ, sheet.visible) == shown]
    yield names
    for name in sorted(names, key=lambda name: name != first):
        try:
            sheet = book.get_sheet_by_name(name)
            most_cells -= _within(sheet.height * sheet.width, most_cells)
        except (calamine.CalamineError, MemoryError) as error:
            if _exit_code(error) != TOO_LARGE:
                raise
            yield name, None
        else:
            rows = enumerate(sheet.to_python(), 1 + (sheet.start or (0, 0))[0])
            yield name, [(line, row) for line, row in rows if row.count("") < len(row)]


def matlab(path: str, most_cells: int, most_bytes: int) -> Iterator[object]:
    """The variables. Our reader cannot crash, but millions of small cells need a limit on time."""
    from svm_core.io.matlab import read_matlab

    yield read_matlab(Path(path).read_bytes(), most_cells, most_bytes)


def parquet(path: str, most_cells: int, most_bytes: int) -> Iterator[object]:
    """The columns, with the index that pandas writes at the end moved to the front."""
    from pyarrow.parquet import ParquetFile

    source = ParquetFile(path)
    groups = [source.metadata.row_group(at) for at in range(source.num_row_groups)]
    _within(
        sum(group.column(at).num_values for group in groups for at in range(group.num_columns)), most_cells
    )
    _within(sum(group.total_byte_size for group in groups), most_bytes)
    table = source.read(use_threads=False)
    _within(table.nbytes, most_bytes)  # a repeated text is stored only once
    columns = table.to_pydict()
    index = {"index": columns.pop("__index_level_0__")} if "__index_level_0__" in columns else {}
    yield index | columns


def _within(size: int, limit: int) -> int:
    if size > limit:
        raise MemoryError
    return size


def _exit_code(error: BaseException) -> int:
    if isinstance(error, MemoryError) or "limit exceeded" in str(error):
        return TOO_LARGE
    return {"PasswordError": LOCKED, "ModuleNotFoundError": NO_LIBRARY}.get(type(error).__name__, 1)


def answer(request: dict[str, Any], write: Callable[[str], object]) -> int:
    """Write each part as it is read, and return the exit code."""
    try:
        for part in globals()[request["reader"]](**request["arguments"]):
            write(json.dumps(part, default=str))
    except ConnectionError:  # A browser could not fetch the library, which says nothing about the file.
        raise
    except BaseException as error:  # A panic in Rust is no Exception.
        return _exit_code(error)
    return 0


def main() -> None:
    request = json.loads(sys.stdin.read())
    with suppress(ImportError, ValueError, OSError):  # not every system can limit memory
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_DATA, (request["memory"], request["memory"]))
    sys.exit(answer(request, lambda line: print(line, flush=True)))


if __name__ == "__main__":
    main()
