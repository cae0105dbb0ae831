"""Read MATLAB's MAT-files of levels 4 and 5 with NumPy alone, since a browser has no SciPy.

Variables come out as plain lists, dicts, numbers and text, without their axes of length 1. An object, such
as a table, is None. A file past a limit raises MemoryError, and a damaged one any other exception.
"""

import math
import struct
import zlib
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

_Element = tuple[int, memoryview]  # its type, and its bytes

_HEADER_BYTES = 128
# The types of element.
_NUMBERS = {1: "i1", 2: "u1", 3: "i2", 4: "u2", 5: "i4", 6: "u4", 7: "f4", 9: "f8", 12: "i8", 13: "u8"}
_ARRAY, _COMPRESSED, _UTF8, _UTF16, _UTF32 = range(14, 19)
# The classes of array. Level 4 has its own codes for the type of number, and for the kind of matrix.
_CELL, _STRUCT, _OLD_OBJECT, _CHAR, _SPARSE, _NUMERIC, _OPAQUE = 1, 2, 3, 4, 5, range(6, 16), 17
_COMPLEX_FLAG, _LOGICAL_FLAG = 0x800, 0x200
_LEVEL_4_NUMBERS = ("<f8", "<f4", "<i4", "<i2", "<u2", "u1")
_LEVEL_4_TEXT, _LEVEL_4_SPARSE = 1, 2


def read_matlab(content: bytes, most_cells: int, most_bytes: int) -> dict[str, object]:
    reader = _Reader(">" if content[126:_HEADER_BYTES] == b"MI" else "<", most_cells, most_bytes)
    is_level_4 = 0 in content[:4]
    variables = reader.level_4(content) if is_level_4 else reader.level_5(memoryview(content)[_HEADER_BYTES:])
    # The insides of objects are kept in a variable with no name.
    return {name: value for name, value in variables if name}


class _Reader:
    def __init__(self, byte_order: str, most_cells: int, most_bytes: int) -> None:
        self._order, self._cells_left, self._bytes_left = byte_order, most_cells, most_bytes

    def level_4(self, content: bytes) -> Iterator[tuple[str, object]]:
        at = 0
        while at < len(content):
            code, rows, columns, is_complex, name_length = struct.unpack_from("<5I", content, at)
            start = at + 20 + name_length
            name, count = _name(content[at + 20 : start]), self._spend([rows, columns])
            numbers = np.frombuffer(content, _LEVEL_4_NUMBERS[code // 10], count * (1 + is_complex), start)
            at = start + numbers.nbytes
            matrix = numbers[:count] + 1j * numbers[count:] if is_complex else numbers
            matrix = matrix.reshape((rows, columns), order="F")
            if code % 10 == _LEVEL_4_SPARSE:  # rows of (row, column, value); the last gives the shape
                places, entries = matrix[:, :2].astype(int), matrix[:-1, 2]
                self._spend(places[-1].tolist())
                matrix = np.zeros(places[-1])
                matrix[tuple(places[:-1].T - 1)] = entries
            yield name, _plain(_strings(matrix) if code % 10 == _LEVEL_4_TEXT else matrix)

    def level_5(self, content: memoryview) -> Iterator[tuple[str, object]]:
        for kind, data in self._elements(content):
            yield self._array(
                next(self._elements(self._inflated(data))) if kind == _COMPRESSED else (kind, data)
            )

    def _spend(self, shape: list[int]) -> int:
        """Count an array's cells against the limit, before any memory is taken for them."""
        if min(shape) < 0:
            raise ValueError("negative size")
        # An empty array still makes a list for each row.
        self._cells_left -= math.prod(size or 1 for size in shape)
        if self._cells_left < 0:
            raise MemoryError
        return math.prod(shape)

    def _inflated(self, data: memoryview) -> memoryview:
        inflater = zlib.decompressobj()
        content = inflater.decompress(data, self._bytes_left + 1)
        self._bytes_left -= len(content)
        if self._bytes_left < 0:
            raise MemoryError
        if not inflater.eof:
            raise EOFError
        return memoryview(content)

    def _elements(self, content: memoryview) -> Iterator[_Element]:
        at = 0
        while at < len(content):
            kind, size = struct.unpack_from(f"{self._order}II", content, at)
            if kind >> 16:  # Up to four bytes stand in the tag itself.
                kind, size, start, end = kind & 0xFFFF, kind >> 16, at + 4, at + 8
            else:
                start, end = at + 8, at + 8 + size + (0 if kind == _COMPRESSED else -size % 8)
            if start + size > len(content):
                raise EOFError
            yield kind, content[start : start + size]
            at = end

    def _numbers(self, element: _Element) -> NDArray[Any]:
        return np.frombuffer(element[1], self._order + _NUMBERS[element[0]])

    def _array(self, element: _Element) -> tuple[str, object]:
        kind, data = element
        if kind != _ARRAY:
            raise ValueError("not an array")
        if not data:
            return "", []
        parts = self._elements(data)
        flags = int(self._numbers(next(parts))[0])
        if flags & 0xFF == _OPAQUE:
            return _name(next(parts)[1]), None
        shape, name = self._numbers(next(parts)).tolist(), _name(next(parts)[1])
        return name, self._value(flags, shape, parts)

    def _value(self, flags: int, shape: list[int], parts: Iterator[_Element]) -> object:
        array_class = flags & 0xFF
        if array_class == _CHAR:
            self._spend(shape[:-1])
            return _plain(_strings(self._characters(next(parts), math.prod(shape)).reshape(shape, order="F")))
        count = self._spend(shape)
        if array_class in _NUMERIC:
            values = self._real_or_complex(flags, parts)
        elif array_class == _SPARSE:
            return _plain(self._sparse(flags, shape, parts))
        elif array_class == _CELL:
            values = np.fromiter((self._array(part)[1] for part in parts), object, count)
        elif array_class in (_STRUCT, _OLD_OBJECT):
            if array_class == _OLD_OBJECT:
                next(parts)  # the name of its class
            width, names = int(self._numbers(next(parts))[0]), next(parts)[1]
            fields = [_name(names[at : at + width]) for at in range(0, len(names), width or 1)]
            records = ({field: self._array(next(parts))[1] for field in fields} for _ in range(count))
            values = np.fromiter(records, object, count)
        else:
            return None
        return _plain(values.reshape(shape, order="F"))

    def _real_or_complex(self, flags: int, parts: Iterator[_Element]) -> NDArray[Any]:
        real = self._numbers(next(parts))
        return real + 1j * self._numbers(next(parts)) if flags & _COMPLEX_FLAG else real

    def _characters(self, element: _Element, count: int) -> NDArray[Any]:
        kind, data = element
        if not data:  # Some programs write nothing for spaces.
            return np.full(self._spend([count]), ord(" "))
        if kind == _UTF8:
            return np.frombuffer(str(data, "utf-8", "replace").encode("utf-32-le"), "<u4")
        return np.frombuffer(data, self._order + {**_NUMBERS, _UTF16: "u2", _UTF32: "u4"}[kind])

    def _sparse(self, flags: int, shape: list[int], parts: Iterator[_Element]) -> NDArray[Any]:
        """The entries come column by column, and `starts` says where each column begins."""
        rows, starts = self._numbers(next(parts)), self._numbers(next(parts))
        rows = rows[: starts[-1]]
        entries = np.ones(len(rows), int) if flags & _LOGICAL_FLAG else self._real_or_complex(flags, parts)
        matrix = np.zeros(shape, entries.dtype)
        matrix[rows, np.searchsorted(starts, np.arange(len(rows)), "right") - 1] = entries[: len(rows)]
        return matrix


def _name(data: bytes | memoryview) -> str:
    return str(data, "utf-8", "replace").partition("\0")[0]


def _strings(characters: NDArray[Any]) -> NDArray[Any]:
    """Each row is one text."""
    if not characters.size:
        return np.array([])
    return np.ascontiguousarray(characters, np.uint32).view(f"U{characters.shape[-1]}")


def _plain(array: NDArray[Any]) -> object:
    return np.squeeze(array).tolist() if array.size else []
