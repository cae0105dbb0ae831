"""Several classes as a picture: who wins where, or one part with its own margin."""

from collections.abc import Collection, Iterator

import numpy as np

from svm_core.linalg import Array
from svm_playground.drawing import styles
from svm_playground.drawing.classifier import BEYOND_BAND, arrows, field_items, slack_marks, unit_step
from svm_playground.drawing.display_list import Item
from svm_playground.drawing.field import Field, field_of, sampled_places
from svm_playground.drawing.items import Canvas, Picture, crosses, notes_of, path, rings
from svm_playground.drawing.territories import territories
from svm_playground.scene.fits import Classifier
from svm_playground.scene.state import Window
from svm_playground.scene.task_fits import Voting

# Every part is sampled for every frame of a drag, in which a coarser border goes unnoticed.
_IN_MOTION = 0.55


def bystanders(fit: Voting) -> list[int]:
    """The classes that take no part in the contest in focus."""
    if fit.focus is None or (contest := fit.contests[fit.focus]).minus is None:
        return []
    return [k for k in range(len(fit.points.class_names)) if k not in contest]


def boundary(fit: Voting, canvas: Canvas) -> Array:
    if fit.focus is not None:
        return _part(fit, fit.focus, canvas.extent, canvas.aspect).line(0)
    return _joined([field.line(0) for field in territories(fit, canvas.extent, canvas.aspect)[0].values()])


def plane_items(
    fit: Voting, window: Window, aspect: float, layers: Collection[str], size: float = 1
) -> Iterator[Item]:
    """A small board has `size` < 1."""
    if fit.focus is not None:
        yield from field_items(
            _part(fit, fit.focus, window, aspect, size), layers, size == 1, fit.contests[fit.focus]
        )
        return
    fields, ties = territories(fit, window, aspect, size)
    if "regions" in layers:
        for k, field in fields.items():
            yield path("regions", styles.tint(k, BEYOND_BAND), field.between(0, np.inf))
    if "ties" in layers:
        yield path("ties", styles.TIES, ties.between(0, np.inf))
    if "boundary" in layers:
        # Each border lies between two territories, so the last needs no outline.
        yield path("boundary", styles.BOUNDARY, _joined([each.line(0) for each in [*fields.values()][:-1]]))


def picture(fit: Voting, canvas: Canvas) -> Picture:
    points, dots = fit.points, canvas.dots
    step, w_arrows = None, []
    if fit.decision and not points.is_wide:
        plain = Classifier(points, fit.model, fit.decision, "")
        step, w_arrows = unit_step(plain), arrows(plain, canvas.window)
    # A part in focus is judged by its own two sides.
    wrong = fit.wrong if fit.focus is None else fit.on_wrong_side
    size = 1 if canvas.at_rest or fit.focus is not None else _IN_MOTION
    faults = [f"the votes say {name}" for name in points.class_names]
    return Picture(
        field=[*plane_items(fit, canvas.extent, canvas.aspect, canvas.layers, size)],
        under=[*slack_marks(fit.slack, fit.sides, points.members, step, dots), crosses(wrong, dots)],
        over=[*rings(fit.kinds, dots), *w_arrows],
        value=("y·f", np.where(fit.sides, fit.sides * fit.f, np.nan)),
        notes=notes_of(fit.kinds, fit.wrong * (fit.predicted + 1), faults)
        if fit.focus is None
        else notes_of(fit.kinds, wrong, ["misclassified"]),
    )


@np.errstate(over="ignore", invalid="ignore")
def _part(fit: Voting, at: int, window: Window, aspect: float, size: float = 1) -> Field:
    decision = fit.decisions[at]
    return field_of(
        fit.grid(decision, *sampled_places(fit.model, window, aspect, size)), decision.b, fit.model
    )


def _joined(lines: list[Array]) -> Array:
    gap = np.full((1, 2), np.nan)
    return np.vstack([np.empty((0, 2)), *(piece for line in lines if len(line) for piece in (line, gap))])[
        :-1
    ]
