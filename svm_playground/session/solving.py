"""The fit that one visitor is waiting for. Until it ends, all that is shown agrees that there is none."""

from collections.abc import Callable, Hashable
from typing import TypedDict

from svm_playground.faults import or_else
from svm_playground.scene.fits import Unfitted
from svm_playground.scene.fitting import SECONDS_AT_REST, fit_at_rest, known_fit
from svm_playground.scene.hidden import is_asking
from svm_playground.scene.points import points_of
from svm_playground.scene.state import Scene
from svm_playground.scene.task_fits import AnyFit
from svm_playground.session.interim import InterimBoundary
from svm_playground.session.long_fit import LongFit
from svm_playground.views.catalogue import needs_fit, scene_to_fit, view_of
from svm_playground.views.shown import Shown, show

# A host's way to run a fit that has not begun, and to wait until it has ended or a picture is due.
Attend = Callable[[LongFit], None]
_WORKING = "The solver is still working on these points."
_STOPPED = "You stopped the solver before it found the optimum."


class Solving(TypedDict):
    seconds: float
    mostSeconds: float
    isStopped: bool
    interim: InterimBoundary | None


def _key(scene: Scene) -> Hashable:
    return scene.data, scene.model


class Solver:
    """Without a way to `attend`, each fit is simply waited for."""

    def __init__(self, attend: Attend | None = None) -> None:
        self._attend = attend
        self._fit: LongFit | None = None
        self._is_stopped = False
        self.unfinished: list[Hashable] = []

    def work_on(self, scene: Scene) -> None:
        """On the Scene's fit and then the pin's, until they end or a picture is due. Any other is dropped."""
        wanted = [scene_to_fit(each) for each in (scene, scene.view.ghost) if each and needs_fit(each)]
        self.unfinished = []
        while self._attend and (wanted := [each for each in wanted if not known_fit(each)]):
            fit = self._fit
            is_over = fit and (fit.has_ended or fit.is_dropped) and not self._is_stopped
            if not fit or is_over or _key(fit.scene) != _key(wanted[0]):
                self._drop()
                fit = self._fit = LongFit(wanted[0])
            if not self._is_stopped:
                self._attend(fit)
            if self._is_stopped or not fit.has_ended:
                self.unfinished = [*map(_key, wanted)]
                return
            self.unfinished, wanted = [], wanted[1:]
        self._drop()

    def _drop(self) -> None:
        if self._fit:
            self._fit.is_dropped = True
        self._fit, self._is_stopped = None, False

    def stop(self) -> None:
        if self._fit:
            self._fit.is_dropped = self._is_stopped = True

    def start_again(self) -> None:
        """From the beginning, so that the answer does not depend on where it was stopped."""
        self._is_stopped = False

    def is_unfinished(self, scene: Scene) -> bool:
        return bool(self.unfinished) and _key(scene_to_fit(scene)) in self.unfinished

    def show(self, scene: Scene) -> Shown:
        return show(scene, self._solve)

    def _solve(self, scene: Scene) -> AnyFit:
        if _key(scene) in self.unfinished:
            return Unfitted(points_of(scene.data), _STOPPED if self._is_stopped else _WORKING, "a boundary")
        return fit_at_rest(scene)

    def state(self, scene: Scene, aspect: float) -> Solving | None:
        if not (self.unfinished and (fit := self._fit)):
            return None
        # A question or a lesson may be keeping the boundary back.
        is_secret = is_asking(scene) or scene.view.lesson
        has_canvas = view_of(scene).has_plot and scene.view.plot == "canvas"
        has_interim = self.is_unfinished(scene) and has_canvas and not is_secret
        fitted = scene_to_fit(scene)
        return {
            "seconds": fit.seconds,
            "mostSeconds": SECONDS_AT_REST,
            "isStopped": self._is_stopped,
            "interim": or_else(lambda: fit.onlooker.boundary(fitted, aspect), lambda _: None)
            if has_interim
            else None,
        }
