"""The one place where a caller's input is checked."""

from collections.abc import Mapping
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from svm_core.errors import InputError
from svm_core.gram import Gram
from svm_core.kernels import KERNELS, Function, Kernel, Symmetrised
from svm_core.linalg import Array, Indices, Mask
from svm_core.tolerances import WIDEST_SCALE

MAX_POINTS = 20_000
_MAX_DEGREE = 100
_TOO_LARGE = "The kernel's values are beyond double precision. Standardise the data, or lower γ."


def read_matrix(X: object) -> Array:
    if hasattr(X, "toarray"):
        raise InputError("X is a sparse matrix, and only dense ones can be used. Pass X.toarray().")
    try:
        raw = np.asarray(X)
        if raw.dtype.kind in "cmM":
            raise TypeError
        matrix = raw.astype(float, order="C")
    except (TypeError, ValueError, OverflowError):
        raise InputError("X must be a table of real numbers, with the same count in every row.") from None
    if matrix.ndim != 2 or not matrix.shape[1]:
        raise InputError(
            f"X must have a row for each point and a column for each feature, not shape {raw.shape}."
        )
    if not np.isfinite(matrix).all():
        row = int(np.flatnonzero(~np.isfinite(matrix).all(axis=1))[0])
        raise InputError(f"X has a missing or infinite value in row {row} (counting from 0).")
    return matrix


def read_training_points(X: object, most: float = MAX_POINTS) -> Array:
    if len(points := read_matrix(X)) > most:
        raise InputError(f"A fit takes at most {most:,} points, not {len(points):,}. Fit a sample.")
    if np.abs(points).max(initial=0) > WIDEST_SCALE:
        raise InputError(_TOO_LARGE)
    return points


def read_new_points(X: object, width: int, names: list[Any]) -> Array:
    """Points to predict. `names` are the columns of the DataFrame that was fitted, if one was."""
    points, given = read_matrix(X), list(getattr(X, "columns", []))
    if points.shape[1] != width:
        raise InputError(f"X has {points.shape[1]} columns, but the model has {width}.")
    spelled = ([str(name).strip().casefold() for name in some] for some in (given, names))
    if not (_has_moved(given, names) or _has_moved(*spelled)):
        return points
    if set(given) != set(names) or len(set(names)) < width:
        raise InputError(f"X has the columns {given}, but the model was fitted on {names}.")
    return points[:, [given.index(name) for name in names]]


def _has_moved(given: list[Any], names: list[Any]) -> bool:
    return any(name != own and name in names for name, own in zip(given, names, strict=False))


def read_labels(y: object, count: int, many: bool = False) -> tuple[NDArray[Any], Indices]:
    """The classes in sort order, and the number of each point's class."""
    try:
        labels = np.asarray(y)
        labels = labels[:, 0] if labels.shape == (count, 1) else labels
        classes = np.unique(labels)
        # NumPy turns a NaN in a list of text into the label "nan".
        given = np.asarray(y, dtype=object) if labels.dtype.kind == "U" else labels
        missing = bool((given != given).any())
    except (TypeError, ValueError):
        raise InputError("y must be a list of labels of one kind, with none missing.") from None
    if labels.shape != (count,):
        raise InputError(f"y must have one label for each of X's {count} rows, not shape {labels.shape}.")
    if missing:
        raise InputError("y has a missing label.")
    if len(classes) < 2 or (len(classes) > 2 and not many):
        wanted = "at least" if many else "exactly"
        raise InputError(f"An SVM needs {wanted} two classes, and y has {len(classes)}.")
    return classes, np.searchsorted(classes, labels)


def read_targets(y: object, count: int) -> Array:
    targets = _read_numbers("y", y, count, may_be_column=True)
    if len(bad := np.flatnonzero(~(np.abs(targets) <= WIDEST_SCALE))):
        raise InputError(
            f"y must be from -1e100 to 1e100, but row {bad[0]} (counting from 0) has {targets[bad[0]]}."
        )
    return targets


def _read_numbers(name: str, values: object, count: int, may_be_column: bool = False) -> Array:
    try:
        if (raw := np.asarray(values)).dtype.kind not in "biufO":
            raise TypeError
        numbers = raw.astype(float)
    except (TypeError, ValueError, OverflowError):
        raise InputError(f"{name} must be a list of real numbers, with none missing.") from None
    if numbers.shape != (count,) and not (may_be_column and numbers.shape == (count, 1)):
        raise InputError(f"{name} must have one number for each of X's {count} rows, not shape {raw.shape}.")
    return numbers.ravel()


def _number(name: str, value: object, expected: str, low: float, high: float) -> float:
    if isinstance(value, Real) and not isinstance(value, bool) and not value < low and value <= high:
        return float(value)
    raise InputError(f"{name} must be {expected}, not {value!r}.")


def positive(name: str, value: object) -> float:
    return _number(name, value, "a positive number from 1e-100 to 1e100", 1 / WIDEST_SCALE, WIDEST_SCALE)


def read_epsilon(value: object) -> float:
    return _number("epsilon", value, "a number from 0 to 1e100", 0, WIDEST_SCALE)


def read_nu(value: object) -> float:
    return _number("nu", value, "a number above 0 and at most 1", 1 / WIDEST_SCALE, 1)


def _read_factors(class_weight: object, classes: NDArray[Any], y: Indices) -> Array:
    if class_weight is None:
        return np.ones(len(y))
    if isinstance(class_weight, str) and class_weight == "balanced":
        factors = (len(y) / (len(classes) * np.bincount(y))).tolist()
    elif isinstance(class_weight, Mapping):
        labels = classes.tolist()
        if unknown := [label for label in class_weight if label not in labels]:
            raise InputError(f"class_weight names {unknown[0]!r}, but the classes are {labels}.")
        factors = [positive("A class weight", class_weight.get(label, 1)) for label in labels]
    else:
        raise InputError(f'class_weight must be "balanced" or a mapping of labels, not {class_weight!r}.')
    return np.asarray(np.take(factors, y))


def read_sample_weights(sample_weight: object, count: int) -> Array:
    if sample_weight is None:
        return np.ones(count)
    weights = _read_numbers("sample_weight", sample_weight, count)
    if len(bad := np.flatnonzero(~((weights >= 0) & (weights <= WIDEST_SCALE)))):
        raise InputError(
            f"sample_weight must be from 0 to 1e100, "
            f"but row {bad[0]} (counting from 0) has {weights[bad[0]]}."
        )
    # So small a weight times a small C would round to 0 anyway.
    weights[weights < 1 / WIDEST_SCALE] = 0
    return weights


def read_some_weights(sample_weight: object, count: int) -> Array:
    if not (weights := read_sample_weights(sample_weight, count)).any():
        raise InputError("Every sample_weight is zero. Give some points a positive weight.")
    return weights


def read_class_weights(
    sample_weight: object, class_weight: object, classes: NDArray[Any], y: Indices
) -> Array:
    """Each point's own weight, times that of its class."""
    if sample_weight is None:
        return _read_factors(class_weight, classes, y)
    weights = read_sample_weights(sample_weight, len(y))
    for label, total in zip(classes.tolist(), np.bincount(y, weights), strict=True):
        if not total:
            raise InputError(f"sample_weight is 0 for all of class {label!r}, and an SVM needs two classes.")
    return weights * _read_factors(class_weight, classes, y)


def read_choice(name: str, value: object, choices: Mapping[str, Any], *also: str) -> Any:
    if isinstance(value, str) and value in choices:
        return choices[value]
    *others, last = *(f'"{choice}"' for choice in choices), *also
    raise InputError(f"{name} must be {', '.join(others)} or {last}, not {value!r}.")


def _read_parameter(name: str, value: Any, shifted: Array) -> float:
    if name == "gamma":
        return positive(name, 1 / (float(shifted.var(axis=0).sum()) or 1) if value is None else value)
    if name == "coef0":
        return _number(name, value, "a number from -1e100 to 1e100", -WIDEST_SCALE, WIDEST_SCALE)
    expected = f"a whole number from 1 to {_MAX_DEGREE}"
    if _number(name, value, expected, 1, _MAX_DEGREE) % 1:
        raise InputError(f"{name} must be {expected}, not {value!r}.")
    return int(value)


def read_kernel(kernel: object, shifted: Array, settings: Mapping[str, object]) -> Kernel:
    """`shifted` are the points that decide the default γ, measured from one of them."""
    if isinstance(kernel, Kernel):
        return kernel
    if callable(kernel):
        return Function(kernel)
    kind: type[Kernel] = read_choice("kernel", kernel, KERNELS, "a function k(A, B)")
    return kind(*(_read_parameter(name, settings[name], shifted) for name in kind.parameters()))


def read_gram(points: Array, kernel: object, counted: Mask, *, centred: bool, **settings: object) -> Gram:
    """Far from the origin, x·z loses the digits that matter. Where Σc = 0, centring changes only b.

    Only the `counted` points decide the centre and the default γ.
    """
    # Measured from the first point, so that a constant column centres to exactly 0.
    first = points[counted.argmax()]
    chosen = read_kernel(kernel, shifted := points.compress(counted, axis=0) - first, settings)
    is_centred = centred and chosen.is_linear
    K = Gram(chosen, points, first + np.ones(len(shifted)) @ shifted / len(shifted) if is_centred else 0.0)
    if not np.abs(K.diagonal).max() < WIDEST_SCALE:
        raise InputError(_TOO_LARGE)
    return Gram(Symmetrised(chosen), points) if K.flaw and K.flaw.is_asymmetry else K
