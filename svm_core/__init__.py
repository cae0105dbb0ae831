"""Certified support vector machines.

The names in `__all__` are public and stable. Every submodule is internal and may change.
"""

from svm_core.errors import InputError, NotSeparableError
from svm_core.fitting import fit
from svm_core.io.points import read_points
from svm_core.path import c_path
from svm_core.solution import Solution

__all__ = ["InputError", "NotSeparableError", "Solution", "c_path", "fit", "read_points"]
