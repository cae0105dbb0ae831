"""What a newcomer meets above the playground's first example."""

import numpy as np

from svm_playground.blocks import button, opening, row, text
from svm_playground.blocks.kinds import Block
from svm_playground.lessons.course import step_query
from svm_playground.scene.fits import Fitted, Kind
from svm_playground.scene.openings import shows_points_of
from svm_playground.scene.state import Edits, Scene
from svm_playground.scene.task_fits import AnyFit
from svm_playground.typesetting.glossary import COURSE
from svm_playground.views.content import Mark, mark_on

_SENTENCE = "A support vector machine divides two classes of points by the widest band that it can find."


def is_welcome(scene: Scene) -> bool:
    """It outlasts edits, or the plot would jump during the first drag."""
    view = scene.view
    return (
        shows_points_of(scene, "")
        and view.view == "board"
        and not (view.hide or view.present or view.caption)
    )


def welcome() -> list[Block]:
    start = button("Start lesson 1", opening(step_query(COURSE[0], 1)), tone="lead")
    return [row(text(_SENTENCE), start, look="welcome")]


def invitation(scene: Scene, fit: AnyFit) -> list[Mark]:
    """On the support vector with the most room, since dragging that one moves the boundary."""
    if scene.data.edits != Edits() or scene.view.plot != "canvas" or not isinstance(fit, Fitted):
        return []
    X = fit.points.training_X
    room = np.sort(np.linalg.norm(X[:, None] - X, axis=2), axis=1)[:, 1]
    rank = np.select([fit.kinds == Kind.FREE, fit.kinds == Kind.BOUNDED], [2, 1])
    return [mark_on(fit.points, int(np.lexsort((room, rank))[-1]), "Drag me")]
