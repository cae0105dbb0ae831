"""The headline figures that the tasks share."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from svm_core.certificate import Certificate
from svm_playground.scene.fits import Classifier, Kind
from svm_playground.scene.task_fits import TaskFit
from svm_playground.wording import residual


class Figure(NamedTuple):
    label: str
    value: str
    detail: str


def share(chosen: NDArray[np.bool_]) -> tuple[str, str]:
    """One point in thousands must not round to 0% or 100%."""
    count = int(chosen.sum())
    percent = np.clip(100 * count / len(chosen), 0.1 * chosen.any(), 100 if chosen.all() else 99.9)
    return f"{percent:.1f}".removesuffix(".0") + "%", f"{count:,} of {len(chosen):,}"


def accuracy(fit: Classifier | TaskFit, *, test: bool) -> tuple[str, str]:
    wrong = fit.wrong[fit.points.is_test == test]
    return share(~wrong) if len(wrong) else ("–", "no test points")


def supports(fit: Classifier | TaskFit) -> tuple[str, str]:
    free, bounded = (int(np.sum(fit.kinds == kind)) for kind in (Kind.FREE, Kind.BOUNDED))
    return f"{free + bounded:,}", f"{free:,} free, {bounded:,} bounded"


def verdict(certificate: Certificate) -> tuple[str, str]:
    return ("Optimal" if certificate.optimal else "Approximate"), f"duality gap {residual(certificate.gap)}"
