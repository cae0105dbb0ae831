"""A Scene's fit as the result that svm_core's own function for its task returns."""

import numpy as np

from svm_core import fit_regression
from svm_core.kernels import KernelChoice
from svm_core.linalg import Array
from svm_core.tasks.multiclass import STRATEGIES, Multiclass
from svm_core.tasks.regression import Regression
from svm_playground.exports.results import Result
from svm_playground.scene.fits import Fitted, NuFitted
from svm_playground.scene.kernels import Features, Typed
from svm_playground.scene.scales import model_inputs, model_targets
from svm_playground.scene.task_fits import Curve, Region, TaskFit, Voting
from svm_playground.scene.task_settings import SEVERAL


def solution_of(fit: Fitted | TaskFit) -> Result:
    if isinstance(fit, Voting):
        return _of_several(fit) if fit.points.task == SEVERAL else fit.nu or fit.parts[0]
    if isinstance(fit, Curve):
        return _without_padding(fit)
    assert isinstance(fit, Fitted | Region)
    return fit.nu if isinstance(fit, NuFitted) else fit.solution


def _of_several(fit: Voting) -> Multiclass:
    """The core counts only the classes that train."""
    classes, members = np.unique(fit.points.members[~fit.points.is_test], return_inverse=True)
    contests = STRATEGIES[fit.model.strategy](len(classes))
    return Multiclass(classes, fit.certificate, contests, fit.parts, [], members)


def _without_padding(fit: Curve) -> Regression:
    """The same program once more, without the column of 0 that stands in the target's place."""
    points, model, training = fit.points, fit.model, ~fit.points.is_test

    def typed(A: Array, B: Array) -> Array:
        return model.k.matrix(np.insert(A, 1, 0, axis=1), np.insert(B, 1, 0, axis=1))

    kernel: KernelChoice = typed if isinstance(model.k, Features | Typed) else model.k
    X, targets = np.delete(model_inputs(points, model), 1, axis=1), model_targets(points, model)
    return fit_regression(X[training], targets[training], C=model.C, epsilon=model.epsilon, kernel=kernel)
