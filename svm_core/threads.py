"""One BLAS thread during a fit. On matrices this small, two were up to six times slower."""

import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cache

try:
    from threadpoolctl import ThreadpoolController
except ImportError:
    ThreadpoolController = None

_controller = ThreadpoolController and cache(ThreadpoolController)
_lock = threading.Lock()
_restore = ExitStack()
_fits_running = 0


@contextmanager
def one_blas_thread() -> Iterator[None]:
    """The limit is the whole process's, so the first fit in sets it and the last one out lifts it."""
    global _fits_running
    with _lock:
        if _controller and not _fits_running:
            _restore.enter_context(_controller().limit(limits=1, user_api="blas"))
        _fits_running += 1
    try:
        yield
    finally:
        with _lock:
            _fits_running -= 1
            if not _fits_running:
                _restore.close()
