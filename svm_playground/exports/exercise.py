"""The problem that a worksheet sets: its points and its quadratic program, in numbers."""

import math
import re

import numpy as np

from svm_playground.exact import as_typed
from svm_playground.exports.sheet import decimal, lowered, table
from svm_playground.scene.fits import Fitted
from svm_playground.scene.kernels import Features
from svm_playground.scene.scales import to_model_space
from svm_playground.typesetting.notation import Notation
from svm_playground.wording import class_labels


def _digits(X: np.ndarray) -> int:
    """Enough to tell the points apart, however far they lie from the origin."""
    spans = np.ptp(X, axis=0)
    ratios = np.abs(X).max(axis=0)[spans > 0] / spans[spans > 0]
    return min(4 + int(math.log10(ratios.max(initial=1))), 15)


def _coordinate(value: float, digits: int) -> str:
    """As it was typed, if that is short."""
    typed = as_typed(value)
    return typed if len(typed) <= 8 and not {" ", "e"} & set(typed) else decimal(value, digits)


def _entries(P: np.ndarray) -> tuple[float, list[list[str]]]:
    """A factor, and P divided by it. One last decimal for all the entries keeps the columns narrow."""
    sizes = np.sqrt(np.abs(P.diagonal()))
    if sizes.max() > 10 * sizes.min(where=sizes > 0, initial=np.inf):
        # Beside a far point, that would round the others' entries to 0.
        tidied = np.where(np.abs(P) > 1e-12 * np.outer(sizes, sizes), P, 0)
        return 1.0, [list(map(decimal, row)) for row in tidied]
    power = math.floor(math.log10(np.abs(P).max() or 1))
    factor = 1.0 if -1 <= power <= 4 else 10.0**power
    decimals = min(4 - power, 4) if factor == 1 else 4
    return factor, [[f"{round(v, decimals) + 0.0:g}".replace("-", "−") for v in row] for row in P / factor]


class Exercise:
    """The training points alone, under the numbers that the board gives them."""

    def __init__(self, fit: Fitted, notation: Notation) -> None:
        self.fit, self.model, self.notation = fit, fit.model, notation
        self.train = ~fit.points.is_test
        self.numbers: list[int] = (fit.points.ids[self.train] + 1).tolist()
        self.X = to_model_space(fit.points.training_X, fit.model.scaling)
        self.y = fit.points.signs[self.train]
        self.digits = _digits(self.X)
        self.features = 1 if fit.points.has_one_feature else 2
        self.linear = fit.model.k.is_linear
        self.weighted = fit.model.balanced and not fit.model.hard
        self.C = "Cᵢ" if self.weighted else "C"
        self.x = "x̃" if fit.model.standardise else "x"

    def points_html(self) -> str:
        points = self.fit.points
        digits = _digits(points.training_X)
        columns = [
            ("Point i", list(map(str, self.numbers))),
            *(
                (name, [_coordinate(value, digits) for value in values])
                for name, values in zip(points.axis_names[: self.features], points.training_X.T, strict=False)
            ),
        ]
        notes = ""
        if self.model.standardise:
            columns += [
                (f"x̃{lowered(k + 1)}", [decimal(v, self.digits) for v in self.X[:, k]])
                for k in range(self.features)
            ]
            notes = "<p>The model sees the standardised coordinates x̃. Work with those.</p>"
        if class_labels(points.class_names) != ("−1", "+1"):
            columns.append(("Class", [points.class_names[int(sign > 0)] for sign in self.y]))
        columns.append(("yᵢ", ["+1" if sign > 0 else "−1" for sign in self.y]))
        if self.weighted:
            columns.append(("Cᵢ", [decimal(bound) for bound in self.fit.solution.bounds]))
        if self.linear:
            columns.append(("Constraint in the primal", [self._constraint(i) for i in range(len(self.y))]))
        if points.is_test.any():
            notes += "<p>Test points are left out.</p>"
        return (
            table([name for name, _ in columns], zip(*(cells for _, cells in columns), strict=True)) + notes
        )

    def _constraint(self, i: int) -> str:
        terms, symbols = [], ("w₁" if self.features > 1 else "w", "w₂", self.notation.bias)
        for value, symbol in zip(self.y[i] * np.append(self.X[i], 1), symbols, strict=True):
            size = _coordinate(abs(value), self.digits)
            if value:
                terms.append(f"{'−' if value < 0 else '+'} {'' if size == '1' else size + ' '}{symbol}")
        left = " ".join(terms)
        left = left.removeprefix("+ ") if left[0] == "+" else f"−{left[2:]}"
        return f"{left} ≥ 1" + ("" if self.model.hard else f" − ξ{lowered(self.numbers[i])}")

    def program_html(self) -> str:
        model, x = self.model, self.x
        C = "Cᵢ" if self.weighted else decimal(model.C, 6)
        score = f"w·{x}ᵢ" if self.linear else f"w·φ({x}ᵢ)"
        primal, box = f"½‖w‖², with yᵢ({score} + b) ≥ 1", "αᵢ ≥ 0"
        if not model.hard:
            cost = "ΣCᵢξᵢ" if self.weighted else f"{C} · Σξᵢ"
            primal, box = f"½‖w‖² + {cost}, with yᵢ({score} + b) ≥ 1 − ξᵢ and ξᵢ ≥ 0", f"0 ≤ αᵢ ≤ {C}"
        signed = (f"{'+' if y > 0 else '−'} α{lowered(i)}" for y, i in zip(self.y, self.numbers, strict=True))
        kernel = re.sub(r"\^(\d+)", r"<sup>\1</sup>", model.k.formula(lambda value: decimal(value, 6)))
        if isinstance(model.k, Features):
            kernel += f" and {model.k.definition}"
        kernel = kernel.replace("^{", "<sup>").replace("}", "</sup>")
        if self.notation.uses_sigma(model):
            kernel = f"exp(−‖x − z‖²/(2σ²)) with σ = {decimal(self.notation.width(model, model.gamma), 6)}"
        # Far from the origin, the printed digits of the inner products would all be the same.
        shifted = self.linear and self.digits > 4
        origin = f" Here {x} is measured from point {self.numbers[0]}, which leaves α the same." * shifted
        return (
            f"<p><b>Primal.</b> Minimise {primal}.</p>"
            f"<p><b>Dual.</b> Maximise Σαᵢ − ½ΣΣ αᵢαⱼPᵢⱼ, with {box} and "
            f"{' '.join(signed).removeprefix('+ ')} = 0.</p>"
            f"<p>Pᵢⱼ = yᵢyⱼ k({x}ᵢ, {x}ⱼ), where k(x, z) = {kernel}.{origin}</p>"
            + self._matrix_html(self.X - self.X[0] if shifted else self.X)
        )

    def _matrix_html(self, X: np.ndarray) -> str:
        P = np.outer(self.y, self.y) * self.model.k.matrix(X, X)
        factor, cells = _entries(P)
        rows = [[number, *row] for number, row in zip(self.numbers, cells, strict=True)]
        crowded = len(P) * (max(len(cell) for row in cells for cell in row) + 2) > 68
        corner = "P" if factor == 1 else f"P / {decimal(factor).removeprefix('1×')}"
        return table([corner, *map(str, self.numbers)], rows, "matrix crowded" if crowded else "matrix")
