"""What to do about a fit that is missing or approximate, as buttons.

The core's messages advise a programmer. Here the advice comes from the Scene, so it names only controls that
act on this fit and that the visitor can see.
"""

import math
from collections.abc import Collection, Iterator
from contextlib import suppress
from typing import Any

import numpy as np

from svm_core import InputError
from svm_core.mercer import FLAWED
from svm_playground.blocks import button, row, setting, verbatim
from svm_playground.blocks.kinds import Block
from svm_playground.scene.changes import change_setting
from svm_playground.scene.fits import Unfitted
from svm_playground.scene.fitting import acting_model
from svm_playground.scene.hidden import hidden, hidden_changes
from svm_playground.scene.points import points_of
from svm_playground.scene.scales import model_inputs, natural_gamma, needs_standardising
from svm_playground.scene.state import Scene
from svm_playground.scene.task_fits import AnyFit
from svm_playground.scene.task_settings import NU, UNUSED
from svm_playground.typesetting.notation import notation_of
from svm_playground.wording import short

_MOST_REMEDIES = 2
# A button's label, a setting, and its new value.
Remedy = tuple[str, str, Any]
_SOFT_MARGIN = ("Switch hard margin off", "hard", False)
_AUTO = ("Use the Auto solver", "solver", "auto")
_RBF = ("Use RBF", "kernel", "rbf")


def offer(scene: Scene, label: str, name: str, value: Any) -> list[Block]:
    """A button that changes one setting, unless it would change nothing, or something hidden."""
    changed = change_setting(scene, name, value)
    if changed == scene or hidden_changes(scene, changed):
        return []
    return [button(label, setting(**{name: value}))]


def remedies(scene: Scene, cause: str, ignoring: Collection[str] = ()) -> list[Block]:
    """For a kernel's flaw, or work that ran out of digits or of time. It did not use those in `ignoring`."""
    if FLAWED in cause:
        likely = list(_without_flaw(scene, cause))
    else:
        # Every solver has the same digits.
        likely = [*[_AUTO] * ("precision" not in cause), *_easier(scene)]
    usable = (remedy for remedy in likely if remedy[1] not in (*ignoring, *UNUSED[scene.data.chosen_task]))
    return [block for remedy in usable for block in offer(scene, *remedy)][:_MOST_REMEDIES]


def advise(scene: Scene, fit: AnyFit, ignoring: Collection[str] = ()) -> tuple[str, list[Block]]:
    """What is wrong with the fit, and the buttons that may mend it. Both are empty for an optimal fit."""
    if not isinstance(fit, Unfitted):
        return fit.caveat, remedies(scene, fit.caveat, ignoring) if fit.caveat else []
    words = fit.hint if "tools" in hidden(scene) else f"{fit.hint} {fit.by_hand}".strip()
    if fit.lacks == "separation":
        kernel = [] if "kernel" in ignoring else offer(scene, *_RBF)
        return words, offer(scene, *_SOFT_MARGIN) + kernel
    if fit.lacks == "a usable ν":
        return words, [block for remedy in _for_nu(scene, fit) for block in offer(scene, *remedy)]
    return words, remedies(scene, fit.hint, ignoring) if fit.lacks == "digits or time" else []


def notice(words: str, buttons: list[Block]) -> list[Block]:
    return [row(verbatim(words, "hint"), *buttons, look="notice")] if words else []


def _for_nu(scene: Scene, fit: Unfitted) -> Iterator[Remedy]:
    if fit.nu_range:
        nearest = min(max(scene.model.nu, fit.nu_range[0], NU.low), fit.nu_range[1])
        yield f"Set ν to {nearest:g}", "nu", max(nearest, NU.low)
    if not fit.nu_range or scene.model.nu < fit.nu_range[0]:
        yield _RBF


def _without_flaw(scene: Scene, cause: str) -> Iterator[Remedy]:
    """First what gives a fit with this kernel, if there is none. Then a kernel that has no flaw."""
    if "interior-point" in cause:
        yield _AUTO
    if "hard margin" in cause:
        yield _SOFT_MARGIN
    if scene.with_model(coef0=1.0).model.k.is_mercer:
        yield "Raise r to 1", "coef0", 1.0
    yield _RBF


def _easier(scene: Scene) -> Iterator[Remedy]:
    """The likeliest first: each shrinks the kernel's values or the multipliers, or widens the margin."""
    model, natural = acting_model(scene.model, scene.data.chosen_task), natural_gamma(scene)
    uses = model.k.parameters()
    standardised = change_setting(scene, "standardise", True)
    if needs_standardising(scene.data) or _kernel_decades(standardised) < _kernel_decades(scene) - 1:
        yield "Standardise", "standardise", True
    if model.hard:
        yield _SOFT_MARGIN
    elif model.C > 1:
        C = max(float(f"{model.C / 100:.1g}"), 1.0)
        yield f"Lower C to {short(C)}", "C", C
    if (model.k.is_local and model.gamma < natural / 10) or ("gamma" in uses and model.gamma > natural * 10):
        notation = notation_of(scene)
        now, better = (notation.width(model, gamma) for gamma in (model.gamma, natural))
        verb = "Raise" if now < better else "Lower"
        yield f"{verb} {notation.width_symbol(model)} to {short(better)}", "gamma", natural
    if "coef0" in uses and model.coef0 > 1:
        yield "Lower r to 1", "coef0", 1.0
    if "degree" in uses and model.degree > 2:
        degree = math.ceil(model.degree / 2)
        yield f"Lower the degree to {degree}", "degree", degree


def _kernel_decades(scene: Scene) -> float:
    """log₁₀ of the largest k(x, x), which is how many digits the kernel's size takes up."""
    model = scene.model
    points = points_of(scene.data)
    X = model_inputs(points, model)[~points.is_test]
    if not len(X):
        return 0.0
    with np.errstate(all="ignore"), suppress(InputError):
        # The solver centres the points for the linear kernel.
        return float(np.log10(np.abs(model.k.diagonal(X - X.mean(axis=0) * model.k.is_linear)).max()))
    # A typed kernel may have no value at some point.
    return math.inf
