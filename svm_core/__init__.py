"""Certified support vector machines.

The names in `__all__` are public and stable. Every submodule is internal and may change.
"""

from svm_core.errors import InputError, NotSeparableError

__all__ = ["InputError", "NotSeparableError"]
