"""What a view returns, and what every view needs."""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from svm_playground.exhibits.blocks import Block, button, opening, text
from svm_playground.scene.fits import Fit, Fitted
from svm_playground.scene.points import Points
from svm_playground.scene.sketch import Drawable
from svm_playground.scene.state import Scene


class Mark(NamedTuple):
    """A labelled place on the board, in the user's units. With a `handle` name it can be dragged."""

    at: tuple[float, float]
    label: str
    handle: str = ""


@dataclass(frozen=True)
class Exhibit:
    """`picture` replaces the fit on the board. While `working`, the board keeps asking for more."""

    blocks: list[Block]
    picture: Drawable | None = None
    ghost: tuple[Drawable, str] | None = None
    marks: list[Mark] = field(default_factory=list)
    working: bool = False


def does_not_apply(reason: str) -> Exhibit:
    return Exhibit([text(reason, "hint")])


def caveats(fit: Fit) -> list[Block]:
    if isinstance(fit, Fitted) and not fit.solution.certificate.optimal:
        return [text(f"This fit is approximate. {fit.solution.certificate.reason}", "hint")]
    return []


def selected(scene: Scene, points: Points) -> int | None:
    """The selected point's index among the training points."""
    matches = np.flatnonzero(points.training_numbers == scene.view.point)
    return int(matches[0]) if len(matches) else None


def mark_on(points: Points, training_index: int, label: str) -> Mark:
    x, y = points.training_X[training_index].tolist()
    return Mark((x, y), label)


def example(scene: Scene, label: str, query: str) -> list[Block]:
    """A button that opens other data, unless a lesson or a link has fixed the data."""
    return [] if "data" in scene.view.hide else [button(label, opening(query))]
