"""Long work, done a slice at a time while somebody is looking at it.

The board asks for each slice, so a changed setting or a closed tab stops the work, and what is done is kept.
"""

import math
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import Generic, TypeVar

from svm_core import InputError
from svm_core.interruption import holding, interrupter, own_seconds

Result = TypeVar("Result")
SLICE_SECONDS, _LONGEST_SLICE = 0.15, 0.6
# Work that takes longer than this shows its progress, and can be stopped.
QUICK_SECONDS = 0.5


class _Unseen(BaseException):
    """The first slice has become long, and nobody has been shown its progress or a way to stop it."""


class Job(Generic[Result]):
    """Work that was broken off goes on by `resume`, from the results so far, or else is done over."""

    def __init__(
        self,
        start: Callable[[], Iterator[Result]],
        resume: Callable[[Sequence[Result]], Iterator[Result]] | None = None,
    ) -> None:
        self._work, self._rested_since = start(), math.inf
        self._resume = resume or (lambda done: islice(start(), len(done), None))
        self._lock = threading.Lock()
        self.results: list[Result] = []
        self.refusal = ""
        self.is_done = False

    def advance(self) -> None:
        """A second visitor with the same job waits for the first one's slice, and so shares it."""
        if not self._lock.acquire(blocking=False):
            time.sleep(SLICE_SECONDS)
            return
        # Where showing a slice takes long, slices grow, so that most of the time still goes to the work.
        now = time.monotonic()
        deadline = now + min(max(2 * (now - self._rested_since), SLICE_SECONDS), _LONGEST_SLICE)
        give_way, own_began = interrupter.get(), own_seconds()

        def in_first_slice() -> None:
            give_way()
            if time.monotonic() > deadline and own_seconds() - own_began > QUICK_SECONDS:
                raise _Unseen

        try:
            with holding(interrupter, in_first_slice if self._rested_since == math.inf else give_way):
                while not self.is_done and time.monotonic() < deadline:
                    self.results.append(next(self._work))
        except StopIteration:
            self.is_done = True
        except InputError as error:
            self.refusal, self.is_done = str(error), True
        except BaseException as error:
            # A generator that was broken off would seem to have finished.
            self._work = self._resume(tuple(self.results))
            if not isinstance(error, _Unseen):
                raise
        finally:
            self._rested_since = time.monotonic()
            self._lock.release()
