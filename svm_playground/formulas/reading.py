"""The formulas that a person can type: one in named variables, a feature map, and a kernel."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache

from svm_core import InputError
from svm_playground.formulas.spelling import plain
from svm_playground.formulas.tree import Formula
from svm_playground.formulas.whitelist import Parser, VectorError

MOST_FEATURES = 20
PLANE = {"x1": "x1", "x2": "x2", "x": "x1", "y": "x2"}


def read_formula(text: str, names: Sequence[str] | Mapping[str, str] = PLANE) -> Formula:
    """A formula, or an equation as its left side minus its right. A mapping gives other spellings of a name."""
    spellings = names if isinstance(names, Mapping) else {name: name for name in names}
    return Parser(text, spellings, _after_heading(text, "f")).equation()


@lru_cache(maxsize=64)
def read_features(text: str, one_feature: bool = False) -> tuple[Formula, ...]:
    """φ(x), in x1, x2 and the point x. Where x cannot be a point, as in (x, x²) or (x, y, xy), it is x1."""
    start = _after_heading(text, "φ|ϕ|Φ|phi|z")
    features = Parser(text, PLANE, start).several if one_feature else lambda: _in_the_plane(text, start)
    found = features()
    if len(found) > MOST_FEATURES:
        raise InputError(f"φ(x) can have up to {MOST_FEATURES} features, not {len(found)}.")
    return found


def _in_the_plane(text: str, start: int) -> tuple[Formula, ...]:
    in_parts = Parser(text, PLANE, start).several()
    if "y" in plain(text)[start:]:
        return in_parts
    try:
        features = Parser(text, {**PLANE, "x": "x"}, start, ["x"]).several()
    except VectorError:
        return in_parts
    return tuple(
        _part(feature, axis) for feature in features for axis in ("12" if feature.is_vector else "1")
    )


def _part(formula: Formula, axis: str) -> Formula:
    if not formula.is_vector:
        return formula
    if not formula.parts:
        return Formula("variable", name=formula.name + axis)
    return Formula(formula.operation, tuple(_part(part, axis) for part in formula.parts))


@lru_cache(maxsize=64)
def read_kernel(text: str, one_feature: bool = False) -> Formula:
    """k(x, z), in the points x and z and their parts. Books also call the second point y or x′."""
    start = _after_heading(text, "k|κ")
    points = {"x": "x", "z": "z"} | ({} if "z" in plain(text) else {"y": "z", "x'": "z"})
    names = {
        spelled + index: name + (index or "1" * one_feature)
        for spelled, name in points.items()
        for index in ("", "1", "2")
    }
    return Parser(text, names, start, ["x", "z"], squares=True).one()


def _after_heading(text: str, names: str) -> int:
    """Where the formula starts, in text such as "k(x, z) = …"."""
    heading = re.match(rf"\s*(?:{names})\s*(?:\([^=]*\)\s*)?:?=", plain(text))
    return heading.end() if heading else 0
