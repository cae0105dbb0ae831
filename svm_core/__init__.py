"""Certified support vector machines.

The names in `__all__` are public and stable. So are the classes of `svm_core.estimators`, which needs
scikit-learn. Every other submodule is internal and may change.
"""

from typing import TYPE_CHECKING

from svm_core.errors import InputError, NotSeparableError
from svm_core.family import fit_multiclass, fit_nu, fit_one_class, fit_regression
from svm_core.fitting import fit
from svm_core.left_out import leave_one_out
from svm_core.path import c_path
from svm_core.solution import Solution

__all__ = [
    "InputError",
    "NotSeparableError",
    "Solution",
    "c_path",
    "fit",
    "fit_multiclass",
    "fit_nu",
    "fit_one_class",
    "fit_regression",
    "leave_one_out",
    "read_points",
]

if TYPE_CHECKING:
    from svm_core.io.points import read_points
else:

    def __getattr__(name: str) -> object:
        """The file reader needs more than NumPy, so it loads on first use."""
        if name != "read_points":
            raise AttributeError(f"module 'svm_core' has no attribute {name!r}")
        from svm_core.io.points import read_points

        return read_points
