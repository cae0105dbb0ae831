"""Clocks and gauges."""

import os
import statistics
import time
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

Result = TypeVar("Result")


def timed(work: Callable[[], Result]) -> tuple[float, Result]:
    """Milliseconds, and the result."""
    began = time.perf_counter()
    result = work()
    return 1000 * (time.perf_counter() - began), result


def typical(work: Callable[[], Result]) -> tuple[float, Result]:
    """The median of seven runs, or of as many as start within a second."""
    runs = [timed(work)]
    while len(runs) < 7 and sum(ms for ms, _ in runs) < 1000:
        runs.append(timed(work))
    return statistics.median(ms for ms, _ in runs), runs[0][1]


def megabytes(pid: int, *, peak: bool = False) -> float:
    """A process's resident memory. Linux only."""
    status = dict(line.split(":", 1) for line in Path(f"/proc/{pid}/status").read_text().splitlines())
    return int(status["VmHWM" if peak else "VmRSS"].split()[0]) / 1024


def processor_seconds(pid: int) -> float:
    """Linux only."""
    fields = Path(f"/proc/{pid}/stat").read_text().rsplit(")", 1)[1].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")
