"""Long work, done a slice at a time while somebody is looking at it.

The board asks for each slice, so a changed setting or a closed tab stops the work, and what is done is kept.
"""

import threading
import time
from collections.abc import Callable, Iterator
from itertools import islice
from typing import Generic, TypeVar

from svm_core import InputError

Result = TypeVar("Result")
SLICE_SECONDS = 0.15
# This thread's own time, so that other visitors do not count. A browser has no such clock, and one visitor.
own_seconds: Callable[[], float] = getattr(time, "thread_time", time.perf_counter)


class Job(Generic[Result]):
    def __init__(self, start: Callable[[], Iterator[Result]]) -> None:
        self._start, self._work = start, start()
        self._lock = threading.Lock()
        self.results: list[Result] = []
        self.refusal = ""
        self.is_done = False

    def advance(self) -> None:
        """A second visitor with the same job waits for the first one's slice, and so shares it."""
        if not self._lock.acquire(blocking=False):
            time.sleep(SLICE_SECONDS)
            return
        deadline = time.monotonic() + SLICE_SECONDS
        try:
            while not self.is_done and time.monotonic() < deadline:
                self.results.append(next(self._work))
        except StopIteration:
            self.is_done = True
        except InputError as error:
            self.refusal, self.is_done = str(error), True
        except BaseException:
            # A generator that was broken off would seem to have finished.
            self._work = islice(self._start(), len(self.results), None)
            raise
        finally:
            self._lock.release()
