"""A formula as a tree, and its value."""

import math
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


def _dot(u: Array, v: Array) -> Any:
    return u[0] * v[0] + u[1] * v[1]


def _power(base: Array, exponent: Any) -> Any:
    # Multiplying is many times quicker than `**`.
    if isinstance(exponent, float) and exponent in range(2, 11):
        return math.prod([base] * (int(exponent) - 1), start=base)
    return np.power(base, exponent)


_OPERATIONS: dict[str, Callable[..., Any]] = {
    "+": np.add,
    "-": np.subtract,
    "*": np.multiply,
    "/": np.divide,
    "^": _power,
    "neg": np.negative,
    "dot": _dot,
    "norm": lambda u: np.sqrt(_dot(u, u)),
    "square": lambda u: _dot(u, u),
    "norm1": lambda u: abs(u[0]) + abs(u[1]),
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

    @cached_property
    def size(self) -> int:
        """How many operations it takes."""
        return sum(part.size for part in self.parts) + bool(self.parts)

    def __call__(self, **values: Any) -> Array:
        """nan or ±inf where it has no value. Arrays broadcast, and a vector runs along its first axis.

        Arrays of objects, such as exact numbers, keep their own arithmetic.
        """
        arrays = {name: np.asarray(value) for name, value in values.items()}
        with np.errstate(all="ignore"):
            return np.asarray(self._value(arrays))

    def _value(self, values: Mapping[str, Array]) -> Any:
        if self.operation == "variable":
            value = values[self.name]
            return value if value.dtype == object else value.astype(float, copy=False)
        if not self.parts:
            return self.number
        return _OPERATIONS[self.operation](*[part._value(values) for part in self.parts])
