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


def checkpoint() -> None:
    interrupter.get()()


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
