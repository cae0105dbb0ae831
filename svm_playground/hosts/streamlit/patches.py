"""The live channel's replies, each sent as what changed since the last.

`web/transports/patches.js` applies a patch, which is one of:
    [value]          a new value
    [start, text]    a string of the same length, with `text` written over it from `start`
    {key: patch}     an object with the same keys, or a list of the same length, in which these parts changed
"""

import json
import zlib
from typing import Any

import numpy as np

# Only packed arrays are this long. A drag changes a few letters of most of them.
_LONG_TEXT = 200
_QUICK_COMPRESSION = 3


def patch_between(old: Any, new: Any) -> Any:
    if isinstance(old, dict) and isinstance(new, dict) and old.keys() == new.keys():
        return {key: patch_between(old[key], part) for key, part in new.items() if part != old[key]}
    if _is_list_of_objects(old) and _is_list_of_objects(new) and len(old) == len(new):
        return {key: patch_between(old[key], part) for key, part in enumerate(new) if part != old[key]}
    if _is_long_text(old) and _is_long_text(new) and len(old) == len(new):
        changed = np.flatnonzero(
            np.frombuffer(old.encode(), np.uint8) != np.frombuffer(new.encode(), np.uint8)
        )
        return [int(changed[0]), new[changed[0] : changed[-1] + 1]]
    return [new]


def _is_list_of_objects(value: Any) -> bool:
    """Any other list is shorter when it is sent whole."""
    return isinstance(value, list) and bool(value) and isinstance(value[0], dict)


def _is_long_text(value: Any) -> bool:
    """Beyond ASCII, Python and JavaScript would count its letters differently."""
    return isinstance(value, str) and len(value) > _LONG_TEXT and value.isascii()


class Patcher:
    """Remembers what one connection has been sent."""

    def __init__(self) -> None:
        self._sent: Any = None

    def packed(self, value: Any) -> bytes:
        text = json.dumps(patch_between(self._sent, value), allow_nan=False, separators=(",", ":"))
        self._sent = value
        return zlib.compress(text.encode(), _QUICK_COMPRESSION)
