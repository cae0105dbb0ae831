"""Where a caller can end long work, or look at it, without a second thread."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

Value = TypeVar("Value")
# It ends the work by raising.
interrupter: ContextVar[Callable[[], None]] = ContextVar("interrupter", default=lambda: None)
_seconds_out: ContextVar[float] = ContextVar("seconds_out", default=0.0)
# This thread's own time, so that other visitors do not count. A browser has no such clock, and one visitor.
own_seconds: Callable[[], float] = getattr(time, "thread_time", time.perf_counter)


def checkpoint() -> None:
    interrupter.get()()


def now_and_then(look: Callable[[], object], seconds: float, first_after: float = 0) -> Callable[[], None]:
    """For a look that would cost too much at every checkpoint."""
    next_look = time.monotonic() + max(first_after, seconds)

    def perhaps() -> None:
        nonlocal next_look
        if time.monotonic() >= next_look:
            look()
            next_look = time.monotonic() + seconds

    return perhaps


@contextmanager
def holding(variable: ContextVar[Value], value: Value) -> Iterator[None]:
    token = variable.set(value)
    try:
        yield
    finally:
        variable.reset(token)


def work_seconds() -> float:
    """The time that a fit's limit counts."""
    return time.monotonic() - _seconds_out.get()


@contextmanager
def time_out() -> Iterator[None]:
    """For an interrupter that does work of its own. That is not interrupted, and costs the fit no time."""
    began = time.monotonic()
    with holding(interrupter, lambda: None):
        yield
    _seconds_out.set(_seconds_out.get() + time.monotonic() - began)
