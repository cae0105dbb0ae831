"""The SVM Playground app. Only `figure`, `load` and the `svm-playground` command are public."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from svm_playground.api import figure, load

__all__ = ["figure", "load"]


def __getattr__(name: str) -> Any:
    """On first use, so that the command starts without NumPy."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from svm_playground import api

    return getattr(api, name)
