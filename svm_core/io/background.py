"""Read files in other processes, one after another. Run as a program, this is such a process.

Reading 20 MB is many seconds of pure Python, and takes a gigabyte that a process does not give back.
"""

import os
import pickle
import signal
import subprocess
import sys
import time
import traceback
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress

from svm_core.errors import InputError
from svm_core.io.isolated import reader_environment
from svm_core.io.options import ReadOptions
from svm_core.io.table import Table, read_table

Request = tuple[bytes, str, ReadOptions]
_NICENESS = 10


class Queue:
    """With `gives_way`, its process has a low priority."""

    def __init__(self, *, gives_way: bool) -> None:
        self.gives_way = gives_way
        self.readings: list[Reading] = []
        self.worker = ThreadPoolExecutor(1)


class Reading:
    """`table` gives what `read_table` would, but for `read_sheet`, which cannot leave the process."""

    def __init__(self, request: Request, queue: Queue) -> None:
        self._request, self._queue = request, queue
        self.asked = time.monotonic()
        self.began: float | None = None
        self._process: subprocess.Popen[bytes] | None = None
        self._is_stopped = False
        queue.readings.append(self)
        self.table: Future[Table] = queue.worker.submit(self._read)
        self.table.add_done_callback(lambda _: queue.readings.remove(self))

    @property
    def ahead(self) -> int:
        """How many files are to be read before this one."""
        with suppress(ValueError):
            return self._queue.readings.index(self)
        return 0

    def stop(self) -> None:
        self._is_stopped = True
        self.table.cancel()
        if self._process:
            self._process.terminate()

    def _read(self) -> Table:
        self.began = time.monotonic()
        try:
            with _start(self._queue.gives_way) as self._process:
                assert self._process.stdin and self._process.stdout
                if self._is_stopped:
                    self._process.terminate()
                with self._process.stdin as pipe:
                    pickle.dump(self._request, pipe)
                outcome: Table | Exception = pickle.load(self._process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            outcome = InputError(
                "The file could not be read to its end. The computer may be short of memory. "
                "Try again, or save it with fewer rows or columns."
            )
        if isinstance(outcome, Exception):
            raise outcome
        return outcome


def _start(gives_way: bool) -> "subprocess.Popen[bytes]":
    process = subprocess.Popen(
        [sys.executable, "-P", "-m", __name__],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=reader_environment(),
        creationflags=getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0) if gives_way else 0,
    )
    if gives_way and sys.platform != "win32":
        with suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, process.pid, _NICENESS)
    return process


def _packed_table(request: Request) -> Table | InputError:
    try:
        table = read_table(*request)
    except InputError as refusal:
        return refusal
    for column in table.columns:
        column.pack()
    vars(table).pop("read_sheet", None)
    return table


def main() -> None:
    # By an exception, so that a compiled reader's process and its temporary file go too.
    for ending in (signal.SIGTERM, signal.SIGINT):
        signal.signal(ending, lambda *_: sys.exit())
    outcome: Table | Exception
    try:
        outcome = _packed_table(pickle.load(sys.stdin.buffer))
    except (MemoryError, EOFError):
        sys.exit(1)
    except Exception as error:
        outcome = RuntimeError("".join(traceback.format_exception(error)))
    with suppress(BrokenPipeError):
        pickle.dump(outcome, sys.stdout.buffer, pickle.HIGHEST_PROTOCOL)


if __name__ == "__main__":
    main()
