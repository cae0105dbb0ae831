"""Visitors' work takes turns, in the order of arrival.

Python runs one thread at a time anyway. Sixty that contend for it all end late, spend much of the core on
changing over, and starve the one that sends the answers.
"""

import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from contextvars import ContextVar
from functools import cached_property

from svm_core.interruption import holding, interrupter, time_out

# Enough for a usual change to reach its last checkpoint. Longer work goes on in short turns, between others'.
FIRST_SECONDS, _FURTHER_SECONDS = 0.1, 0.01
# A turn grows with the wait for it, so that long work ends even on a full server.
_LEAST_SHARE = 0.03
# Work that meets no checkpoint, or that only waits, keeps the next one back no longer than this.
_PATIENCE_SECONDS = 0.2

# Python 3.11 computes a cached property under one lock for all instances. Whoever waited in one, for a turn
# or for a file, would hold up everybody. Later versions have no such lock.
if sys.version_info < (3, 12):
    cached_property.lock = property(lambda _: nullcontext(), lambda *_: None)  # type: ignore[attr-defined]

# The thread whose turn it is need not hand over every 5 ms, to have its page sent a piece at a time.
sys.setswitchinterval(0.03)


class _Place:
    def __init__(self) -> None:
        self.began = 0.0
        self.has_begun, self.has_ended = threading.Event(), threading.Event()


class _Line:
    def __init__(self) -> None:
        self._last: _Place | None = None
        self._lock = threading.Lock()

    def wait(self) -> _Place:
        place = _Place()
        with self._lock:
            ahead, self._last = self._last, place
        if ahead:
            ahead.has_begun.wait()
            ahead.has_ended.wait(ahead.began + _PATIENCE_SECONDS - time.monotonic())
        place.began = time.monotonic()
        place.has_begun.set()
        return place


class Door:
    """Work that can wait joins the line one piece at a time, so clicks get ahead of all the rest of it."""

    def __init__(self, longest_wait: float = -1) -> None:
        self._lock, self._longest_wait = threading.Lock(), longest_wait

    def wait(self) -> _Place:
        has_lock = self._lock.acquire(timeout=self._longest_wait)
        try:
            return _line.wait()
        finally:
            if has_lock:
                self._lock.release()


_line = _Line()
# Drags, and the rest of long work. A page gives up on the live channel after five seconds.
ONGOING, NEWCOMERS = Door(1.5), Door()


class Turns:
    """One thread's. Until it takes one, it works in the turn of the thread that started it."""

    def __init__(self) -> None:
        self._place: _Place | None = None
        self._due = time.thread_time() + FIRST_SECONDS

    def take(self, seconds: float, door: Door | None = None) -> None:
        self.end()
        asked, self._place = time.monotonic(), (door or _line).wait()
        self._due = time.thread_time() + max(seconds, _LEAST_SHARE * (self._place.began - asked))

    def share(self) -> None:
        """At a checkpoint: to the back of the line, if the turn is used up."""
        if time.thread_time() >= self._due:
            with time_out():
                self.take(_FURTHER_SECONDS, ONGOING)

    def end(self) -> None:
        if self._place:
            self._place.has_ended.set()


_own: ContextVar[Turns] = ContextVar("turns")


@contextmanager
def in_turn(door: Door | None = None) -> Iterator[None]:
    turns = Turns()
    turns.take(FIRST_SECONDS, door)
    try:
        with holding(interrupter, turns.share), holding(_own, turns):
            yield
    finally:
        turns.end()


@contextmanager
def out_of_turn() -> Iterator[None]:
    """For work that only waits for a while. A widget's callback has no turn to give up."""
    if turns := _own.get(None):
        turns.end()
    yield
    if turns:
        turns.take(FIRST_SECONDS)
