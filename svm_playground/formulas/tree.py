"""A formula as a tree, and its value."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from svm_core.linalg import Array

CONSTANTS = {"pi": np.pi, "e": np.e}
# What a person may call: NumPy's name for it, and how many arguments it takes.
FUNCTIONS = {
    **{name: (name, 1) for name in ("sqrt", "exp", "log", "log2", "log10", "abs", "sign")},
    **{name: (name, 1) for name in ("sin", "cos", "tan", "sinh", "cosh", "tanh")},
    "min": ("minimum", 2),
    "max": ("maximum", 2),
}
_OPERATIONS: dict[str, Callable[..., Any]] = {
    "+": np.add,
    "-": np.subtract,
    "*": np.multiply,
    "/": np.divide,
    "^": np.power,
    "neg": np.negative,
    "dot": lambda u, v: np.einsum("i...,i...->...", u, v),
    "norm": lambda u: np.linalg.norm(u, axis=0),
    "norm1": lambda u: np.linalg.norm(u, 1, axis=0),
    **{name: getattr(np, in_numpy) for name, (in_numpy, _) in FUNCTIONS.items()},
}


@dataclass(frozen=True)
class Formula:
    """An operation on its parts; or a leaf, which is a "number", a "constant" or a "variable"."""

    operation: str
    parts: tuple["Formula", ...] = ()
    number: float = 0.0
    name: str = ""
    is_vector: bool = False

    @cached_property
    def variables(self) -> frozenset[str]:
        own = frozenset([self.name] if self.operation == "variable" else [])
        return own.union(*(part.variables for part in self.parts))

    def __call__(self, **values: Any) -> Array:
        """Arrays broadcast, and a vector runs along its first axis. Where it has no value, it is nan or ±inf."""
        with np.errstate(all="ignore"):
            result = np.asarray(self._value(values), dtype=float)
        return result

    def _value(self, values: Mapping[str, Any]) -> Any:
        if self.operation == "variable":
            return np.asarray(values[self.name], dtype=float)
        if not self.parts:
            return self.number
        return _OPERATIONS[self.operation](*[part._value(values) for part in self.parts])
