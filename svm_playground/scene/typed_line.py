"""A straight line as text: an equation, or the three numbers w₁, w₂, b."""

from functools import lru_cache

import numpy as np

from svm_core import InputError
from svm_core.linalg import Array
from svm_playground.formulas import Formula, read_formula
from svm_playground.formulas.numbers import read_number, split_list, tidy
from svm_playground.scene.setting_kinds import Text

_EXAMPLE = "such as x2 = 2 x1 + 1, or three numbers: w1, w2, b"
_LARGEST = 1e30


class Line(Text):
    def check(self, value: object) -> str:
        if text := super().check(value).strip():
            read_line(text)
        return text


@lru_cache(maxsize=32)
def read_line(text: str) -> tuple[float, float, float]:
    """w₁, w₂ and b. Of an equation, f is the left side minus the right."""
    if "=" in text or any(letter in text.lower() for letter in "xy"):
        with np.errstate(all="ignore"):
            numbers = [tidy(number) for number in _coefficients(read_formula(text)).tolist()]
    elif len(numbers := list(map(read_number, _items(text)))) != 3:
        raise InputError(f"Type an equation, {_EXAMPLE}.")
    w1, w2, b = numbers
    if not (w1 or w2):
        raise InputError("With w = 0 there is no line. Give x1 or x2 a number other than 0.")
    if not (np.abs(numbers) < _LARGEST).all() or max(abs(w1), abs(w2)) < 1 / _LARGEST:
        raise InputError("These numbers are too large or too small. Rescale w and b alike.")
    return w1, w2, b


def _items(text: str) -> list[str]:
    """w may have brackets of its own, as in (1, 2), 3."""
    items = split_list(text)
    return [*split_list(items[0]), items[1]] if len(items) == 2 else items


def _coefficients(formula: Formula) -> Array:
    if not formula.variables:
        return np.array([0, 0, float(formula())])
    match formula.operation, *(bool(part.variables) for part in formula.parts):
        case ("variable",):
            return np.array([formula.name == "x1", formula.name == "x2", 0], dtype=float)
        case "neg", _:
            return -_coefficients(formula.parts[0])
        case "+" | "-" as sign, _, _:
            left, right = map(_coefficients, formula.parts)
            return left + right if sign == "+" else left - right
        case "*", False, True:
            return formula.parts[0]() * _coefficients(formula.parts[1])
        case "*" | "/" as sign, True, False:
            left, right = _coefficients(formula.parts[0]), formula.parts[1]()
            return left * right if sign == "*" else left / right
    raise InputError(f"This is not a straight line. Type one {_EXAMPLE}.")


def write_line(w1: float, w2: float, b: float) -> str:
    terms = [(w1, " x1"), (w2, " x2"), (b, "")]
    written = " ".join(f"{'−' if c < 0 else '+'} {abs(c):.4g}{name}" for c, name in terms if c)
    return f"{written.removeprefix('+ ').replace('− ', '−', written[0] == '−')} = 0"
