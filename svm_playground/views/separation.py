"""Whether a trial line separates the classes, and how its geometric margin compares with the best."""

import numpy as np

from svm_core.linalg import Array, Indices
from svm_core.tolerances import EXACT, OPTIMAL
from svm_playground.exact import Surd, beside, exact_fit
from svm_playground.exact.evaluating import if_exact
from svm_playground.exact.solving import MOST_ACTIVE
from svm_playground.exact.surds import surd, surds
from svm_playground.scene.fits import Classifier, Fitted
from svm_playground.scene.fitting import fit_at_rest
from svm_playground.scene.hand_line import typed_line
from svm_playground.scene.state import Scene
from svm_playground.wording import counted, level


def separation(scene: Scene, line: Classifier, fit: Fitted) -> str:
    margins = (line.f * line.points.signs)[~line.points.is_test]
    # A point on the line is on neither side, whichever way its f was rounded.
    margins = np.where(np.abs(margins) > EXACT * np.abs(margins).max(), margins, 0)
    slack = f"Its slacks sum to {level(line.slack.sum(), 4)}."
    if margins.min() > 0:
        return f"Your line separates the classes. {slack}\n{_compared(scene, line, fit, margins, 1)}"
    if margins.max() < 0:
        flipped = "Your line separates the classes, but with their sides swapped: flip every sign."
        return f"{flipped}\n{_compared(scene, line, fit, -margins, -1)}"
    faults = (("on the wrong side", int(np.sum(margins < 0))), ("on the line", int(np.sum(margins == 0))))
    listed = " and ".join(f"{counted(count, 'point')} {where}" for where, count in faults if count)
    return f"Your line does not separate the classes: it has {listed}.\n{slack}"


def _compared(scene: Scene, line: Classifier, fit: Fitted, margins: Array, sign: int) -> str:
    yours, nearest = margins.min() / line.w_norm, np.flatnonzero(margins <= margins.min() * (1 + OPTIMAL))
    exact = if_exact(_exact_margin, scene, line, nearest, sign)
    words = f"Its geometric margin{', standardised,' * line.model.standardise} is {beside(yours, exact)}"
    best = fit_at_rest(scene.with_model(hard=True)) if fit.slack.any() else fit
    if not isinstance(best, Fitted) or not best.solution.certificate.optimal:
        return f"{words}."
    widest, proved = 1 / best.w_norm, exact_fit(best)
    exact_best = proved.half_width if proved else None
    if exact == exact_best if exact and exact_best else yours > widest * (1 - OPTIMAL):
        return f"{words}, and no line has a larger one."
    return f"{words}, smaller than the best, {beside(widest, exact_best)}."


def _exact_margin(scene: Scene, line: Classifier, nearest: Indices, sign: int) -> Surd | None:
    if not (typed := typed_line(scene)) or len(nearest) > MOST_ACTIVE:
        return None
    points, w = line.points, surds(typed[:2])
    margins = (surds(points.training_X[nearest]) @ w + typed[2]) * points.training_signs[nearest] * sign
    in_model_space = w * surds(line.model.scaling[2:])
    return surd(min(margins) / (in_model_space @ in_model_space).sqrt())
