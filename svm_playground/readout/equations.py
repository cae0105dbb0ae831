"""The decision function with its current numbers, a line at a time, in exact form where that is proved."""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np

from svm_core.kernels import Kernel
from svm_playground.exact import (
    Surd,
    beside,
    boundary_places,
    briefly,
    exact_fit,
    exactly,
    polynomial_of,
    recognise,
    written,
)
from svm_playground.exact.polynomials import Terms
from svm_playground.readout.places import crossings
from svm_playground.scene.fits import Classifier, Unfitted
from svm_playground.scene.kernels import Features
from svm_playground.scene.state import Model
from svm_playground.typesetting.notation import Notation
from svm_playground.wording import short

# A cubic is written in full. More terms than that say nothing to a reader.
_MOST_TERMS = 10
_MOST_PLACES = 4


def tidy_w(fit: Classifier) -> list[float]:
    assert fit.w is not None
    return tidied(fit.w)


def tidied(w: Any) -> list[float]:
    """Without rounding error, such as 10⁻¹⁷ beside 1."""
    return [0.0 if abs(part) < 1e-11 * np.abs(w).max() else float(part) for part in w]


def tidy_b(b: float) -> float:
    return 0.0 if abs(b) < 1e-11 else b


def formula(fit: Classifier | Unfitted, notation: Notation) -> list[str]:
    if isinstance(fit, Unfitted):
        return []
    x, f = "x̃" if fit.model.standardise else "x", polynomial_of(fit)
    if f is None:
        product = f"w·φ({x})" if isinstance(fit.decision.kernel, Features) else f"Σᵢαᵢyᵢ k({x}ᵢ, {x})"
        lines = [f"$f(x) = {product} {signed(short(tidy_b(fit.b)))}$"]
    else:
        lines = _polynomial(f, ("x", "") if fit.points.has_one_feature else ("x₁", "x₂"))
    if fit.w is None:
        lines += kernel_line(fit.model, len(fit.points.input_names), notation, fit.decision.kernel)
    # Mostly b can be read as the last term of f.
    hides_b = f is not None and short(float(f.get((0, 0), 0))) != short(tidy_b(fit.b))
    lines += answers(fit, hides_b)
    if fit.model.standardise:
        lines.append(
            "$x̃$ is $x$, standardised" if f is None else "$f$ is in your units. The rest is standardised."
        )
    return lines


def answers(fit: Classifier, hides_b: bool = True) -> list[str]:
    """w, b and the margins, and on a number line the boundary's places."""
    has_places = fit.points.has_one_feature and not fit.is_constant
    return [*_weights(fit, hides_b), *_margins(fit), *([_boundary(fit)] if has_places else [])]


def kernel_line(model: Model, columns: int, notation: Notation, kernel: Kernel | None = None) -> list[str]:
    """A typed formula may be long, so it can wrap after each comma."""
    kernel = kernel or model.k
    definition = getattr(kernel, "definition", f"k(x, z) = {_kernel_formula(model, kernel, notation)}")
    if columns == 1:
        definition = re.sub("(?<=[xz])₁", "", definition)
    return ["$" + definition.replace(", ", ",$ $").replace("x,$ $z", "x, z") + "$"]


def kernel_formula(fit: Classifier, notation: Notation) -> str:
    return _kernel_formula(fit.model, fit.decision.kernel, notation)


def _kernel_formula(model: Model, kernel: Kernel, notation: Notation) -> str:
    if notation.uses_sigma(model):
        return f"exp(−‖x − z‖² / (2·{short(notation.width(model, model.gamma))}²))"
    text = re.sub(r"(?<=[(−])1 (?=[x‖])", "", kernel.formula(_parameter))
    return re.sub(r"\^(\d+)$", lambda power: _raised(int(power[1])), text)


def _parameter(value: float) -> str:
    """1/3 is written so, and 0.5 stays a decimal."""
    return short(value) if float(f"{value:.7g}") == value else briefly(value, recognise(value), tex=True)


def _raised(power: int) -> str:
    return str(power).translate(str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹"))


def signed(number: str) -> str:
    return f"− {number[1:]}" if number.startswith("−") else f"+ {number}"


def _in_line(number: str) -> str:
    """Such as √2/4 ≈ 0.354, in a formula. Stacked, a fraction would be too small to read."""
    return re.sub(r"(\([^()]*\)|[\d√]+)/\d+|\d*√\d+", r"\\text{\g<0>}", number)


def _exact_forms(numbers: Sequence[Any], tex: bool = False) -> list[str] | None:
    """All of them, or none: a formula does not mix exact numbers with rounded ones."""
    forms = [exactly(number, tex=tex) if isinstance(number, Surd) else "" for number in numbers]
    return forms if all(forms) else None


def _polynomial(f: Terms, names: tuple[str, str]) -> list[str]:
    if not f:
        return ["$f(x) = 0$"]
    monomials = [
        "".join(
            name + _raised(power) * (power > 1) for name, power in zip(names, powers, strict=True) if power
        )
        for powers in f
    ]
    forms, decimals = _exact_forms(list(f.values()), tex=True), [short(float(c)) for c in f.values()]
    if forms is None:
        return _sum("f(x) =", decimals, monomials, 3)
    # A sum such as 1 + √2 is one factor.
    forms = [f"({form})" if " " in form and "frac" not in form else form for form in forms]
    is_narrow = all(c.fraction is not None and len(exactly(c)) <= 5 for c in f.values())
    forms = [form.replace("frac", "dfrac") for form in forms]
    return _sum("f(x) =", forms, monomials, 5 if is_narrow else 3)


def _sum(start: str, numbers: list[str], monomials: list[str], per_line: int) -> list[str]:
    """The lines break at the same terms whatever the numbers are, so that nothing jumps during a drag."""
    terms = [
        re.sub("^(−?)1 (?=x)", r"\1", f"{number} {monomial}").strip()
        for number, monomial in zip(numbers, monomials, strict=True)
    ]
    is_cut = len(terms) > _MOST_TERMS
    shown = [*terms[:3], "⋯", terms[-1]] if is_cut else terms
    parts = [start, shown[0], *map(signed, shown[1:])]
    per_line = len(parts) if len(shown) <= 3 else per_line
    lines = [" ".join(parts[first : first + per_line]) for first in range(0, len(parts), per_line)]
    lines = [f"${lines[0]}$", *(rf"$\quad {{}} {line}$" for line in lines[1:])]
    lines[-1] += f" ({len(terms)} terms)" * is_cut
    return lines


def _weights(fit: Classifier, hides_b: bool) -> list[str]:
    """w, in feature space if the kernel has features to show, and b."""
    exact, kernel = exact_fit(fit), fit.decision.kernel
    b = f"$b = {_in_line(beside(tidy_b(fit.b), exact.b if exact else None))}$"
    if fit.w is not None:
        count = 1 if fit.points.has_one_feature else 2
        w, exact_w = fit.w[:count], exact.w[:count] if exact and exact.w is not None else None
    elif isinstance(kernel, Features):
        w = kernel.w(fit.decision.centres, fit.decision.weights)
        exact_w = exact.w_in(kernel.features) if exact else None
    else:
        return [b] if hides_b or (exact and exactly(exact.b)) else []
    forms = None if exact_w is None else _exact_forms(list(exact_w))
    decimals = [short(part) for part in tidied(w if exact_w is None else exact_w.astype(float))]
    if not forms or exact_w is None or forms == decimals:
        line = f"$w = {_vector(decimals)}$"
        return [f"{line},\u2003{b}"] if len(w) <= 2 else [line, b]
    # The decimals follow, so here every part is a fraction if it can be.
    forms = [_in_line(written(part) or form) for part, form in zip(exact_w, forms, strict=True)]
    is_equal = all(recognise(float(f"{float(part):.3g}")) == part for part in exact_w)
    line, rounded = f"$w = {_vector(forms)}$", f"{'=' if is_equal else '≈'} {_vector(decimals)}$"
    return [f"{line} ${{}} {rounded}", b] if len(w) <= 2 else [line, rf"$\quad {{}} {rounded}", b]


def _vector(parts: list[str]) -> str:
    return parts[0] if len(parts) == 1 else f"({(',$ $' if len(parts) > 3 else ', ').join(parts)})"


def _margins(fit: Classifier) -> list[str]:
    """Books call either of these the margin."""
    if fit.is_constant or not has_norm(fit):
        return []
    exact = exact_fit(fit)
    numbers = (exact.half_width, exact.width) if exact else (None, None)
    parts = [
        f"${count}/‖w‖ = {_in_line(beside(count / fit.w_norm, number))}$"
        for count, number in enumerate(numbers, 1)
    ]
    is_short = all(len(beside(1 / fit.w_norm, number)) <= 8 for number in numbers)
    return [",\u2003".join(parts)] if is_short else parts


def has_norm(fit: Classifier) -> bool:
    """‖w‖ means something only if the kernel is an inner product."""
    return not fit.flaw


def _boundary(fit: Classifier) -> str:
    exact = boundary_places(fit)
    places = [(float(x), x) for x in exact] if exact is not None else [(x, None) for x in crossings(fit)]
    if not places:
        return "No boundary" + " near the points" * (exact is None)
    if exact and len(exact) == 2 and exact[0] == -exact[1]:
        return f"Boundary: $x = ±{_in_line(beside(*places[1])).replace('= ', '= ±').replace('≈ ', '≈ ±')}$"
    listed = ", ".join(f"$x = {_in_line(beside(*place))}$" for place in places[:_MOST_PLACES])
    return f"Boundary: {listed}" + f" and {len(places) - _MOST_PLACES} more" * (len(places) > _MOST_PLACES)
