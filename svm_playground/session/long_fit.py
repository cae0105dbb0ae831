"""One fit at rest, which can be watched and dropped while it runs."""

import time
from collections.abc import Callable
from contextlib import suppress

from svm_core.driver import onlooker
from svm_core.interruption import holding, interrupter, own_seconds, work_seconds
from svm_playground.scene.fitting import fit_at_rest
from svm_playground.scene.state import Scene
from svm_playground.session.interim import Onlooker
from svm_playground.views.jobs import QUICK_SECONDS

_LEAST_PAUSE, _PAUSE_PER_PICTURE = 0.25, 5


class _Dropped(BaseException):
    """Not an Exception, which would be contained and shown as a fault."""


class LongFit:
    """It goes into the shared cache only by ending as it would have unwatched."""

    def __init__(self, scene: Scene) -> None:
        self.scene, self.onlooker = scene, Onlooker()
        self.has_begun = self.has_ended = self.is_dropped = False
        self.seconds = 0.0
        self._is_long = False
        self._next_picture = 0.0

    def run(self, look: Callable[[], None]) -> None:
        """In any thread. `look` is called between steps."""
        began, own_began = work_seconds(), own_seconds()

        def between_steps() -> None:
            self.seconds = work_seconds() - began
            # By its own time, so that a busy server does not make every fit a long one.
            if not self._is_long and self.seconds >= QUICK_SECONDS:
                self._is_long = own_seconds() - own_began >= QUICK_SECONDS
            look()
            if self.is_dropped:
                raise _Dropped

        try:
            with (
                suppress(_Dropped),
                holding(interrupter, between_steps),
                holding(onlooker, self.onlooker.follow),
            ):
                fit_at_rest(self.scene)
        finally:
            self.has_ended = True

    @property
    def is_due(self) -> bool:
        """Whether it is time to show how far the fit has got."""
        return self._is_long and time.monotonic() >= self._next_picture

    def pause_pictures(self, seconds_taken: float) -> None:
        """Most of the time must go to the fit, however long a picture takes."""
        self._next_picture = time.monotonic() + max(_PAUSE_PER_PICTURE * seconds_taken, _LEAST_PAUSE)
