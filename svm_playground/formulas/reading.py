"""The formulas that a person can type: one in named variables, a feature map, and a kernel."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import lru_cache

from svm_core import InputError
from svm_playground.formulas.spelling import LONGEST, plain
from svm_playground.formulas.tree import Formula
from svm_playground.formulas.whitelist import Parser, VectorError

MOST_FEATURES = 20
PLANE = {"x1": "x1", "x2": "x2", "x": "x1", "y": "x2"}


def read_formula(text: str, names: Sequence[str] | Mapping[str, str] = PLANE) -> Formula:
    """An equation gives its left side minus its right. A mapping gives other spellings of the names."""
    spellings = names if isinstance(names, Mapping) else {name: name for name in names}
    return Parser(text, spellings, _after_heading(text, "f")).equation()


@lru_cache(maxsize=64)
def read_features(text: str) -> tuple[Formula, ...]:
    """φ(x). Here x is the point where it can be, as in ‖x‖, but x₁ in (x, x²), (x, |x|) and (x, y, xy)."""
    start = _after_heading(text, "φ|ϕ|Φ|phi|z")
    features, typed = Parser(text, PLANE, start).several(), plain(text)[start:]
    with suppress(VectorError):
        of_point = Parser(text, {**PLANE, "x": "x"}, start, ["x"]).several()
        if "y" not in typed and ("‖" in text or "||" in typed or not any(f.is_vector for f in of_point)):
            features = tuple(_part(f, axis) for f in of_point for axis in ("12" if f.is_vector else "1"))
    if len(features) > MOST_FEATURES:
        raise InputError(f"φ(x) can have up to {MOST_FEATURES} features, not {len(features)}.")
    return features


def _part(formula: Formula, axis: str) -> Formula:
    if not formula.is_vector:
        return formula
    if not formula.parts:
        return Formula("variable", name=formula.name + axis)
    return Formula(formula.operation, tuple(_part(part, axis) for part in formula.parts))


@lru_cache(maxsize=64)
def read_kernel(text: str) -> tuple[Formula, str]:
    """k(x, z), in the points x and z and their parts. Books also call the second point y or x′.

    A formula such as min(x, z) needs numbers, so it is read in x₁ and z₁. The text that comes with it says
    what is wrong with it for two features, and is otherwise empty.
    """
    start = _after_heading(text, "k|κ")
    points = {"x": "x", "z": "z"} | ({} if "z" in plain(text) else {"y": "z", "x'": "z"})
    parts = {spelled + index: name + index for spelled, name in points.items() for index in "12"}
    try:
        return Parser(text, points | parts, start, ["x", "z"], squares=True).one(), ""
    except VectorError as error:
        first_parts = {spelled: name + "1" for spelled, name in points.items()}
        return Parser(text, first_parts | parts, start).one(), str(error)


def _after_heading(text: str, names: str) -> int:
    """Where the formula starts, in text such as "k(x, z) = …"."""
    heading = re.match(rf"\s*(?:{names})\s*(?:\([^=]*\)\s*)?:?=", plain(text[:LONGEST]))
    return heading.end() if heading else 0
