"""Run a compiled reader in a process of its own.

On a damaged file Arrow can crash, and calamine can ask for all memory and abort. Neither is an exception
that Python could catch, and either would end the server for every visitor. A browser has no processes, but
there a crash ends only one visitor's worker, which the page starts again.
"""

import json
import os
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from svm_core.errors import InputError
from svm_core.io import native
from svm_core.io.limits import MAX_CELLS, MAX_READER_BYTES, MAX_READER_SECONDS
from svm_core.io.wording import damaged, locked, too_large

# Idle threads and Arrow's own allocator reserve memory, which would count against the limit.
_FRUGAL = {"OPENBLAS_NUM_THREADS": "1", "ARROW_DEFAULT_MEMORY_POOL": "system", "RUST_BACKTRACE": "0"}
_IN_BROWSER = sys.platform == "emscripten"
_WAYS_TO_CSV = {".parquet": "to_csv in pandas"}


def run_isolated(
    reader: Callable[..., object], content: bytes, kind: str, suffix: str, **arguments: object
) -> tuple[list[Any], InputError]:
    """What the reader gave, which is at least one part, and the refusal for any part that is lacking."""
    try:
        with TemporaryDirectory() as folder:
            # Calamine gives the true cause of a failure only when a suffix tells it the format.
            path = Path(folder, "table" + suffix)
            path.write_bytes(content)
            arguments |= {"path": str(path), "most_cells": MAX_CELLS}
            request = {"reader": reader.__name__, "arguments": arguments, "memory": MAX_READER_BYTES}
            lines, code = _in_this_process(request) if _IN_BROWSER else _in_own_process(request)
    except OSError as error:
        raise InputError(f"The {kind} could not be opened: {error.strerror}. Try again.") from error
    except subprocess.TimeoutExpired:
        raise InputError(
            f"The {kind} was not read within the limit of {MAX_READER_SECONDS} seconds. Save it as CSV."
        ) from None
    way = f", such as with {_WAYS_TO_CSV[suffix]}" if suffix in _WAYS_TO_CSV else ""
    why = "does not run in a browser" if _IN_BROWSER else "is not installed"
    refusal = {
        native.TOO_LARGE: too_large(),
        native.LOCKED: locked(kind),
        native.NO_LIBRARY: InputError(f"The library that reads a {kind} {why}. Save it as CSV{way}."),
    }.get(code, damaged(kind))
    if not lines:
        raise refusal
    return list(map(json.loads, lines)), refusal


def reader_environment() -> dict[str, str]:
    """For `python -P`, which leaves out the current folder. That may be where svm_core was found."""
    folders = [*filter(None, sys.path), str(Path(__file__).parents[2])]
    return os.environ | _FRUGAL | {"PYTHONPATH": os.pathsep.join(folders)}


def _in_own_process(request: dict[str, Any]) -> tuple[list[str], int]:
    done = subprocess.run(
        [sys.executable, "-P", native.__file__],
        input=json.dumps(request).encode(),
        capture_output=True,
        timeout=MAX_READER_SECONDS,
        env=reader_environment(),
    )
    code = native.TOO_LARGE if b"memory allocation of" in done.stderr else done.returncode
    return done.stdout.decode().split("\n")[:-1], code


def _in_this_process(request: dict[str, Any]) -> tuple[list[str], int]:
    lines: list[str] = []
    return lines, native.answer(request, lines.append)
