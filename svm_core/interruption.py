"""Where long work can be ended by a caller that has no second thread, as in a browser."""

from collections.abc import Callable
from contextvars import ContextVar

# It ends the work by raising.
interrupter: ContextVar[Callable[[], None]] = ContextVar("interrupter", default=lambda: None)


def checkpoint() -> None:
    interrupter.get()()
