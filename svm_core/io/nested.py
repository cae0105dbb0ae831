"""Find the tables among named arrays and records, as JSON, MATLAB, NumPy and Parquet hold them."""

from collections import Counter
from collections.abc import Iterator
from difflib import SequenceMatcher
from functools import partial
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from svm_core.errors import InputError
from svm_core.io.cells import as_text, is_text
from svm_core.io.grid import Body, Source, check_size
from svm_core.io.limits import MAX_ARRAYS, MAX_CELLS, MAX_CLASSES
from svm_core.io.options import Guesses
from svm_core.io.vocabulary import part_in, without_part
from svm_core.io.wording import refusing_damage, too_large

_Array = NDArray[Any]
_Arrays = dict[str, _Array]


def find_tables(tree: object, loss: str = "") -> Source:
    """A table is a matrix with the vectors that belong to it, or vectors of one length."""
    with refusing_damage("file"):
        groups = list(islice(_groups(tree, ""), MAX_ARRAYS + 1))
    arrays = [array for _, group in groups for array in group.values()]
    if max(len(groups), sum(array.ndim == 2 for array in arrays)) > MAX_ARRAYS:
        raise InputError(
            f"The file has more than the limit of {MAX_ARRAYS} tables. Save only the one you need."
        )
    if sum(array.size for array in arrays) > MAX_CELLS:
        raise too_large()
    sheets = {
        as_text(_joined(path, name)): partial(_body, table, group)
        for path, group in groups
        for name, table in _tables(group)
    }
    if not sheets:
        raise InputError(
            loss or "The file holds no table. It needs a matrix, or a list with a row for each point."
        )
    return Source(dict(sheets), "array", loss)


def _groups(value: Any, path: str) -> Iterator[tuple[str, _Arrays]]:
    """The vectors and matrices that lie side by side, for each place in the tree."""
    arrays = {}
    for name, part in (_fields(value) or {"": value}).items():
        if fields := _fields(part):
            yield from _groups(fields, _joined(path, name))
        elif isinstance(part, list | np.ndarray):
            array = np.squeeze(np.array(part, object) if isinstance(part, list) else part)
            if array.size and array.ndim in (1, 2):
                arrays[name] = array
    if arrays:
        yield path, arrays


def _fields(value: Any) -> dict[str, Any]:
    """The named parts of a value, with records and the layouts of pandas turned into columns."""
    if isinstance(value, np.ndarray):
        return {name: value[name] for name in value.dtype.names or ()}
    if isinstance(value, list) and value and all(isinstance(row, dict) for row in value):
        records = [dict(_flattened(row)) for row in value]
        names = dict.fromkeys(name for record in records for name in record)
        check_size(len(records), len(names))
        return {name: [record.get(name) for record in records] for name in names}
    if not isinstance(value, dict):
        return {}
    if value.keys() == {"schema", "data"}:
        return _fields(value["data"])
    if len(value) > 1 and all(isinstance(part, dict) and _is_flat(part) for part in value.values()):
        # Is each part a row or a column? Only rows mix text with numbers; else rows outnumber columns.
        parts = list(value.values())
        kinds = [{isinstance(cell, str) for cell in part.values() if cell is not None} for part in parts]
        mixed = 2 * sum(len(kind) > 1 for kind in kinds) > len(parts)
        if mixed or (len(parts) > len(parts[0]) and all(kind == kinds[0] for kind in kinds)):
            return _fields(parts)
        rows = dict.fromkeys(row for part in parts for row in part)
        check_size(len(rows), len(parts))
        return {name: [part.get(row) for row in rows] for name, part in value.items()}
    return value


def _is_flat(record: dict[str, Any]) -> bool:
    return not any(isinstance(cell, dict | list) for cell in record.values())


def _flattened(record: dict[str, Any], path: str = "") -> Iterator[tuple[str, object]]:
    for name, cell in record.items():
        if isinstance(cell, dict):
            yield from _flattened(cell, _joined(path, name))
        else:
            yield _joined(path, name), cell


def _joined(path: str, name: str) -> str:
    return ".".join(filter(None, [path, name]))


def _tables(group: _Arrays) -> Iterator[tuple[str, _Arrays]]:
    if sum(array.ndim == 2 for array in group.values()) == len(group) > 1:
        group = {name: _from_one_hot(matrix) for name, matrix in group.items()}
    matrices = {name: array for name, array in group.items() if array.ndim == 2}
    if len(group) == len(matrices) > 1 and all(matrix.shape[1] == 2 for matrix in matrices.values()):
        # With no labels anywhere, each matrix is a class.
        x, y = np.concatenate([matrix.astype(object) for matrix in matrices.values()]).T
        sizes = [len(matrix) for matrix in matrices.values()]
        yield "", {"column 1": x, "column 2": y, "class": np.repeat(np.array(list(matrices), object), sizes)}
        return
    tables = {name: {name: matrix} for name, matrix in matrices.items()}
    loose: dict[tuple[int, str], _Arrays] = {}
    has_parts = _repeats_for_each_part(group)
    for name, vector in group.items():
        if vector.ndim > 1:
            continue
        owners = [
            owner for owner, matrix in matrices.items() if len(vector) in (len(matrix), max(matrix.shape))
        ]
        if len(owners) > 1:  # yval goes with Xval, and y_test with X_test
            owners.sort(
                key=lambda owner: (
                    -SequenceMatcher(None, owner[:40].lower(), name[:40].lower()).ratio(),
                    part_in(owner) != part_in(name),
                )
            )
        place = len(vector), part_in(name) * has_parts
        (tables[owners[0]] if owners else loose.setdefault(place, {}))[name] = vector
    yield from sorted(tables.items(), key=lambda table: "test" in table[0].lower())
    for vectors in loose.values():
        if len(vectors) > 2 or not tables:
            yield (", ".join(list(vectors)[:3]) if tables or len(loose) > 1 else ""), vectors


def _repeats_for_each_part(group: _Arrays) -> bool:
    """True of x, y, xval and yval, which are two tables even if they have one length."""
    copies = Counter(map(without_part, group))
    return len(copies) > 1 and set(copies.values()) == {len(set(map(part_in, group)))}


def _from_one_hot(matrix: _Array) -> _Array:
    """The class numbers, if the matrix marks each point's class with a single 1; else the matrix."""
    if matrix.dtype.kind not in "biufO":
        return matrix
    tall = matrix if len(matrix) >= matrix.shape[1] else matrix.T
    ones = tall == 1
    is_one_hot = np.all(ones | (tall == 0)) and np.all(ones.sum(axis=1) == 1)
    return ones.argmax(axis=1) + 1 if is_one_hot else matrix


def _body(table: _Arrays, group: _Arrays, _: Guesses) -> Body:
    columns = {name: list(map(as_text, array.tolist())) for name, array in table.items() if array.ndim == 1}
    names, cells, label = list(columns), list(columns.values()), None
    title, matrix = next(iter(table.items()))
    if matrix.ndim == 2:
        if _is_sideways(matrix, cells):
            matrix = matrix.T
        check_size(*matrix.shape)
        beside = [name for name in names if len(columns[name]) == len(matrix) and name != "index"]
        cells = [list(map(as_text, column)) for column in matrix.T.tolist()]
        headings = _headings(group, len(cells))
        if not headings and not beside and all(is_text(column[0]) for column in cells):
            headings = [column.pop(0) for column in cells]
        names = headings or [f"{title}{at}" if beside else "" for at in range(1, len(cells) + 1)]
        if len(beside) == 1 and len(set(columns[beside[0]])) <= min(MAX_CLASSES, max(2, len(matrix) // 2)):
            label = len(cells)
        names, cells = names + beside, cells + [columns[name] for name in beside]
    check_size(len(cells[0]), len(cells))
    return Body(
        [as_text(name).strip() for name in names], cells, np.arange(len(cells[0])) + 1, [], label=label
    )


def _is_sideways(matrix: _Array, vectors: list[list[str]]) -> bool:
    """Whether each point is a column, as often in MATLAB. With no labels beside it, an edge has them."""
    if vectors or len(matrix) >= matrix.shape[1]:
        return bool(vectors) and all(len(vector) != len(matrix) for vector in vectors)
    if len(matrix) == 2:
        return True
    across, down = (
        min(len(set(map(as_text, side[at].tolist()))) for at in (0, -1)) for side in (matrix, matrix.T)
    )
    return across <= 10 and across * len(matrix) < down * matrix.shape[1] and 2 * down > len(matrix)


def _headings(group: _Arrays, width: int) -> list[str]:
    """The names of a matrix's columns, where pandas or scikit-learn would have put them."""
    for name in ("columns", "feature_names"):
        if name in group and group[name].shape == (width,):
            return list(map(as_text, group[name].tolist()))
    return []
