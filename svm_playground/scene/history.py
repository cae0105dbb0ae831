"""Undo and redo, over the data and the model. Zoom and layers are ways of looking, and stay as they are."""

from collections import deque
from dataclasses import replace

from svm_playground.scene.changes import VIEW_OF_AXES, same_axes
from svm_playground.scene.hidden import is_asking
from svm_playground.scene.state import Scene

MAX_STEPS = 200


class History:
    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.past: deque[Scene] = deque(maxlen=MAX_STEPS)
        self.future: deque[Scene] = deque(maxlen=MAX_STEPS)

    def go(self, scene: Scene, *, joins: bool = False) -> None:
        """Make `scene` current. With `joins` it extends the last step, as the dabs of one stroke do."""
        if (scene.data, scene.model) != (self.scene.data, self.scene.model):
            if not joins:
                self.past.append(self.scene)
            self.future.clear()
        self.scene = scene

    def undo(self) -> None:
        self._step(self.past, self.future)

    def redo(self) -> None:
        self._step(self.future, self.past)

    def _step(self, source: deque[Scene], other: deque[Scene]) -> None:
        # A question keeps its points and its model.
        if not source or is_asking(self.scene):
            return
        current, scene = self.scene, source.pop()
        other.append(current)
        keeps_view = same_axes(current, scene) and current.data.own == scene.data.own
        of_axes = {name: getattr(scene.view, name) for name in VIEW_OF_AXES}
        view = current.view if keeps_view else replace(current.view, **of_axes)
        if scene.model.gamma != current.model.gamma:
            view = replace(view, typed_gamma=scene.view.typed_gamma)
        self.scene = replace(scene, view=view)
