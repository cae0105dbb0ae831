"""The browser's end of hosts/streamlit/patches.py, for tests and benchmarks that have no browser."""

import json
import zlib
from typing import Any


def _patched(old: Any, patch: Any) -> Any:
    match patch:
        case [value]:
            return value
        case [start, text]:
            return old[:start] + text + old[start + len(text) :]
    copy = old.copy()
    for name, part in patch.items():
        key = int(name) if isinstance(old, list) else name
        copy[key] = _patched(old[key], part)
    return copy


class LiveAnswers:
    """What one connection has received."""

    def __init__(self) -> None:
        self._last: Any = None

    def read(self, packed: bytes) -> Any:
        self._last = _patched(self._last, json.loads(zlib.decompress(packed)))
        return self._last
