"""What a view returns, and what every view needs."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from svm_playground.blocks.kinds import Block
from svm_playground.scene.fits import Classifier, Unfitted, cause_in
from svm_playground.scene.points import Points, points_of
from svm_playground.scene.settings import MAX_POINTS
from svm_playground.scene.state import Edits, Model, Scene
from svm_playground.views.advice import advise, notice, remedies

KERNEL_CONTROLS = ("kernel", "gamma", "degree", "coef0", "phi", "k_text")


class Mark(NamedTuple):
    """A labelled place on the board, in the user's units. With a `handle` name it can be dragged.

    Without a label, it is a ring around the point at that place.
    """

    at: tuple[float, float]
    label: str
    handle: str = ""


@dataclass(frozen=True)
class Content:
    """What stands beside the plot. While `working`, the board keeps asking for more.

    `rivals` are other boundaries, by their keys in `styles.RIVALS`. Nothing but their lines is drawn or read.
    """

    blocks: list[Block]
    rivals: Mapping[str, Classifier] = field(default_factory=dict)
    marks: list[Mark] = field(default_factory=list)
    working: bool = False


def for_kernel(tex: str, model: Model) -> str:
    """The linear kernel needs neither φ nor k, which a class may not have met yet."""
    if not model.k.is_linear:
        return tex
    return re.sub(r"k\((x.?), (x.?)\)", r"\1·\2", re.sub(r"φ\((x.?)\)", r"\1", tex))


def no_fit(scene: Scene, unfitted: Unfitted) -> Content:
    return Content(notice(*advise(scene, unfitted)))


def refused(scene: Scene, message: str, ignoring: Collection[str] = ()) -> list[Block]:
    """The core's reason for giving up, with remedies that suit this Scene."""
    return notice(cause_in(message), remedies(scene, cause_in(message), ignoring))


def selected(scene: Scene, points: Points) -> int | None:
    """The selected point's index among the training points."""
    matches = np.flatnonzero(points.training_numbers == scene.view.point)
    return int(matches[0]) if len(matches) else None


def before_edits(scene: Scene) -> Points:
    """The view's points as the data set has them, for a frame that holds still during a drag."""
    return points_of(replace(scene.data, edits=Edits(), cap=MAX_POINTS))


def mark_on(points: Points, training_index: int, label: str) -> Mark:
    x, y = points.training_X[training_index].tolist()
    return Mark((x, y), label)
