"""Frames for a gesture that is still going on.

It keeps nothing of value: the board sends the committed Scene and the actions since, so any copy can answer.
"""

import json
import time
from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from svm_core import InputError
from svm_playground.faults import or_else
from svm_playground.scene.action_types import read_action
from svm_playground.scene.document import from_document
from svm_playground.scene.fits import Unfitted
from svm_playground.scene.fitting import fit_in_motion, known_fit
from svm_playground.scene.memo import Memo
from svm_playground.scene.points import points_of
from svm_playground.scene.schema import checked, parsed
from svm_playground.scene.state import Scene
from svm_playground.scene.task_fits import AnyFit
from svm_playground.session.frame import build_frame, usable_aspect
from svm_playground.session.messages import LiveMessage, LiveReply
from svm_playground.session.performing import applied
from svm_playground.session.probe import build_probe
from svm_playground.views.catalogue import scene_to_fit
from svm_playground.views.shown import show

MAX_POINTS = 3_000
MAX_SCENE_LENGTH = 510_000
SOLVE_SECONDS = 0.5
Encoded = TypeVar("Encoded")


def small_enough(scene: Scene) -> bool:
    return all(len(points_of(part.data)) <= MAX_POINTS for part in (scene, scene.view.ghost) if part)


class Preview:
    """Answers one connection's messages, in order."""

    def __init__(self) -> None:
        self._scene: Scene | None = None
        self._last_fit: AnyFit | None = None
        # The latest fit and the pin's, which would otherwise be solved again for each frame.
        self._recent: Memo[AnyFit] = Memo(2)

    def answer(self, text: str) -> str:
        return self.encoded_answer([text], partial(json.dumps, allow_nan=False))

    def encoded_answer(
        self, texts: Sequence[str], encode: Callable[[LiveReply], Encoded], is_late: bool = False
    ) -> Encoded:
        """The reply to the last of these messages. An earlier one may bring its scene."""
        return or_else(lambda: encode(self._reply(texts, is_late)), lambda reason: encode({"error": reason}))

    def _reply(self, texts: Sequence[str], is_late: bool) -> LiveReply:
        deadline = time.monotonic() + SOLVE_SECONDS
        *_, message = messages = [checked(parsed(text), LiveMessage) for text in texts]
        if documents := [each["scene"] for each in messages if "scene" in each]:
            self._scene = None  # A refused scene must not leave an older one in force.
            self._scene = from_document(documents[-1])
            self._last_fit = known_fit(scene_to_fit(self._scene)) or self._last_fit
        if self._scene is None:
            raise InputError("Send the scene first.")
        if is_late and message.get("isCommitted"):
            return {}  # The Session's own frame is next in line.
        scene, aspect, actions = self._scene, usable_aspect(message["aspect"]), message["actions"]
        for action in actions:
            scene = applied(scene, read_action(action))
            if time.monotonic() > deadline:
                raise InputError("These actions take too long to apply live.")
        if not small_enough(scene):
            raise InputError(f"Live refits are limited to {MAX_POINTS:,} points.")
        shown = show(scene, self._solve)
        if not isinstance(shown.optimum, Unfitted):
            self._last_fit = shown.optimum
        return {
            "frame": build_frame(shown, aspect, at_rest=False) if actions else None,
            "probe": build_probe(shown, message.get("probe")),
        }

    def _solve(self, scene: Scene) -> AnyFit:
        return known_fit(scene) or self._recent.get(
            (scene.data, scene.model), lambda: fit_in_motion(scene, self._last_fit, SOLVE_SECONDS)
        )
