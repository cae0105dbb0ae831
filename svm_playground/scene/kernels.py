"""The kernels that a Scene can name."""

from typing import Any

from svm_core import kernels
from svm_core.kernels import Kernel

KERNELS: dict[str, type[Kernel]] = {**kernels.KERNELS}


def make_kernel(name: str, **settings: Any) -> Kernel:
    """It takes the settings that it has a use for."""
    return KERNELS[name](*(settings[parameter] for parameter in KERNELS[name].parameters()))
