"""Long work, done a slice at a time while somebody is looking at it.

The board asks for each slice, so a changed setting or a closed tab stops the work, and what is done is kept.
"""

import math
import threading
import time
import zlib
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import Generic, TypeVar

from svm_core import InputError
from svm_core.interruption import holding, interrupter
from svm_playground.blocks import button, progress, row, setting
from svm_playground.blocks.kinds import Block
from svm_playground.scene.points import Points
from svm_playground.scene.state import Scene

Result = TypeVar("Result")
SLICE_SECONDS, _LONGEST_SLICE = 0.15, 0.6
# Work that takes longer than this shows its progress, and can be stopped.
QUICK_SECONDS = 0.5
# This thread's own time, so that other visitors do not count. A browser has no such clock, and one visitor.
own_seconds: Callable[[], float] = getattr(time, "thread_time", time.perf_counter)


def checksum_of(key: object, points: Points | None = None) -> int:
    """Stop names one job alone, so any other runs. Unlike a hash, this is the same after a reload."""
    data = points.training_X.tobytes() + points.training_signs.tobytes() if points else b""
    return 1 + zlib.crc32(repr(key).encode() + data)


def stoppable(
    scene: Scene, checksum: int, done: int, total: int, caption: str, stopped: str = "Stopped"
) -> Block:
    """A job's progress, with Stop or Go on."""
    is_stopped = scene.view.paused == checksum
    bar = progress(done, total, stopped if is_stopped else caption)
    if scene.view.lesson and not is_stopped:
        return bar
    label, paused = ("Go on", 0) if is_stopped else ("Stop", checksum)
    return row(bar, button(label, setting(paused=paused)), key="progress", shares=[1, 0])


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
