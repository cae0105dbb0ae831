"""σ, which some courses use for RBF: γ = 1/(2σ²). A Scene holds only γ, and these settings stand for it."""

import math
from typing import Any

from svm_playground.scene.setting_kinds import Number, Numbers, Setting
from svm_playground.scene.settings import LIST_HINT, MAX_GRID_SIDE, SETTINGS
from svm_playground.scene.task_settings import SLICE_SLIDERS

_SIGMA = Number("sigma", "model", "σ", "smaller is more local", 1.0, 1e-9, 7e8)
_IN_SIGMA: dict[str, Setting] = {
    "sigma": _SIGMA,
    "sigmas": Numbers(
        "sigmas",
        "view",
        "Values of σ",
        f"{LIST_HINT} Empty centres them on the data's scale.",
        (),
        _SIGMA,
        MAX_GRID_SIDE,
    ),
}
# All that a control can set.
SETTABLE = SETTINGS | _IN_SIGMA | SLICE_SLIDERS


def sigma_of(gamma: float) -> float:
    # Rounded, so that a σ that was typed comes back as it was.
    return float(f"{math.sqrt(0.5 / gamma):.12g}")


def in_gamma(name: str, value: object) -> tuple[str, Any]:
    """The setting and the value that a Scene holds for these."""
    if name not in _IN_SIGMA:
        return name, value
    sigma = _IN_SIGMA[name].check(value)
    return ("gamma", 0.5 / sigma**2) if name == "sigma" else ("gammas", [0.5 / each**2 for each in sigma])
